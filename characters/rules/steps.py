"""The steps of character creation that every rule set shares. Each yields what is still wrong."""

from collections import Counter
from collections.abc import Iterator

from characters.rules import prices
from characters.rules.draft import Draft, Objection, Step
from characters.rules.sheet import OPTIONAL_PARTS
from characters.rules.starting import STARTING_CAP
from tarot.cards import Suit


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def ratings_from(lowest: int, draft: Draft) -> Iterator[Objection]:
    for suit in Suit:
        if draft.sheet.attributes.of(suit) < lowest:
            yield f"attributes.{suit}", f"{draft.rules.attribute_names[suit]} cannot go below {lowest}."


def level(draft: Draft) -> Iterator[Objection]:
    if draft.numbers.level not in (None, draft.sheet.level):
        yield "level", f"This group starts every character at the level “{draft.numbers.level}”."


def parts_of_this_game(draft: Draft) -> Iterator[Objection]:
    for field, name in OPTIONAL_PARTS.items():
        if field not in draft.rules.parts and getattr(draft.sheet, field):
            yield field, f"{draft.rules.name} has no {name}. Leave this out."


def not_yet_played(draft: Draft) -> Iterator[Objection]:
    sheet = draft.sheet
    if sheet.dead:
        yield "dead", "This character has died. Bring in another."
    elif sheet.sessions or sheet.vows or sheet.bought_off:
        yield "sessions", "A new character has no sessions, vows or bought-off Motivations behind them."


def each_name_once(draft: Draft) -> Iterator[Objection]:
    sheet = draft.sheet
    lists = ("professions", "cultures", "skills", "powers", "motivations", "background", "concessions")
    names = {field: [item.name for item in getattr(sheet, field)] for field in lists}
    for field, listed in (names | {"familiar_rites": sheet.familiar_rites}).items():
        spelling = {name.casefold(): name for name in listed}
        for name, times in Counter(name.casefold() for name in listed).items():
            if times > 1:
                yield field, f"“{spelling[name]}” is listed {times} times. Keep one."


def rites(draft: Draft) -> Iterator[Objection]:
    practiced = draft.sheet.practiced_rite
    if practiced.casefold() in (rite.casefold() for rite in draft.sheet.familiar_rites):
        yield "familiar_rites", f"“{practiced}” is the Practiced Rite already, so it need not be bought."


def starting_motivations(draft: Draft) -> Iterator[Objection]:
    sheet, rules = draft.sheet, draft.rules
    held = {motivation.name.casefold(): motivation.name for motivation in prices.active(sheet, "free")}
    for name in rules.free_motivations:
        if held.pop(name.casefold(), None) is None:
            yield "motivations", f"Everyone starts with “{name}”. List it as a free Motivation, at 1 or more."
    for name in held.values():
        yield "motivations", f"“{name}” is not one of the free Motivations. Give it another kind."
    family = len(prices.active(sheet, "family"))
    relatives_short = max(rules.family_relationships - family, 0)
    if relatives_short:
        yield "motivations", f"Add {counted(relatives_short, 'relationship')} with family."
    others_short = rules.relationships - family - relatives_short - len(prices.active(sheet, "relationship"))
    if others_short > 0:
        yield "motivations", f"Add {counted(others_short, 'relationship')} with anyone, family or not."


def motivation_limits(draft: Draft) -> Iterator[Objection]:
    sheet = draft.sheet
    if sheet.motivation_cap < STARTING_CAP:
        yield "motivation_cap", f"The Motivation Cap starts at {STARTING_CAP}, and cannot be sold."
    for index, motivation in enumerate(sheet.motivations):
        if motivation.value > max(sheet.motivation_cap, STARTING_CAP):
            yield f"motivations.{index}.value", f"“{motivation.name}” is above the Motivation Cap."
        if motivation.broad and not draft.numbers.broad_motivations:
            yield (
                f"motivations.{index}.broad",
                f"Narrow “{motivation.name}”: broad Motivations are not allowed.",
            )
    if (over := prices.motivation_points_spent(draft) - prices.motivation_points_bought(sheet)) > 0:
        yield (
            "motivations",
            f"Motivations are {counted(over, 'point')} too high. Before play you may spend only the pool "
            "points that come with raising the Motivation Cap: raise it, or leave a Motivation at 0.",
        )


def background(draft: Draft) -> Iterator[Objection]:
    elements = draft.sheet.background
    for index, element in enumerate(elements):
        if element.established:
            yield f"background.{index}.established", f"“{element.name}” can be Established only in play."
    if sum(element.broad for element in elements) > draft.numbers.broad_background:
        allowed = "Only one Background Element" if draft.numbers.broad_background else "No Background Element"
        yield "background", f"{allowed} may be broad."
    if prices.background_points_spent(draft.sheet) > 1:
        yield "cultures", "Only one culture can be bought with a Background point before play."
    elif prices.points_left(draft).background_pool < 0:
        yield "cultures", "There is no Background point to buy a culture with."


def concessions(draft: Draft) -> Iterator[Objection]:
    left, due = prices.points_left(draft).concession_points, draft.pools.concession_points
    if left:
        change = f"{'Add' if left > 0 else 'Remove'} {counted(abs(left), 'point')}"
        yield "concessions", f"{change} of Concessions, to make {due}."


def every_point_spent(draft: Draft) -> Iterator[Objection]:
    left = prices.points_left(draft).character_points
    if left > 0:
        yield "character_points", f"Spend {counted(left, 'more Character Point')}."
    elif left < 0:
        yield "character_points", f"Give back {counted(-left, 'Character Point')}: too many are spent."


SHARED_STEPS: tuple[Step, ...] = (
    level,
    parts_of_this_game,
    not_yet_played,
    each_name_once,
    rites,
    starting_motivations,
    motivation_limits,
    background,
    concessions,
    every_point_spent,
)
