from concurrent.futures import ThreadPoolExecutor

import pytest

from patterns.models import StoredPattern
from patterns.samples import SWORD
from tests.patterns.builds import MIXER, annex, body, sample


def keep(caller, pattern):
    return f"/t13/patterns/{caller.ok('POST', '/t13/patterns', pattern)['id']}"


def test_a_quote_stores_nothing_and_asks_only_for_house_rules(caller, django_assert_max_num_queries):
    with django_assert_max_num_queries(3):
        quote = caller.ok("POST", "/t13/quote", SWORD)
    assert (quote["base_cost"], quote["price"]) == (39, {"amount": 47, "unit": "chi", "chi": 47})
    assert not StoredPattern.objects.exists()


def test_names_are_read_as_people_write_them(caller):
    typed = SWORD | {
        "kind": "DÉSCENDANT",
        "creator": "Yarn Teller",
        "state": " Collector’s-Piece",
        "age": "Not new",
    }
    stored = caller.ok("POST", "/t13/patterns", typed)["pattern"]
    assert [stored[field] for field in ("kind", "creator", "state", "age")] == [
        "descendant", "yarn-teller", "collectors-piece", "not-new"
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"incarna": "Trail"}, "incarna: 'Trail' is not a Facet. The nearest are trial"),
        ({"state": "lik new"}, "the choices are like-new"),
        ({"hitches": [{"boon": 10**400}]}, "hitches.0.boon"),
        ({"hitches": [{"boon": 1001}]}, "less than or equal to 1000"),
        ({"hitches": [{"boon": True}]}, "valid integer"),
        ({"annexes": [annex("skill")] * 101}, "at most 100 items"),
        ({"stored_chi": 10**9 + 1}, "stored_chi"),
        ({"master_annex": annex("pact", members=1e30)}, "members"),
    ],
)
def test_bad_input_names_its_cause(caller, change, words):
    reply = caller.post("/t13/quote", json=SWORD | change)
    assert (reply.status_code, words in reply.json()["detail"]) == (400, True), reply.text


def test_a_draft_lists_every_problem_and_gets_no_quote(caller):
    draft = body(annex("talent", umbrals=[]), annex("power"), incarna=None)
    found = caller.ok("POST", "/t13/check", draft)["problems"]
    assert [each["code"] for each in found] == [
        "no_incarna",
        "one_umbral",
        "not_below_master",
        "too_many_powers",
    ]
    refused = caller.post("/t13/quote", json=draft).json()
    assert (refused["status"], refused["rule"], len(refused["errors"])) == (422, "/rules/t13/kinds", 4)
    assert caller.ok("POST", "/t13/patterns", draft)["review"]["problems"] == found


def test_graphql_takes_typed_input_and_gives_vast_numbers(caller):
    reply = caller.graphql("""mutation { quotePattern(input: {
        name: "Everyone", kind: "pact", commonality: "Unique",
        state: "collectors-piece", age: "anachronistic",
        masterAnnex: {type: "pact", members: 8000000000, leaderBoon: 900}
    }) { baseCost price { amount chi } } }""")
    quote = reply["data"]["quotePattern"]
    assert (quote["baseCost"], quote["price"]["amount"], quote["price"]["chi"] > 2**31) == (902, 18040, True)
    sizes = caller.graphql("{ patternCatalogue { sizes { mostMembers } } }")["data"]["patternCatalogue"][
        "sizes"
    ]
    assert {"mostMembers": 10**11} in sizes


def test_the_largest_pattern_is_priced_through_both_doors(caller):
    huge = annex("super-power", 1000, 1000, umbrals=[1000], nimbeds=[1000] * 37, die="100d100+100")
    most = body(huge, *[huge] * 100, commonality="unique", state="collectors-piece", age="anachronistic")
    most |= {"stored_chi": 10**9, "edges": [{"name": "shielding"}] * 200}
    assert caller.ok("POST", "/t13/check", most)["price"]["chi"] > 10**30
    query = "mutation($body: JSON) { checkPattern(body: $body) { stored { slots glowTierCost } } }"
    assert "errors" not in caller.graphql(query, body=most)


def test_a_campaigns_house_rules_are_its_hosts_and_price_what_it_shares(group, new_caller):
    host, player = group.players[:2]
    there, dearer = {"campaign": group.id}, {"type_costs": [{"type": "Talent", "chi": 8}]}
    path = keep(player, SWORD)
    before = player.ok("PUT", f"{path}/campaign", there)
    held = {"If-None-Match": player.get(path).headers["ETag"]}
    assert player.refused("PUT", "/t13/house-rules", dearer, params=there) == (403, "forbidden")
    host.ok("PUT", "/t13/house-rules", dearer, params=there)
    assert host.refused("PUT", "/t13/house-rules", {}, params=there, headers={"If-Match": '"0"'})[0] == 412
    fresh = player.ok("GET", path, headers=held)
    assert (before["review"]["base_cost"], fresh["review"]["base_cost"]) == (39, 42)
    assert player.ok("POST", "/t13/quote", SWORD, params=there)["base_cost"] == 42
    assert player.ok("PUT", f"{path}/campaign", {})["review"]["base_cost"] == 39
    stranger = new_caller()
    for route in ("house-rules", "patterns", "export"):
        assert stranger.refused("GET", f"/t13/{route}", params=there) == (404, "not_found")


def test_ones_own_house_rules_price_ones_quotes(caller):
    caller.ok("PUT", "/t13/house-rules", {"modifiers": []})
    assert caller.ok("POST", "/t13/quote", SWORD)["price"]["amount"] == 39


def test_the_ledger_records_each_change_and_an_edit_keeps_the_chi(caller):
    path = keep(caller, body(*MIXER, stored_chi=20))
    assert caller.refused("POST", f"{path}/ledger", {"type": "store", "amount": 8}) == (422, "needs_a_hero")
    caller.ok("POST", f"{path}/ledger", {"type": "store", "amount": 8, "by": "hero", "note": "A feast"})
    caller.ok("POST", f"{path}/ledger", {"type": "gain", "edge": "Fortunate"})
    design = {field: given for field, given in body(*MIXER, name="Mixer").items() if field != "edges"}
    assert caller.refused("PUT", path, design | {"stored_chi": 99}) == (422, "use_the_ledger")
    assert caller.refused("PUT", path, design, headers={"If-Match": '"1"'}) == (412, "stale_version")
    assert caller.ok("PUT", path, design)["review"]["stored"]["tier"] == "prize"
    assert caller.ok("POST", f"{path}/rolls", {})["score"] >= 10
    caller.ok("POST", f"{path}/ledger", {"type": "spend", "amount": 28})
    assert [(line["chi"], line["text"]) for line in caller.ok("GET", f"{path}/ledger")["results"]] == [
        (0, "Spent 28 Chi. Lost the Fortunate Edge."),
        (28, "Gained the Fortunate Edge."),
        (28, "A Hero stored 8 Chi. Its tier is now Prize."),
        (20, "Opening balance."),
    ]


def test_spends_at_once_never_overdraw(new_live_caller):
    caller = new_live_caller()
    path = keep(caller, body(*MIXER, stored_chi=25))
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(
            lambda _: caller.post(f"{path}/ledger", json={"type": "spend", "amount": 10}), range(8)
        )
    assert sorted(reply.status_code for reply in replies) == [200] * 2 + [422] * 6
    assert [line["chi"] for line in caller.ok("GET", f"{path}/ledger")["results"]] == [5, 15, 25]


def test_a_characters_player_uses_what_it_is_given(group):
    host, player, other = group.players
    character = group.view()["seats"][1]["character"]["id"]
    path = keep(host, sample("Food mixer"))
    host.ok("PUT", f"{path}/character", {"character": character})
    assert player.ok("POST", f"{path}/ledger", {"type": "spend", "amount": 2})["pattern"]["stored_chi"] == 430
    assert player.refused("DELETE", path)[0] == 403
    held = [each.ok("GET", f"/characters/{character}/patterns")["results"] for each in (player, other)]
    assert list(map(len, held)) == [1, 0]
    player.ok("PUT", f"{path}/character", {"character": None})
    assert player.refused("GET", path)[0] == 404


def test_a_host_may_remove_what_is_shared_and_a_spectator_may_share_nothing(group, new_caller):
    path = keep(group.players[1], SWORD)
    group.players[1].ok("PUT", f"{path}/campaign", {"campaign": group.id})
    assert group.host.ok("PUT", f"{path}/campaign", {})["campaign"] is None
    spectator = group.admit(new_caller(), "spectator")
    own, character = keep(spectator, SWORD), group.view()["seats"][1]["character"]["id"]
    assert spectator.refused("PUT", f"{own}/campaign", {"campaign": group.id})[0] == 403
    assert spectator.refused("PUT", f"{own}/character", {"character": character})[0] == 403


def test_a_copy_has_the_design_and_none_of_the_chi(caller):
    copy = caller.ok("POST", f"{keep(caller, sample('Food mixer'))}/copies", {"name": "Spare"})["pattern"]
    assert copy == sample("Food mixer", name="Spare", stored_chi=0, edges=[])


def test_an_export_imports_whole_and_a_bad_file_adds_nothing(caller, new_caller):
    caller.ok("POST", "/t13/import", [sample("Food mixer"), sample("Lamplighters' guild")])
    caller.ok("POST", "/t13/import", SWORD)
    exported, other = caller.ok("GET", "/t13/export"), new_caller()
    assert other.refused("POST", "/t13/import", {"patterns": [SWORD, SWORD | {"kind": "sword"}]})[0] == 400
    other.ok("POST", "/t13/import", exported)
    assert other.ok("GET", "/t13/export") == exported
    assert exported["patterns"][0] == sample("Food mixer")
