from dataclasses import dataclass

from doors.operations import operation
from patterns.rules.catalogue import EDGES, FACETS, EdgeAndGlow, Facet
from patterns.rules.dice import DEFAULT_DICE
from patterns.rules.kinds import ANNEX_TYPES, KINDS, TYPE_COSTS, AnnexType, PatternKind
from patterns.rules.modifiers import AGES, COMMONALITIES, STATES, CostModifier
from patterns.rules.sizes import SIZES, Size


@dataclass(frozen=True, slots=True)
class BookTypeCost:
    family: str
    type: str
    chi: int


@dataclass(frozen=True, slots=True)
class UsualDie:
    boon: int
    die: str


@dataclass(frozen=True, slots=True)
class PatternCatalogue:
    facets: list[Facet]
    kinds: list[PatternKind]
    annex_types: list[AnnexType]
    type_costs: list[BookTypeCost]
    commonalities: list[CostModifier]
    states: list[CostModifier]
    ages: list[CostModifier]
    sizes: list[Size]
    dice: list[UsualDie]
    descendant_edges: list[EdgeAndGlow]
    facet_edges: list[EdgeAndGlow]


CATALOGUE = PatternCatalogue(
    facets=list(FACETS.values()),
    kinds=list(KINDS.values()),
    annex_types=list(ANNEX_TYPES.values()),
    type_costs=[
        BookTypeCost(family, *cost) for family, costs in TYPE_COSTS.items() for cost in costs.items()
    ],
    commonalities=list(COMMONALITIES.values()),
    states=list(STATES.values()),
    ages=list(AGES.values()),
    sizes=list(SIZES),
    dice=[UsualDie(boon, str(die)) for boon, die in DEFAULT_DICE.items()],
    descendant_edges=[edge for edge in EDGES.values() if not edge.facet],
    facet_edges=[edge for edge in EDGES.values() if edge.facet],
)


@operation("GET", "/t13/catalogue")
def pattern_catalogue() -> PatternCatalogue:
    """Everything that a Pattern is built from, with the slugs that name it."""
    return CATALOGUE
