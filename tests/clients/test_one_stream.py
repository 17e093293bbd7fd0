"""GET /stream, on a real server."""

from tests.support.clients import Caller


def until(changes, **wanted):
    return next(change for change in changes if wanted.items() <= change.items())


def test_it_opens_with_every_game_then_gives_each_event_once_as_the_reader_may_see_it(live_group):
    player = live_group.players[1]
    other = player.ok("POST", "/campaigns", {"name": "Another"})["id"]
    with player.listen("/stream") as changes:
        opening = {change["id"]: change for change in (next(changes), next(changes))}
        assert opening[other]["title"] == "Another"
        seen, events = int(opening[live_group.id]["last_event"]), []
        for _ in range(12):
            view = live_group.step()
            while (change := next(changes))["version"] < view["version"]:
                events += change["events"]
            events += change["events"]
            assert change["your_move"] == (1 in view["waiting_on"])
        assert events == live_group.events(1)[seen:] != live_group.events(2)[seen:]
        player.ok("POST", f"/campaigns/{other}/moves", {"type": "table_talk", "text": "Anyone?"})
        assert until(changes, id=other)["events"][-1]["words"] == "Anyone?"


def test_a_game_joined_later_appears_and_revocation_ends_it(live_group, new_live_caller):
    newcomer = new_live_caller()
    with Caller(newcomer.address) as phone, phone.sign_in(newcomer.username).listen("/stream") as changes:
        live_group.admit(newcomer, "spectator")
        assert until(changes, id=live_group.id)["your_move"] is False
        newcomer.ok("DELETE", f"/tokens/{phone.token['id']}")
        live_group.move(0, "table_talk", text="Too late.")
        assert "Too late." not in str(list(changes))


def test_it_is_a_subscription_too(live_group):
    query = {"query": "subscription { myStream { id yourMove } }"}
    with live_group.host.listen(f"{live_group.host.site}/graphql", "POST", json=query) as messages:
        assert next(messages) == {"data": {"myStream": {"id": live_group.id, "yourMove": True}}}
