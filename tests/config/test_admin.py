"""The operator's pages show no secret of play, and change no game."""

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from accounts import services
from accounts.models import User
from characters.models import Character
from games.models import Campaign
from play.models import Entry, Job, Log, Reader
from tarot.cards import Card

SECRET = "Quixotic"
GAME = (Log, Entry, Reader, Campaign, Character)
EDITABLE = {"accounts.User", "accounts.QuotaSetting", "auth.Group"}


@pytest.fixture
def operator(client, db):
    client.force_login(User.objects.create_superuser("operator"))
    return client


@pytest.fixture
def secrets(group):
    """Hands have been dealt, a journal written, and a job has failed. Gives what must not be shown."""
    group.move(0, "start_session")
    for _ in range(3):
        group.step()
    group.host.ok("POST", f"{group.path}/stand-ins")
    group.move(0, "table_talk", text=SECRET)
    group.host.ok("POST", f"{group.path}/known", {"name": SECRET})
    group.host.ok("POST", f"{group.path}/exports", {"format": "markdown"})
    journal = group.host.ok("POST", "/journals", {"title": SECRET, "deck": "digital"})
    group.host.ok("POST", f"/journals/{journal['id']}/exports", {"format": "markdown"})
    Job.objects.create(kind="draw_seating", status="failed", send_at=None, arguments={"hand": SECRET})
    assert any(group.view(seat)["you"]["hand"] for seat in range(3))
    cards = [name for card in Card for name in (card.label, card.value) if "-" in name or " " in name]
    return [SECRET, SECRET.lower(), group.host.token["token"], *cards]


def every_page():
    yield reverse("admin:index"), None
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        yield from ((page, model) for page in (listing, f"/admin/{model._meta.app_label}/", f"{listing}add/"))
        for pk in model._default_manager.values_list("pk", flat=True)[:6]:
            yield from ((f"{listing}{pk}/{page}/", model) for page in ("change", "history", "delete"))


def state():
    return [list(model.objects.order_by("pk").values()) for model in GAME]


def test_no_page_shows_a_secret_or_changes_a_game(operator, secrets):
    before, shown = state(), set()
    for page, model in list(every_page()):
        reply = operator.get(page)
        assert reply.status_code in (200, 403), page
        assert not [secret for secret in secrets if secret in reply.text], page
        shown |= {model} if reply.status_code == 200 and page.endswith("/change/") else set()
        if page.endswith("/delete/") or (
            page.endswith(("/add/", "/change/")) and model._meta.label not in EDITABLE
        ):
            assert operator.post(page, {"post": "yes", "name": "Changed"}).status_code == 403, page
    assert {User, Campaign, Job} <= shown
    for model in (User, Campaign, Job):
        chosen = list(model.objects.values_list("pk", flat=True))
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        operator.post(listing, {"action": "delete_selected", "_selected_action": chosen, "post": "yes"})
        assert model.objects.count() == len(chosen)
    assert state() == before


def test_no_filter_probes_what_a_page_leaves_out(operator, secrets):
    for page in (
        f"play/job/?arguments__hand={SECRET}",
        "games/campaign/?log__entries__secret__icontains=fool",
        "games/campaign/?log__prompt__contains=a",
        "accounts/user/?readings__log__entries__secret__icontains=fool",
    ):
        assert operator.get(f"/admin/{page}").status_code == 400, page
    assert "Antioch" in operator.get("/admin/games/campaign/?q=antioch&ruleset=star-moon-cross").text


def test_a_stand_in_cannot_be_given_a_password(operator):
    stand_in = services.make_stand_in()
    assert operator.get(f"/admin/accounts/user/{stand_in.pk}/password/").status_code == 403


def test_a_retry_is_in_the_audit_trail(operator):
    failed, done = (
        Job.objects.create(kind="tidy_up", status=each, send_at=None) for each in ("failed", "done")
    )
    assert failed.pk in operator.get("/admin/play/job/?status__exact=failed").text
    operator.post("/admin/play/job/", {"action": "retry", "_selected_action": [failed.pk, done.pk]})
    assert [Job.objects.get(pk=job.pk).status for job in (failed, done)] == ["pending", "done"]
    trail = operator.get("/admin/admin/logentry/").text
    assert (failed.pk in trail, done.pk in trail, "Tried again." in trail) == (True, False, True)


def test_the_trail_outlives_the_accounts_in_it_without_their_names(operator):
    leaver = User.objects.create_user("leaver", is_active=False)
    operator.post("/admin/accounts/user/", {"action": "delete_accounts", "_selected_action": [leaver.pk]})
    services.delete_account(User.objects.get(username="operator"))
    entry = LogEntry.objects.get()
    assert (entry.object_id, entry.object_repr, entry.is_deletion()) == (leaver.pk, "A deleted account", True)


def test_a_member_is_not_let_in(client, caller):
    client.force_login(User.objects.get(pk=caller.id))
    assert {client.get(page).status_code for page, _ in every_page()} == {302}
