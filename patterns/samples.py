"""A dozen Patterns, with one of every kind."""

from patterns.rules.pattern import Annex, HeldEdge, Hitch, Pattern, Proficiency


def _annex(name: str, kind: str, *parts: tuple[str, str, int], perks: int = 0) -> Annex:
    """The parts are a Root, a Channel and Umbrals, and then as many Nimbeds as `perks`."""
    roles = ["persona", "core"] if kind == "personality" else ["root", "channel"]
    roles += ["umbral"] * (len(parts) - 2 - perks) + ["nimbed"] * perks
    proficiencies = [
        Proficiency(name=part, facet=facet, boon=boon, role=role)
        for (part, facet, boon), role in zip(parts, roles, strict=True)
    ]
    return Annex(name=name, type=kind, proficiencies=proficiencies)


def _hitch(name: str, facet: str, boon: int) -> list[Hitch]:
    return [Hitch(name=name, facet=facet, boon=boon)]


SAMPLES = [
    Pattern(
        name="The night the bridge held",
        description="A moment that its defenders can return to.",
        kind="chronolith",
        creator="hero",
        master_annex=_annex("Stand again", "skill", ("Memory", "inertia", 15), ("Resolve", "rook", 14)),
        stored_chi=10,
        edges=[HeldEdge(name="eternal"), HeldEdge(name="extended")],
    ),
    Pattern(
        name="Hedge-witch's almanac",
        description="What to plant, pick and avoid in every week of the year.",
        kind="descendant",
        form="lore",
        incarna="orthodox",
        master_annex=_annex("Herb lore", "skill", ("Botany", "quiet", 13), ("Remedies", "phoenix", 15)),
        commonality="everyday",
    ),
    Pattern(
        name="Dented buckler",
        kind="descendant",
        form="prop",
        incarna="rook",
        creator="grunt",
        master_annex=_annex("Parry", "skill", ("Guard", "rook", 14), ("Reflexes", "gossamer", 12)),
        commonality="common",
        state="battered",
    ),
    Pattern(
        name="Crossroads inn",
        description="Every road leads here, sooner or later.",
        kind="location",
        second_facet="jeer",
        master_annex=Annex(type="size", size=12),
        annexes=[_annex("Gossip", "skill", ("Ale", "sin", 13), ("Rumour", "heresy", 16))],
        commonality="common",
        stored_chi=9,
        edges=[HeldEdge(name="relieving")],
    ),
    Pattern(
        name="Toll keeper",
        description="She knows everyone's business, and the price of her silence.",
        kind="extra",
        master_annex=_annex("Shrewd", "personality", ("Merchant", "burden", 15), ("Watcher", "key", 14)),
        annexes=[_annex("Haggling", "skill", ("Coin", "burden", 15), ("Patter", "jeer", 13))],
        hitches=_hitch("Greedy", "sin", 12) + _hitch("Lame", "yonder", 10) + _hitch("Nosy", "enigma", 8),
    ),
    Pattern(
        name="Rat swarm",
        kind="extra",
        incarna="dominion",
        master_annex=_annex("Gnaw", "skill", ("Teeth", "nature", 9), ("Numbers", "dominion", 14)),
        hitches=_hitch("Fears fire", "phoenix", 9),
        commonality="ubiquitous",
    ),
    Pattern(
        name="The walking hill",
        description="It wakes once in a century, and moves to better grazing.",
        kind="kaiju",
        incarna="burden",
        master_annex=Annex(type="size", size=32),
        annexes=[_annex("Trample", "super-skill", ("Weight", "burden", 26), ("Stride", "yonder", 19))],
        hitches=_hitch("Slow to wake", "inertia", 20),
    ),
    Pattern(
        name="Marsh troll",
        description="A monster that heals as fast as it is cut.",
        kind="extra",
        master_annex=_annex(
            "Rend",
            "power",
            ("Claws", "nature", 18),
            ("Rage", "fury", 17),
            ("Clumsy", "burden", 12),
            ("Reeks", "miasma", 11),
            ("Long arms", "gossamer", 14),
            ("Iron grip", "gossamer", 14),
            perks=2,
        ),
        annexes=[_annex("Lurk", "skill", ("Stillness", "quiet", 13), ("Mud", "enigma", 13))],
        hitches=_hitch("Sunlight", "virtue", 14),
    ),
    Pattern(
        name="Food mixer",
        description="Generations of cooks have made it an Artefact.",
        kind="descendant",
        incarna="craft",
        creator="yarn-teller",
        master_annex=_annex(
            "Mixing",
            "power",
            ("Cookery", "craft", 18),
            ("Motor", "zeal", 19),
            ("Needs a socket", "virtue", 18),
            ("Noisy", "fury", 16),
            ("Bulky", "burden", 15),
            ("Whisk", "gossamer", 13),
            ("Timer", "inertia", 13),
            ("Easy to clean", "phoenix", 14),
            perks=3,
        ),
        annexes=[_annex("Blending", "skill", ("Blades", "trial", 9), ("Jug", "fury", 10))],
        hitches=_hitch("Splashes", "jeer", 10),
        commonality="unique",
        stored_chi=432,
        edges=[HeldEdge(name="better", glow=True), HeldEdge(name="fortunate"), HeldEdge(name="fast")],
    ),
    Pattern(
        name="Lamplighters' guild",
        description="They hold the keys to every street after dark.",
        kind="pact",
        creator="hero",
        master_annex=Annex(type="pact", members=120, leader_boon=33),
        annexes=[
            _annex("Night rounds", "skill", ("Streets", "yonder", 13), ("Lamps", "phoenix", 16)),
            _annex("Ladders", "skill", ("Climbing", "gossamer", 14), ("Balance", "quiet", 12)),
            _annex(
                "Signals",
                "talent",
                ("Code", "enigma", 15),
                ("Shutters", "virtue", 16),
                ("Needs a clear night", "miasma", 13),
                ("Far-seen", "yonder", 14),
                perks=1,
            ),
        ],
        hitches=_hitch("Owes the watch", "dominion", 12),
        commonality="rare",
        state="dirty",
    ),
    Pattern(
        name="Farmhouse",
        description="Thick walls, a deep well and a roof that needs work.",
        kind="location",
        second_facet="nature",
        master_annex=Annex(type="size", size=13),
        annexes=[
            _annex("Harvest", "skill", ("Fields", "quiet", 13), ("Herds", "nature", 15)),
            _annex("Shelter", "skill", ("Walls", "rook", 13), ("Hearth", "phoenix", 13)),
            _annex(
                "Cider press",
                "talent",
                ("Orchard", "quiet", 13),
                ("Brewing", "craft", 17),
                ("Autumn only", "inertia", 11),
                ("Sells well", "burden", 17),
                perks=1,
            ),
        ],
        hitches=_hitch("Leaking roof", "fury", 6),
        commonality="uncommon",
        state="dirty",
    ),
    Pattern(
        name="Old sword",
        description="Rehilted twice, and never once blunt.",
        kind="descendant",
        incarna="trial",
        creator="hero",
        master_annex=_annex(
            "Duelling",
            "talent",
            ("Swordplay", "trial", 14),
            ("Footwork", "zeal", 16),
            ("Heavy", "burden", 12),
            ("Keen", "key", 16),
            perks=1,
        ),
        annexes=[_annex("Salute", "skill", ("Manners", "dominion", 13), ("Flourish", "jeer", 14))],
        hitches=_hitch("Bloodthirsty", "sin", 8),
        commonality="uncommon",
        state="like-new",
        age="old",
    ),
]
SWORD = SAMPLES[-1].model_dump(mode="json")
