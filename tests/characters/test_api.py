import pytest

from accounts.models import QuotaSetting
from characters import services
from characters.models import Character
from characters.rules.creation import begin
from characters.rules.ready_made import READY_MADE
from doors.problems import Refusal
from play.models import Log, Reader
from tests.characters.sheets import KHALID

BODY = KHALID.model_dump(mode="json")
MIRIAM = begin(READY_MADE["star-moon-cross"][0])


def table_of(*callers):
    log = Log.objects.create(kind="campaign", format=1, snapshot=b"")
    Reader.objects.bulk_create(Reader(log=log, user_id=caller.id) for caller in callers)
    return log.id


def test_every_ready_made_character_is_a_finished_body(caller):
    games = [game["id"] for game in caller.ok("GET", "/rulesets")]
    assert games == ["star-moon-cross", "amber"]
    for game in games:
        for sheet in caller.ok("GET", f"/rulesets/{game}")["ready_made_characters"]:
            made = caller.ok("POST", "/characters", sheet)
            assert (made["sheet"], made["problems"]) == (sheet, [])
    assert len(caller.ok("GET", "/characters")["results"]) == 12
    assert caller.refused("GET", "/rulesets/chess") == (404, "not_found")


def test_a_draft_is_stored_changed_and_deleted(caller):
    draft = caller.ok("POST", "/characters", {"name": "Nobody yet"})
    assert draft["points_left"]["character_points"] == 10
    assert {problem["rule"] for problem in draft["problems"]} == {"/rules/star-moon-cross/characters"}
    path = f"/characters/{draft['id']}"
    caller.ok("PUT", path, BODY)
    assert caller.ok("GET", path)["name"] == "Khalid"
    caller.ok("DELETE", path)
    assert caller.refused("GET", path) == (404, "not_found")


def test_an_edit_of_an_old_version_is_refused(caller):
    path = f"/characters/{caller.ok('POST', '/characters', {'name': 'First'})['id']}"
    caller.ok("PUT", path, {"name": "Second"}, headers={"If-Match": '"1"'})
    assert caller.refused("PUT", path, BODY, headers={"If-Match": '"1"'}) == (412, "stale_version")
    assert caller.ok("GET", path)["name"] == "Second"


def test_a_check_takes_a_groups_numbers_and_stores_nothing(caller):
    review = caller.ok("POST", "/characters/check", {"sheet": BODY, "numbers": {"concession_points": 2}})
    assert (review["problems"], review["points_left"]["background_pool"]) == ([], 5)
    assert not Character.objects.exists()


@pytest.mark.parametrize(
    "bad",
    [{"ruleset": "chess"}, {"name": " "}, {"name": "a\0"}, {"attributes": {"coins": True}}, {"luck": 3}],
)
def test_a_malformed_sheet_is_refused(caller, bad):
    assert caller.refused("POST", "/characters", BODY | bad) == (400, "malformed")


def test_there_is_a_limit_to_characters(caller):
    QuotaSetting.objects.create(name="characters", most=1)
    caller.ok("POST", "/characters", BODY)
    assert caller.refused("POST", "/characters", BODY) == (409, "too_many_characters")


def test_a_seated_character_is_seen_by_its_table_and_changed_by_nobody(new_caller):
    owner, friend, stranger = new_caller(), new_caller(), new_caller()
    character = owner.ok("POST", "/characters", BODY)["id"]
    path = f"/characters/{character}"
    log = table_of(owner, friend)
    assert friend.refused("GET", path) == (404, "not_found")
    services.store_sheet(character, owner.id, log, MIRIAM)
    seen = friend.ok("GET", path)
    assert (seen["name"], seen["campaign"], seen["points_left"]["background_pool"]) == (MIRIAM.name, log, 6)
    for method, body in (("PUT", BODY), ("DELETE", None)):
        assert owner.refused(method, path, body) == (422, "character_in_play")
        assert friend.refused(method, path, body) == (403, "forbidden")
        assert stranger.refused(method, path, body) == (404, "not_found")


def test_a_character_sits_at_one_table_at_a_time(caller):
    first, second = table_of(caller), table_of(caller)
    services.store_sheet("new", caller.id, first, MIRIAM)
    with pytest.raises(Refusal, match="another campaign"):
        services.store_sheet("new", caller.id, second, MIRIAM)
    services.store_sheet("new", caller.id, None, MIRIAM)
    services.store_sheet("new", caller.id, second, MIRIAM)
    assert Character.objects.get().log_id == second


def test_graphql_builds_a_character_and_reads_the_cards(caller):
    made = caller.graphql(
        'mutation { createCharacter(input: {name: "Ada", attributes: {coins: 4}})'
        " { pointsLeft { characterPoints } sheet { attributes { coins } } } }"
    )
    assert made["data"]["createCharacter"]["pointsLeft"] == {"characterPoints": 6}
    cards = {card["id"]: card for card in caller.graphql("{ cards { id number rank } }")["data"]["cards"]}
    assert (cards["justice"]["number"], cards["cups-knight"]["rank"]) == (8, 12)
