from xml.etree import ElementTree

import pytest
from django.test import Client

from tarot import faces
from tarot.cards import Card
from tests.support.clients import PASSWORD


def test_a_page_needs_a_log_in_and_then_returns_to_it(client, caller):
    login = client.get("/console/campaigns/").url
    assert login == "/console/login/?next=/console/campaigns/"
    sent = client.post(login, {"username": f" {caller.username.upper()} ", "password": PASSWORD})
    assert sent.url == "/console/campaigns/"


@pytest.mark.parametrize("away", ["https://example.com/", "//example.com/", "/\\example.com", "javascript:1"])
def test_logging_in_never_leads_off_the_site(client, caller, away):
    form = {"username": caller.username, "password": PASSWORD}
    assert client.post("/console/login/", form, query_params={"next": away}).url == "/console/"


def test_guesses_at_a_password_are_limited(client, caller, real_rates):
    form = {"username": caller.username, "password": "a wrong guess"}
    replies = [client.post("/console/login/", form) for _ in range(11)]
    assert [reply.status_code for reply in replies] == [400] * 10 + [429]
    assert "a wrong guess" not in replies[0].text


def test_signing_up_needs_an_invitation_by_default(client, db, settings):
    settings.SIGNUP = "invite"
    assert client.post("/console/signup/", {"username": "jane", "password": PASSWORD}).status_code == 403


def test_a_form_from_another_site_is_refused(caller, as_member):
    forged = Client(enforce_csrf_checks=True)
    forged.cookies = as_member(caller).cookies
    assert forged.post("/console/campaigns/new/", {"name": "Forged"}).status_code == 403


@pytest.mark.parametrize("path", ["", "login/", "campaigns/", "no/such/page/", "campaigns/%00/table/"])
def test_every_page_has_a_strict_policy(caller, as_member, path):
    policy = as_member(caller).get(f"/console/{path}")["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


def test_each_card_has_a_face_of_its_own(client):
    drawings = set()
    for card in Card:
        picture = ElementTree.fromstring(client.get(f"/console/cards/{card}.svg").content)
        assert picture.attrib.pop("aria-label") == card.label
        drawings.add(ElementTree.tostring(picture))
    assert len(drawings) == len(Card)
    assert client.get("/console/cards/back.svg").text == faces.back()
