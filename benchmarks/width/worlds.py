"""A user with little stored, and one with a great deal, both made through the API."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from benchmarks.bench import Bench
from benchmarks.ours import Player

PASSWORD = "a long enough pass phrase"
VOCABULARY = (
    "the a and of in to was she he they at with no his her caravan bishop dagger letter harbour oath storm "
    "lamp garden relic debt gate whisper silver bread fever road tower vow spring burned waited lied rode"
)


@dataclass
class World:
    owner: Player
    is_large: bool
    things: dict[str, str] = field(default_factory=dict)
    """By the name of a path's parameter, the id to put there. `scenes/event` is for one after `scenes/`."""
    bodies: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    """The last of each kind of export, such as `campaign.json`."""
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


async def build(bench: Bench, *, is_large: bool) -> World:
    group = bench.ours.group()
    world = World(group.host, is_large)
    world.owner.user.set_password(PASSWORD)
    world.owner.user.save()
    many = bench.size(60, 3) if is_large else 1
    world.things = {"book": "star-moon-cross", "section": "sessions", "ruleset": "amber", "trump": "fool"}
    world.things |= {"campaign": group.id, "character": group.view()["seats"][0]["character"]["id"]}
    (table,) = await bench.ours.sit([group])
    table.words = lambda: world.prose(20)
    await bench.play(bench.ours, [table], bench.size(6000, 300) if is_large else 80)
    for add in (_other_campaigns, _chronicle, _journals, _patterns):
        add(world, many)
    return world


def _other_campaigns(world: World, many: int) -> None:
    sheet = world.get("/rulesets/star-moon-cross")["ready_made_characters"][0]
    world.bodies["sheet"] = sheet | {"description": world.prose(), "notes": world.prose()}
    for n in range(many):
        spare = f"/campaigns/{world.post('/campaigns', {'name': f'Spare {n}'})['id']}"
        for _ in range(2):
            world.post(f"{spare}/stand-ins")
        character = world.post("/characters", world.bodies["sheet"])["id"]
        world.owner.ok("PUT", f"{spare}/seat", {"character": character})


def _chronicle(world: World, many: int) -> None:
    campaign = "/campaigns/{campaign}"
    world.make("entry", many, f"{campaign}/known", lambda n: {"name": f"Stranger {n}"})
    world.make("page", many, f"{campaign}/pages", lambda n: {"title": f"Lore {n}", "text": world.prose()})
    world.post(f"{campaign}/moves", {"type": "table_talk", "text": world.prose()})
    world.things["event"] = world.get(f"{campaign}/events?newest_first=true")["results"][0]["id"]
    if scenes := world.get(f"{campaign}/scenes")["results"]:
        world.things["scenes/event"] = scenes[-1]["id"]


def _journals(world: World, many: int) -> None:
    """The last is played to its end."""
    world.make("journal", many, "/journals", lambda n: {"title": f"Quest {n}", "deck": "digital"})
    view = world.get("/journals/{journal}")
    while view["legal_moves"] and view["phase"] != "ended":
        move = view["legal_moves"][0]["example"]
        written = {"text": world.prose(1200 if world.is_large else 30)} if "text" in move else {}
        view = world.post("/journals/{journal}/moves", move | written)
    world.things |= {"entries/entry": "prologue", "drafts/entry": "prologue"}
    world.things["link"] = world.post("/journals/{journal}/link")["link"]


def _patterns(world: World, many: int) -> None:
    from patterns.samples import SAMPLES

    by_size = sorted(SAMPLES, key=lambda pattern: len(pattern.model_dump_json()))
    world.bodies["pattern"] = by_size[-1 if world.is_large else 0].model_dump(mode="json")
    world.bodies["patterns"] = [world.bodies["pattern"] | {"name": f"Relic {n}"} for n in range(many)]
    world.make("pattern", many, "/t13/patterns", world.bodies["patterns"].__getitem__)
