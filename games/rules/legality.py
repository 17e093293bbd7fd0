"""What the table waits for, and what each seat may do about it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import attrgetter

from games.rules.offers import Offer, side_offers
from games.rules.state import Phase, Table
from play.rules.moves import LegalMove

_GROUP = attrgetter("group")  # "play" sorts before "table".


def phase(table: Table) -> Phase:
    return next(named for frame in reversed(table.stack) if (named := frame.phase()))


def waiting_on(table: Table) -> Sequence[int]:
    return () if table.safety.paused else table.top.waiting_on(table)


def prompt(table: Table) -> str:
    return "Play is paused. Any player may resume it." if table.safety.paused else table.top.prompt(table)


def offers(table: Table, seat: int) -> Iterator[Offer]:
    top = table.top
    aside = chain.from_iterable([source(table, seat) for source in side_offers(type(top))])
    if table.safety.paused:
        return (offer for offer in aside if offer.move.group == "table")
    return chain(top.offers(table, seat), aside) if seat in top.waiting_on(table) else aside


def legal_moves(table: Table, seat: int) -> list[LegalMove]:
    """Moves of the game come first, and the first of them moves the game on."""
    return sorted(map(Offer.shown, offers(table, seat)), key=_GROUP)


def default_offer(table: Table, seat: int) -> Offer:
    """For an awaited seat that does not answer: the way to do nothing, or else the first way on."""
    awaited = [offer for offer in offers(table, seat) if offer.move.group == "play"]
    return next((offer for offer in awaited if offer.yields), awaited[0])
