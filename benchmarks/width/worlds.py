"""A user with little stored, and one with a great deal, both made through the API."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from benchmarks.bench import Bench
from benchmarks.ours import Player

VOCABULARY = (
    "the a and of in to was she he they at with no his her caravan bishop dagger letter harbour oath storm "
    "lamp garden relic debt gate whisper silver bread fever road tower vow spring burned waited lied rode"
)


@dataclass
class World:
    owner: Player
    is_large: bool
    things: dict[str, str] = field(default_factory=dict)
    """By the name of a path's parameter, the id to put there."""
    bodies: dict[str, Any] = field(default_factory=dict)
    rng: Random = field(default_factory=lambda: Random(7))

    def prose(self, words: int = 0) -> str:
        return " ".join(
            self.rng.choices(VOCABULARY.split(), k=words or (300 if self.is_large else 12))
        ).capitalize()

    def post(self, path: str, body: object = None) -> Any:
        return self.owner.ok("POST", path.format(**self.things), body)

    def get(self, path: str) -> Any:
        return self.owner.ok("GET", path.format(**self.things))

    def make(self, thing: str, times: int, path: str, body: Callable[[int], object]) -> None:
        for n in range(times):
            self.things[thing] = self.post(path, body(n))["id"]

    def export(self, path: str, format: str) -> str:
        export = self.post(f"{path}/exports", {"format": format})
        while export["status"] != "done":
            if export["status"] == "failed":
                raise RuntimeError(f"An export failed: {export}")
            time.sleep(0.005)
            export = self.get(f"/exports/{export['id']}")
        return str(export["id"])


async def build(bench: Bench, *, is_large: bool) -> World:
    group = bench.ours.group()
    world = World(group.host, is_large)
    many = bench.size(60, 3) if is_large else 1
    world.things = {
        "book": "star-moon-cross",
        "section": "sessions",
        "ruleset": "amber",
        "campaign": group.id,
    }
    sheet = world.get("/rulesets/star-moon-cross")["ready_made_characters"][0]
    world.bodies["sheet"] = sheet | {"description": world.prose(), "notes": world.prose()}
    world.make("character", many, "/characters", lambda n: world.bodies["sheet"])
    for n in range(many):
        spare = world.post("/campaigns", {"name": f"Spare {n}"})["id"]
        for _ in range(2):
            world.post(f"/campaigns/{spare}/stand-ins")
        world.owner.ok(
            "PUT", f"/campaigns/{spare}/seat", {"character": world.post("/characters", sheet)["id"]}
        )
    (table,) = await bench.ours.sit([group])
    table.words = lambda: world.prose(25)
    await bench.play(bench.ours, [table], bench.size(6000, 300) if is_large else 80)
    world.things["character"] = group.view()["seats"][0]["character"]["id"]
    return world
