import pytest

from doors.bodies import BODY_VALUES


@pytest.mark.parametrize(
    ("skills", "refusal"),
    [
        ([[[[[1]]]]] * (BODY_VALUES // 4), (413, "too_large")),
        (['\\",' * BODY_VALUES * 2], (400, "malformed")),
    ],
    ids=["nested", "commas in text"],
)
def test_a_body_holds_only_so_many_values(caller, skills, refusal):
    assert caller.refused("POST", "/characters", {"skills": skills}) == refusal


def test_a_refusal_does_not_echo_a_huge_value(caller):
    assert len(caller.post("/campaigns/any/moves", json={"type": "x" * 500_000}).content) < 5_000


@pytest.mark.parametrize(
    ("move", "field", "advice"),
    [
        ({}, "type", "Field required"),
        ({"type": "play-card"}, "type", "The nearest are play_card"),
        ({"type": "table_talk"}, "text", "Field required"),
        ({"type": "play_card", "card": "7 of cups", "interpretation": "…"}, "card", "like 'coins-1'"),
    ],
)
def test_a_malformed_move_names_the_field_as_it_is_in_the_body(caller, move, field, advice):
    problem = caller.post("/campaigns/any/moves", json=move).json()
    assert [error["field"] for error in problem["errors"]] == [field]
    assert advice in problem["detail"]
    assert len(problem["detail"]) < 200
