"""The seating draw."""

from itertools import groupby

from games.rules import piles, words
from games.rules.play import SERVER, Play
from tarot.cards import TRUMPS, Card


def standing(card: Card) -> tuple[int, int]:
    """Suited cards rank above trumps, and trumps by their number."""
    return (0, TRUMPS.index(card)) if card.is_trump else (1, card.rank)


def draw_seats(play: Play) -> list[int]:
    """From a fresh shuffle of all the cards that nobody holds."""
    piles.gather(play)
    order = rank_by_draw(play, play.table.players)
    play.announce(
        "seating_drawn", f"The seating is {words.names(play.table, order)}.", seat=SERVER, order=order
    )
    return order


def rank_by_draw(play: Play, seats: list[int]) -> list[int]:
    """Tied players draw again among themselves."""
    if len(seats) < 2:
        return seats
    table = play.table
    drawn = {seat: piles.draw(play, table.tarot) for seat in seats}
    play.discard(*drawn.values())
    text = words.listed(f"{table.name(seat)} draws {words.the(card)}" for seat, card in drawn.items())
    play.announce(
        "seating_cards", f"For the seating, {text}.", seat=SERVER, cards=[*drawn.values()], seats=seats
    )
    highest_first = sorted(seats, key=lambda seat: standing(drawn[seat]), reverse=True)
    ties = groupby(highest_first, key=lambda seat: standing(drawn[seat]))
    return [seat for _, tied in ties for seat in rank_by_draw(play, list(tied))]
