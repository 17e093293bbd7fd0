import pytest

from tests.support.jobs import run_jobs


@pytest.mark.parametrize(("ruleset", "stand_ins"), [("star-moon-cross", 2), ("amber", 5)])
def test_one_call_makes_a_table_that_one_person_can_play(caller, ruleset, stand_ins):
    made = caller.ok("POST", "/sandbox", {"ruleset": ruleset, "stand_ins": stand_ins})
    path, view, phases = f"/campaigns/{made['id']}", made["table"], set()
    assert len(view["seats"]) == stand_ins + 1
    while len(phases) < 3:
        assert 0 in view["waiting_on"]
        caller.ok(
            "POST",
            f"{path}/moves",
            next(move["example"] for move in view["legal_moves"] if move["group"] == "play"),
        )
        run_jobs()
        phases.add((view := caller.ok("GET", f"{path}/table"))["phase"])
    assert "newsreel" in phases


def test_an_unknown_game_is_named(caller):
    reply = caller.post("/sandbox", json={"ruleset": "chess"})
    assert (reply.is_client_error, "ruleset" in reply.text.lower() or "chess" in reply.text) == (True, True)
