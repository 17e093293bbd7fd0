import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from doors.problems import Refusal
from patterns.rules import ledger
from patterns.rules.review import review
from tests.patterns.builds import MIXER, built, reviewed

change = TypeAdapter(ledger.ChiChange).validate_python


def after(pattern, kind, **fields):
    return ledger.apply(pattern, change({"type": kind, **fields})).pattern


def refusal(pattern, kind, **fields):
    with pytest.raises(Refusal) as refused:
        after(pattern, kind, **fields)
    return refused.value.code


def held(pattern):
    return [each.name.upper() if each.glow else each.name for each in pattern.edges]


def test_the_food_mixers_capacity():
    assert reviewed(MIXER[0]).stored.edge_tier_cost == 19
    assert reviewed(MIXER[0], stored_yin=19, stored_yang=19).stored.tier == "trophy"
    assert reviewed(MIXER[0], stored_yin=20, stored_yang=19).stored.tier == "prize"
    both = reviewed(*MIXER).stored
    assert (both.edge_tier_cost, both.glow_tier_cost) == (27, 216)


def test_the_printed_edges_and_glows():
    stored = [reviewed(*MIXER, stored_chi=chi).stored for chi in (0, 1, 27, 28, 189, 215, 216, 432, 647, 648)]
    assert [each.edges for each in stored] == [0, 1, 1, 2, 7, 9, 8, 6, 6, 5]
    assert [each.glows for each in stored] == [0, 0, 0, 0, 0, 0, 1, 3, 3, 4]
    assert reviewed(*MIXER, stored_chi=10**9).stored.glows == 4


def test_a_chronolith_has_a_tier_of_8_unless_it_raises_it():
    tiers = [reviewed(kind="chronolith", edge_tier_cost=cost).stored.edge_tier_cost for cost in (None, 12)]
    assert tiers == [8, 12]


def test_who_may_force_chi():
    trophy = after(built(*MIXER), "store", amount=27)
    assert refusal(trophy, "store", amount=1, unit="yin") == "needs_a_hero"
    prize = after(trophy, "store", amount=189, by="hero")
    assert refusal(prize, "store", amount=1, by="hero") == "needs_a_yarn_teller"
    assert after(prize, "store", amount=13, unit="yarn", by="Yarn Teller").stored_chi == 216 + 66
    assert refusal(prize, "store", amount=10**9, unit="yarn", by="referee") == "too_much_chi"
    assert refusal(built(kind="extra"), "store", amount=1) == "cannot_store"


def test_yin_and_yang_pay_for_chi_at_two_for_one():
    mixed = built(*MIXER, stored_chi=1, stored_yin=1, stored_yang=4)
    left = after(mixed, "spend", amount=3)
    assert (left.stored_chi, left.stored_yin, left.stored_yang) == (0, 0, 1)
    assert (
        refusal(mixed, "spend", amount=4) == refusal(mixed, "spend", amount=2, unit="yin") == "not_enough_chi"
    )


def test_edges_need_slots_and_glows_need_a_full_prize():
    trophy = after(built(*MIXER, stored_chi=27), "gain", edge="Better")
    assert refusal(trophy, "gain", edge="fast") == "no_free_slot"
    assert refusal(trophy, "promote", edge="better") == "no_free_glow"
    full = after(trophy, "store", amount=189, by="hero")
    assert refusal(full, "gain", edge="better") == "edge_repeated"
    assert refusal(full, "promote", edge="fast") == "edge_not_held"
    glowing = after(full, "promote", edge="better")
    assert (held(glowing), held(after(glowing, "spend", amount=1))) == (["BETTER"], ["better"])


def test_the_newest_is_lost_unless_the_owner_picks():
    prize = built(*MIXER, stored_chi=60, edges=["better", "fast", "dark"])
    assert held(after(prize, "spend", amount=10)) == ["better", "fast"]
    assert held(after(prize, "spend", amount=40, give_up=["better"])) == ["fast"]
    assert held(after(prize, "spend", amount=1, give_up=["better"])) == ["better", "fast", "dark"]
    artefact = built(*MIXER, stored_chi=648, edges=["BETTER", "FAST", "DARK", "PAID"])
    assert held(after(artefact, "spend", amount=1, give_up=["fast"])) == ["BETTER", "fast", "DARK", "PAID"]


amounts = st.integers(1, 30) | st.integers(1, 400)
units = st.sampled_from(["chi", "yin", "yang"])
changes = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just("store"), "amount": amounts, "unit": units},
        optional={"by": st.sampled_from(["hero", "yarn-teller"])},
    ),
    st.fixed_dictionaries({"type": st.just("spend"), "amount": amounts, "unit": units}),
    st.fixed_dictionaries(
        {
            "type": st.sampled_from(["gain", "promote", "demote", "lose"]),
            "edge": st.sampled_from(["better", "rank", "fast"]),
        }
    ),
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.sampled_from([0, 27, 216, 648]), st.lists(changes, min_size=10, max_size=25))
def test_the_ledger_always_balances_and_stays_legal(opening, tried):
    pattern, halves = built(*MIXER, stored_chi=opening), 2 * opening
    for each in tried:
        try:
            pattern = ledger.apply(pattern, change(each)).pattern
        except Refusal:
            continue
        sign = {"store": 1, "spend": -1}.get(each["type"], 0)
        halves += sign * each.get("amount", 0) * (2 if each.get("unit") == "chi" else 1)
        assert pattern.stored_halves == halves
        assert min(pattern.stored_chi, pattern.stored_yin, pattern.stored_yang) >= 0
        assert review(pattern).problems == []
        if each["type"] == "store" and each.get("by") != "yarn-teller":
            assert halves <= 2 * (216 if "by" in each else 27)
