import pytest

from accounts.models import User
from characters import services
from characters.console import links
from characters.models import Character
from characters.rules.ready_made import READY_MADE
from characters.rules.sheet import Sheet
from characters.rules.starting import StartingNumbers
from play.models import Entry, Log, Reader
from tests.characters.sheets import KHALID, changed
from tests.support.forms import Filled


@pytest.fixture
def user(db, client):
    user = User.objects.create(username="ada")
    client.force_login(user)
    return user


def save(client, address, **typed):
    return client.post(address, Filled(client.get(address)).data | typed)


@pytest.mark.parametrize("ruleset", ["star-moon-cross", "amber"])
def test_a_ready_made_character_passes_through_the_builder_unchanged(client, user, ruleset):
    response = save(client, f"/console/characters/new/{ruleset}/?start=1")
    character = Character.objects.get()
    assert character.parsed == READY_MADE[ruleset][1]
    assert "is ready to play" in client.get(response.url).text


def test_editing_keeps_what_the_builder_does_not_ask_about(client, user):
    veteran = changed(
        KHALID,
        sessions=7,
        vows=[{"name": "A pilgrimage", "kept_as": "motivation"}],
        skills=[{"name": "Fencing", "points": 2}],
        background=[{"name": "A horse", "notes": "Grey,\nand old", "established": True, "broad": True}],
    )
    character = services.create_character(user, veteran)
    save(client, links.edit_character(character.id), name="Old Khalid")
    assert Character.objects.get().parsed == changed(veteran, name="Old Khalid")


def test_a_double_tap_makes_one_draft_without_its_empty_rows(client, user):
    address = "/console/characters/new/star-moon-cross/"
    form = Filled(client.get(address)).data | {"name": "Ada"}
    assert client.post(address, form).url == client.post(address, form).url
    sheet = Character.objects.get().parsed
    assert (sheet.professions, sheet.concessions, len(sheet.motivations)) == ((), (), 4)


def test_a_review_stores_nothing_and_names_an_impossible_value(client, user):
    address = "/console/characters/new/amber/"
    assert "Give your character a name." in save(client, address, **{":review": ""}).text
    assert "Attributes: Give a whole" in save(client, address, **{":review": "", "attributes.cups": "x"}).text
    assert not Character.objects.exists()


def test_a_stale_edit_keeps_what_was_typed_and_can_be_sent_again(client, user):
    character = services.create_character(user, KHALID)
    address = links.edit_character(character.id)
    form = Filled(client.get(address)).data | {"notes": "Typed with care"}
    services.replace_sheet(user, character.id, Sheet(name="Changed elsewhere"))
    refused = client.post(address, form)
    assert (refused.status_code, Character.objects.get().name) == (412, "Changed elsewhere")
    client.post(address, Filled(refused).data)
    assert Character.objects.get().parsed.notes == "Typed with care"


@pytest.mark.parametrize(("back_to", "followed"), [("/console/", True), ("//example.org/", False)])
def test_a_campaign_lends_its_numbers_and_gets_the_player_back(client, user, back_to, followed):
    character = services.create_character(user, KHALID)
    response = save(client, links.edit_character(character.id, StartingNumbers(concession_points=2), back_to))
    assert response.url == (back_to if followed else f"/console/characters/{character.id}/")


def test_every_page_hides_a_strangers_character(client, user):
    theirs = services.create_character(User.objects.create(username="bob"), KHALID)
    for page in ("", "edit/", "copy/", "delete/"):
        for send in (client.get, client.post):
            assert send(f"/console/characters/{theirs.id}/{page}").status_code == 404


def test_a_players_words_stay_text(client, user):
    markup = "<img src=x>"
    named = [{"name": markup}] * 2
    character = services.create_character(user, changed(KHALID, name=markup, notes=markup, motivations=named))
    for page in ("", *(f"{character.id}/{page}" for page in ("", "edit/", "copy/", "delete/"))):
        html = client.get(f"/console/characters/{page}").text
        assert (markup in html, "&lt;img src=x&gt;" in html) == (False, True)


def test_the_list_costs_the_same_however_long(client, user, django_assert_num_queries):
    for sheet in READY_MADE["amber"]:
        services.create_character(user, sheet)
    with django_assert_num_queries(3):
        assert client.get("/console/characters/").text.count(">Ready<") == 6


def test_a_sheet_shows_its_history_to_its_table_alone(client, caller):
    log = Log.objects.create(kind="campaign", format=1, snapshot=b"")
    reader = Reader.objects.create(log=log, user_id=caller.id, seat=0)
    services.store_sheet("khalid", caller.id, log.id, KHALID)
    for number, about in enumerate(("khalid", None, "khalid"), 1):
        Entry.objects.create(
            log=log,
            number=number,
            version=number,
            text=f"Change {number}",
            channel="play",
            cards=[],
            facts={"session": 2, "scene": number},
            character=about,
            at=log.updated,
        )
    history = caller.ok("GET", "/characters/khalid/history")["results"]
    assert [event["text"] for event in history] == ["Change 3", "Change 1"]
    reader.delete()
    assert caller.ok("GET", "/characters/khalid/history")["results"] == []
    reader.save()
    client.force_login(reader.user)
    assert "Session 2, scene 3" in client.get("/console/characters/khalid/").text


def test_the_builder_takes_more_fields_than_django_does_by_default(client, user):
    character = services.create_character(user, KHALID)
    unasked = {f"padding.{number}": "" for number in range(4000)}
    assert save(client, links.edit_character(character.id), name="Long", **unasked).status_code == 302
    assert Character.objects.get().name == "Long"
