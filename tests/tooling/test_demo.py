import re
from itertools import takewhile

from tests.support.clients import Caller
from tests.support.servers import Site, stop


def start_demo(site):
    demo = site.serve("demo")
    printed = "".join(takewhile(lambda line: "Ctrl+C" not in line, demo.stdout))
    login = {field.lower(): value for field, value in re.findall(r"(Username|Password): (\S+)", printed)}
    return demo, login


def test_the_demo_runs_twice_and_spares_a_player_named_demo(tmp_path):
    with Site(tmp_path) as site:
        player = {"username": "Demo", "password": "a real player's own"}
        server = site.serve()
        Caller(server.address).ok("POST", "/users", player)
        stop(server)
        demo, first = start_demo(site)
        stop(demo)

        demo, second = start_demo(site)
        caller = Caller(demo.address)
        assert first["username"] == second["username"] == "demo-2"
        assert caller.refused("POST", "/tokens", first) == (401, "wrong_password")
        caller.ok("POST", "/tokens", player)
        caller.headers["Authorization"] = f"Bearer {caller.ok('POST', '/tokens', second)['token']}"
        (campaign,) = caller.ok("GET", "/campaigns")["results"]
        assert [member["is_stand_in"] for member in campaign["members"]] == [False, True, True, True]
        started = caller.ok("POST", f"/campaigns/{campaign['id']}/moves", {"type": "start_session"})
        assert started["session"] == 1
