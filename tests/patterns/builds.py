"""A short way to write Patterns: annex("talent", 14, 16, umbrals=[12], nimbeds=[16])."""

from itertools import cycle

from patterns.rules.catalogue import FACETS
from patterns.rules.house_rules import PatternRules
from patterns.rules.pattern import Pattern
from patterns.rules.review import review
from patterns.samples import SAMPLES


def annex(kind, root=13, channel=13, *, umbrals=None, nimbeds=(), facet=None, **more):
    """Each Proficiency has a Facet of its own, unless `facet` is that of every Nimbed."""
    if kind in ("size", "pact"):
        return {"type": kind, **more}
    umbrals = ([13] if kind.endswith(("talent", "power")) else []) if umbrals is None else umbrals
    pair = ("persona", "core") if kind == "personality" else ("root", "channel")
    parts = [*zip(pair, (root, channel), strict=True)]
    parts += [("umbral", boon) for boon in umbrals] + [("nimbed", boon) for boon in nimbeds]
    proficiencies = [
        {"role": role, "boon": boon, "facet": facet if facet and role == "nimbed" else own}
        for (role, boon), own in zip(parts, cycle(FACETS))
    ]
    return {"type": kind, "proficiencies": proficiencies, **more}


def body(master=None, *annexes, hitches=(), edges=(), kind="descendant", name="Thing", **more):
    """An Edge in capitals is a Glow."""
    needed = {"descendant": {"incarna": "trial"}, "location": {"second_facet": "nature"}}.get(kind, {})
    return {
        "name": name,
        "kind": kind,
        "master_annex": master or annex("skill"),
        "annexes": list(annexes),
        "hitches": [{"facet": "sin", "boon": boon} for boon in hitches],
        "edges": [{"name": edge, "glow": edge.isupper()} for edge in edges],
        **needed,
        **more,
    }


def built(*annexes, **more):
    return Pattern.model_validate(body(*annexes, **more))


def reviewed(*annexes, rules=None, **more):
    return review(built(*annexes, **more), PatternRules.model_validate(rules or {}))


def codes(*annexes, **more):
    return [problem.code for problem in reviewed(*annexes, **more).problems]


def sample(name, /, **changes):
    return next(each for each in SAMPLES if each.name == name).model_dump(mode="json") | changes


MIXER = (annex("power", 18, 19, umbrals=[18, 16, 15], nimbeds=[13, 13, 14]), annex("skill", 9, 10))
