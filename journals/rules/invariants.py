"""What is true of every quest that was played. An archive must show the same."""

from collections.abc import Iterator

from journals.rules.state import CARDS_IN_A_YEAR, MAY_BE_EMPTY, ORIGIN_CARDS, Quest, Standing, year_of
from journals.rules.table import MOST_REFLECTIONS
from tarot.cards import DECK, KING

MOST_ON_A_SHEET = 2_000
MOST_STEPS = 200
MOST_REVISIONS = 20_000


def faults(quest: Quest) -> Iterator[tuple[str, str]]:
    """Each is a place and a cause."""
    origins = [origin.card for origin in quest.origins]
    drawn = [*(each.card for each in quest.turned), *quest.set_aside]
    arcana = [card.is_trump for card in origins]
    if arcana != [False, False, False, True][: len(arcana)] or len({*origins} & {*DECK}) < len(origins):
        yield "origins", "a knight has three different suited cards, then one trump"
    if len({*drawn} & {*DECK}) < len(drawn):
        yield "turned", "a card is drawn twice, or is not of the tarot"
    if len(quest.returned) > 4 or any(king.card.rank != KING for king in quest.returned):
        yield "returned", "only a King goes back into the deck, and only once"
    if len(quest.reflections) > MOST_REFLECTIONS or len(quest.checkpoints) > MOST_STEPS:
        yield "checkpoints", "there are more checkpoints or reflections than a quest can have"
    for key, entry in quest.entries.items():
        if not 0 < entry.revision <= MOST_REVISIONS or not (entry.text or key in MAY_BE_EMPTY):
            yield f"entries.{key}", f"an entry has text, and a revision from 1 to {MOST_REVISIONS:,}"
    standings = {"now": quest.now} | {f"checkpoints.{n}": c.standing for n, c in enumerate(quest.checkpoints)}
    for place, standing in standings.items():
        yield from ((place, cause) for cause in _faults_of(quest, standing, len(quest.turned)))
    if quest.before_card:
        if quest.before_card.deeds != len(quest.turned) - 1:
            yield "before_card", "it does not come just before the latest card"
        yield from (
            ("before_card", cause) for cause in _faults_of(quest, quest.before_card, len(quest.turned) - 1)
        )


def _faults_of(quest: Quest, now: Standing, cards: int) -> Iterator[str]:
    names = sum(trait.kind == "name" and not trait.struck for trait in now.traits)
    under_way = now.traits or cards or now.ending or quest.set_aside
    if under_way and (names != 1 or len(quest.origins) != ORIGIN_CARDS):
        yield "a quest that has begun has four origin cards, and a knight with one name"
    if not cards - 1 <= now.deeds <= cards or (now.steps and (now.deeds == cards or now.ending)):
        yield "every card but the latest has its Deed, and steps come before a Deed"
    elif not (cards - 1) // CARDS_IN_A_YEAR <= now.chansons <= year_of(now.deeds):
        yield "every year but the latest has its Chanson, and none has two"
    elif lacking := [key for key in _entries(now) if key not in quest.entries]:
        yield f"the entry {lacking[0]} is missing"
    if now.closed and not now.ending:
        yield "a closed quest has an ending"
    changes = [change.deed for trait in now.traits for change in trait.history]
    if len(changes) + len(now.notes) > MOST_ON_A_SHEET or len(now.steps) > MOST_STEPS:
        yield f"a sheet has at most {MOST_ON_A_SHEET:,} changes, and a card {MOST_STEPS} steps"
    if max([*changes, *(max(note.deed, note.number) for note in now.notes)], default=0) > cards:
        yield "a trait or a note names a Deed that has no card"


def _entries(now: Standing) -> Iterator[str]:
    yield from (f"deed-{number}" for number in range(1, now.deeds + 1))
    yield from (f"chanson-{number}" for number in range(1, now.chansons + 1))
    if now.closed:
        yield "sentence"
