"""A Pattern as it is sent and stored. Any Pattern of this shape can be priced; `structure` judges it."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints, WithJsonSchema

from doors.shapes import Line, OptionalLine, OptionalProse, Shape
from patterns.rules.catalogue import EDGES, FACETS
from patterns.rules.dice import read_die
from patterns.rules.kinds import ANNEX_TYPES, CREATORS, KINDS, ROLES
from patterns.rules.modifiers import AGES, COMMONALITIES, STATES
from patterns.rules.names import AS_WHOLE, Named
from patterns.rules.sizes import LARGEST_SIZE

HIGHEST_BOON = 1000
MOST_ANNEXES = 100
MOST_PROFICIENCIES = 40
MOST_HITCHES = 50
MOST_EDGES = 200
MOST_CHI = 1_000_000_000
MOST_MEMBERS = 10**24
USUAL_BOON = 13
CHRONOLITH_TIER = 8

_OTHER_NAMES = {
    "unseelie": "diabolic",
    "diabolic/unseelie": "diabolic",
    "seelie": "divine",
    "divine/seelie": "divine",
}

FacetName = Annotated[str, Named("a Facet", FACETS)]
EdgeName = Annotated[str, Named("an Edge", EDGES, _OTHER_NAMES)]
KindName = Annotated[str, Named("a kind of Pattern", KINDS)]
AnnexTypeName = Annotated[str, Named("a type of Annex", ANNEX_TYPES)]
CreatorName = Annotated[str, Named("a kind of creator", CREATORS)]
CommonalityName = Annotated[str, Named("a Commonality", COMMONALITIES)]
StateName = Annotated[str, Named("a State", STATES)]
AgeName = Annotated[str, Named("an Age", AGES)]
Boon = Annotated[int, Field(ge=1, le=HIGHEST_BOON)]
Stored = Annotated[int, Field(ge=0, le=MOST_CHI)]
DieText = Annotated[str, StringConstraints(max_length=20), AfterValidator(lambda text: str(read_die(text)))]
Members = Annotated[
    int,
    Field(ge=1, le=MOST_MEMBERS),
    AS_WHOLE,
    WithJsonSchema({"type": "number", "minimum": 1, "maximum": MOST_MEMBERS, "multipleOf": 1}),
]


class Proficiency(Shape):
    name: OptionalLine = ""
    facet: FacetName | None = None
    boon: Boon | None = None
    """If left out, the owner's Boon in its Facet."""
    role: Annotated[str, Named("a role", ROLES)]


class Annex(Shape):
    name: OptionalLine = ""
    type: AnnexTypeName
    proficiencies: Annotated[list[Proficiency], Field(max_length=MOST_PROFICIENCIES)] = []
    die: DieText | None = None
    """Such as `2d10-1`. If left out, the usual die for its Boon."""
    size: Annotated[int, Field(ge=0, le=LARGEST_SIZE)] | None = None
    """For a Size Annex, or a Pact Annex with no count of members: the Chi of its size."""
    members: Members | None = None
    """For a Pact Annex."""
    leader_boon: Boon | None = None
    """For a Pact Annex: the highest Personality Boon among its members."""


class Hitch(Shape):
    name: OptionalLine = ""
    facet: FacetName | None = None
    boon: Boon


class FacetBoon(Shape):
    facet: FacetName
    boon: Boon


class HeldEdge(Shape):
    name: EdgeName
    glow: bool = False


class Pattern(Shape):
    name: Line
    description: OptionalProse = ""
    kind: KindName
    creator: CreatorName = "referee"
    incarna: FacetName | None = None
    """A Descendant must name one. Every other kind has a default."""
    second_facet: FacetName | None = None
    """A Location's Facet besides Yonder."""
    form: Annotated[str, Named("a form", ("lore", "prop"))] | None = None
    """For a Descendant: pure knowledge, or a physical item. It sets the Type Cost of a Skill."""
    master_annex: Annex
    annexes: Annotated[list[Annex], Field(max_length=MOST_ANNEXES, fail_fast=True)] = []
    hitches: Annotated[list[Hitch], Field(max_length=MOST_HITCHES)] = []
    commonality: CommonalityName | None = None
    state: StateName | None = None
    age: AgeName | None = None
    owner_boons: Annotated[list[FacetBoon], Field(max_length=len(FACETS))] = []
    """The owner's stat block. A Facet that is not listed has Boon 13."""
    edge_tier_cost: Annotated[int, Field(ge=CHRONOLITH_TIER, le=HIGHEST_BOON)] | None = None
    """For a Chronolith that has raised its own above 8."""
    stored_chi: Stored = 0
    stored_yin: Stored = 0
    stored_yang: Stored = 0
    edges: Annotated[list[HeldEdge], Field(max_length=MOST_EDGES)] = []
    """The Edges and Glows that its stored Chi holds, oldest first."""

    @property
    def all_annexes(self) -> list[Annex]:
        return [self.master_annex, *self.annexes]

    @property
    def incarna_facet(self) -> str | None:
        return self.incarna or KINDS[self.kind].incarna

    @property
    def stored_halves(self) -> int:
        """Stored Chi in halves, since a point of Yin or Yang is half of one."""
        return 2 * self.stored_chi + self.stored_yin + self.stored_yang

    def owner_boon(self, facet: str | None) -> int:
        return next((each.boon for each in self.owner_boons if each.facet == facet), USUAL_BOON)

    def boon_of(self, proficiency: Proficiency) -> int:
        return proficiency.boon or self.owner_boon(proficiency.facet)


LEDGER_FIELDS = ("stored_chi", "stored_yin", "stored_yang", "edges")
