"""Nothing that leaves the server depends on a card that its reader may not know."""

import re
from collections import Counter

from django.contrib import admin
from django.urls import reverse

from accounts.models import User
from doors.operations import OPERATIONS
from games.services.table import TABLE
from play import storage
from play.models import Entry, Log
from tarot.cards import Card

NONCES = re.compile(r'\b[A-Za-z0-9]{64}\b|name=":key" value="[^"]*"')
"""CSRF tokens and forms' idempotency keys."""


def deal_again(group):
    """Exchanges seat 1's hand with cards of the shoe, and turns the shoe over."""
    table = storage.load(TABLE, group.id, None).state
    hand, shoe = table.seats[1].hand, table.tarot.shoe
    size = len(hand)
    hand[:], shoe[:size] = shoe[:size], hand[:]
    shoe.reverse()
    Log.objects.filter(pk=group.id).update(snapshot=TABLE.pack(table))


def test_no_reply_or_page_changes_when_hidden_cards_are_dealt_again(group, new_caller, client, admin_client):
    spectator = group.admit(new_caller(), "spectator")
    group.play_until("turn")
    client.force_login(User.objects.get(pk=group.host.id))
    paths = [
        operation.path.format(campaign=group.id)
        for operation in OPERATIONS
        if operation.method == "GET" and operation.path_parameters == ["campaign"]
    ]
    pages = [(client, f"/console{group.path}/table/")]
    for model in admin.site._registry:
        listed = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        pages += [
            (admin_client, f"{listed}{pk}/change/") for pk in model.objects.values_list("pk", flat=True)[:1]
        ]

    def everything():
        replies = [caller.get(path) for caller in (group.host, spectator) for path in [*paths, "/inbox"]]
        replies += [browser.get(path) for browser, path in pages]
        text = "\n".join(reply.text for reply in replies)
        return NONCES.sub("", text).splitlines()

    before, hand = everything(), group.view(1)["you"]["hand"]
    deal_again(group)
    assert group.view(1)["you"]["hand"] != hand
    assert everything() == before


def test_a_card_drawn_in_secret_is_named_to_its_seat_alone(group):
    group.play_until("turn")
    logs = [group.events(seat) for seat in range(3)]
    names = [seat["character"]["name"] for seat in group.view()["seats"]]
    secrets = Entry.objects.filter(secret__isnull=False).values_list("number", "secret")
    assert secrets
    for number, secret in secrets:
        told = [log[number - 1] for log in logs]
        assert told.pop(secret["seat"])["cards"] == secret["cards"]
        assert told[0] == told[1]
        hidden = Counter(secret["cards"]) - Counter(told[0]["cards"])  # Discards on the way are public.
        assert hidden
        for card in hidden.keys() - told[0]["cards"]:
            assert f"'{card}'" not in str(told[0])
            assert Card(card).label.removeprefix("The ") not in told[0]["text"].replace(
                names[secret["seat"]], ""
            )
