"""Campaigns set up through the API, as a client would."""

from dataclasses import dataclass


@dataclass
class Group:
    """`players[n]` holds seat n, and the first is the host."""

    id: str
    players: list

    @property
    def path(self):
        return f"/campaigns/{self.id}"

    @property
    def host(self):
        return self.players[0]

    def view(self, seat=0):
        return self.players[seat].ok("GET", f"{self.path}/table")

    def events(self, seat=0):
        """The whole log, as this seat may read it."""
        events, page = [], {"next": f"{self.path}/events?limit=500"}
        while page["next"]:
            page = self.players[seat].ok("GET", page["next"])
            events += page["results"]
        return events

    def move(self, seat, /, type, **fields):
        return self.players[seat].ok("POST", f"{self.path}/moves", {"type": type, **fields})

    def next_move(self):
        """An awaited seat, and the first example that it is offered."""
        seat = self.view()["waiting_on"][0]
        return seat, next(
            move["example"] for move in self.view(seat)["legal_moves"] if move["group"] == "play"
        )

    def step(self):
        seat, example = self.next_move()
        return self.move(seat, **example)

    def play_until(self, phase):
        for _ in range(500):
            if (view := self.step())["phase"] == phase:
                return view
        raise AssertionError(f"the table never reached {phase}")

    def admit(self, caller, role="player"):
        code = self.host.ok("POST", f"{self.path}/invitations", {"role": role})["code"]
        caller.ok("POST", f"/invitations/{code}/accept")
        return caller


def gather(new_caller, players=3, ruleset="star-moon-cross"):
    host = new_caller()
    group = Group(
        host.ok("POST", "/campaigns", {"name": "The Antioch Circle", "ruleset": ruleset})["id"], [host]
    )
    group.players += [group.admit(new_caller()) for _ in range(players - 1)]
    sheets = host.ok("GET", f"/rulesets/{ruleset}")["ready_made_characters"]
    for player, sheet in zip(group.players, sheets, strict=False):
        player.ok("PUT", f"{group.path}/seat", {"character": player.ok("POST", "/characters", sheet)["id"]})
    return group
