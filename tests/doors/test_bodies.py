import pytest

from doors.bodies import BODY_VALUES


@pytest.mark.parametrize(
    ("skills", "refusal"),
    [
        ([1] * BODY_VALUES, (400, "malformed")),
        ([1] * (BODY_VALUES + 1), (413, "too_large")),
        (['\\",' * BODY_VALUES * 2], (400, "malformed")),
    ],
    ids=["at the limit", "past it", "commas in text"],
)
def test_a_body_holds_only_so_many_values(caller, skills, refusal):
    assert caller.refused("POST", "/characters", {"skills": skills}) == refusal


def test_a_refusal_does_not_echo_a_huge_value(caller):
    assert len(caller.post("/campaigns/any/moves", json={"type": "x" * 500_000}).content) < 5_000
