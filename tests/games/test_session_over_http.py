from tests.support.jobs import run_jobs


def test_a_session_runs_from_the_newsreel_to_the_seating_draw(group):
    group.play_until("newsreel")
    assert all(len(group.view(seat)["you"]["hand"]) == 9 for seat in range(3))
    group.play_until("full_resolution")
    assert group.play_until("seating")["next_seating"] is None
    run_jobs()
    view = group.view()
    assert (view["phase"], sorted(view["next_seating"])) == ("between_sessions", [0, 1, 2])
