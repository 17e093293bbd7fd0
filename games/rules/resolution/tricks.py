"""Playing to a trick: from where, which cards, passing, and flushing the kitty."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from games.rules import piles, words
from games.rules.offers import CardPlay, GameMove, Hints, Offer, card_offer
from games.rules.play import Play
from games.rules.resolution import camps
from games.rules.resolution.ranking import follows
from games.rules.resolution.record import Resolution, resolution, step
from games.rules.resolution.trick import TrickRecord, goes
from games.rules.session.drawing import Drawing
from games.rules.session.draws import Draw
from games.rules.session.rounds import Pass, PlayCard, Played, PlayFromShoe, tell_of_play, turn_up
from games.rules.state import Table
from tarot.cards import Card, Suit

Piles = Sequence[list[Card]]


class PlayFromHand(CardPlay):
    """In a trick in which your character is not acting, play from your hand. The card is not replaced."""

    type: Literal["play_from_hand"] = "play_from_hand"
    rule = "tricks"


class PlayAndReplace(CardPlay):
    """Once in a Resolution, as a Supporting Player, follow suit from your hand and draw a new card."""

    type: Literal["play_and_replace"] = "play_and_replace"
    rule = "tricks"


class PlayTrumpAndFlush(CardPlay):
    """Once in a Resolution, play a trump to a trick and replace the whole kitty."""

    type: Literal["play_trump_and_flush"] = "play_trump_and_flush"
    rule = "tricks"


class FlushKitty(GameMove):
    """Once in a Resolution, as the Gamemaster or one who pools with them, replace the whole kitty."""

    type: Literal["flush_kitty"] = "flush_kitty"
    rule = "tricks"


class Trick(TrickRecord):
    def offers(self, table: Table, seat: int) -> Iterator[Offer]:
        action = resolution(table)
        if self.turned:
            yield from self._turned_up(table, action)
            return
        holder = table.seats[seat]
        acts = seat in action.parties
        usual = action.own_piles(table, seat) if acts else (holder.bonus, *piles.open_piles(table, seat))
        from_hand, why = self._from_hand(table, action, seat)
        cards = from_hand if acts and not action.from_kitty else piles.joined(usual)
        label = "Play a card to the trick" if self.plays else "Lead the trick"
        offer = partial(self._offer, table, action)
        yield from offer(PlayCard, label, partial(self._play, usual), cards, why, piles.joined(usual))
        if not acts and self.plays and seat != action.gamemaster:
            yield Offer(Pass, "Pass", self._pass, yields=True)
        if not acts and not action.from_kitty:
            from_hand = [card for card in from_hand if card in holder.hand]
            yield from offer(
                PlayFromHand, "Play from your hand", partial(self._play, [holder.hand]), from_hand, why
            )
            replaceable = self._replaceable(table, action, seat, from_hand)
            label = "Play from your hand, and draw a new card"
            yield from offer(
                PlayAndReplace, label, self._play_and_replace, replaceable, "It must follow suit."
            )
            cards, usual = cards + from_hand, (*usual, holder.hand)
        if not acts and table.rules.may_play_from_shoe:
            yield Offer(
                PlayFromShoe, "Play the top of the shoe", lambda play, _: self.turned.append(turn_up(play))
            )
        if not table.rules.only_gamemaster_flushes and seat not in action.flushed_with_trump:
            trumps, label = [card for card in cards if card.is_trump], "Play a trump, and flush the kitty"
            yield from offer(PlayTrumpAndFlush, label, partial(self._trump_and_flush, usual), trumps, "")
        if not acts and seat not in action.flushed_by_right and _may_flush(table, action, seat):
            yield Offer(FlushKitty, "Flush the kitty", _flush_by_right)

    def _offer(
        self,
        table: Table,
        action: Resolution,
        move: type[CardPlay],
        label: str,
        make: Callable[[Play, CardPlay], None],
        cards: list[Card],
        why: str,
        in_reach: Sequence[Card] = (),
    ) -> list[Offer]:
        """A card that is `in_reach` but not allowed is shown with the reason."""

        def note(card: Card) -> str:
            return "Cannot win." if card.is_trump else f"Counts {self.value(table, action, card)}."

        offers = card_offer(table, move, label, make, cards, note, why)
        if why and offers and (allowed := offers[0].hints):
            barred: dict[str, str] = dict.fromkeys(in_reach, why)

            def hints() -> Hints:
                return {"card": {**barred, **allowed()["card"]}}

            offers[0].hints = hints
        return offers

    def _from_hand(self, table: Table, action: Resolution, seat: int) -> tuple[list[Card], str]:
        """The bonus and hand cards that may be played, and the reason if some may not.

        Only cards in the hand force a suit.
        """
        holder, lead = table.seats[seat], self.lead
        cards, held = holder.bonus + holder.hand, {card.suit for card in holder.hand}
        suits: list[Suit] = []
        if lead is None and not action.tricks_played and seat == action.actor:
            needs = Counter(action.required)
            largest = [suit for suit in needs if needs[suit] == max(needs.values())]
            suits = largest if held.intersection(largest) else []
        elif lead and lead.suit and table.rules.must_follow_suit and lead.suit in held:
            suits = [*dict.fromkeys([lead.suit, *action.required])]
        if not suits or action.from_kitty:
            return cards, ""
        named = words.listed((suit.label for suit in suits), "or")
        return [
            card for card in cards if card.suit in suits
        ], f"You must {'follow with' if lead else 'lead'} {named}."

    def _replaceable(self, table: Table, action: Resolution, seat: int, cards: list[Card]) -> list[Card]:
        rules = table.rules
        if seat in action.replaced or (seat == action.gamemaster and not rules.gamemaster_replaces_cards):
            return []
        return [
            card
            for card in cards
            if (rules.trumps_are_replaced if card.is_trump else follows(card, self.lead or card, action))
        ]

    def _turned_up(self, table: Table, action: Resolution) -> Iterator[Offer]:
        """With every character acting, an Opposition Card that would be highest must be the one played."""
        cards, why, is_opposition = self.turned, "", bool(self.to_play[0].opposition_cards)
        everyone = camps.share(table, action) == "all"
        best = max(self.value(table, action, card) for card in cards)
        if everyone and self.plays and best > max(played.value or 0 for played in self.plays):
            cards = [card for card in cards if self.value(table, action, card) == best]
            why = "The opposition must play its highest card."
        label = "Play an Opposition Card" if is_opposition else "Interpret the card from the shoe"
        make = partial(self._play, [self.turned])
        yield from self._offer(table, action, PlayCard, label, make, cards, why, self.turned)
        if is_opposition and not everyone:
            yield Offer(Pass, "Play no extra card", self._pass, yields=True)

    def _play(self, sources: Piles, play: Play, move: CardPlay) -> None:
        table, action, card = play.table, resolution(play.table), move.card
        value, for_opposition = self.value(table, action, card), bool(self.to_play[0].opposition_cards)
        note = " for the opposition" if for_opposition else ""
        tell_of_play(play, move, "trick", note + self._working(table, action, card, value), value=value)
        piles.take(play, card, *sources)
        self.plays.append(Played(play.seat, card, move.reversed, value, for_opposition))
        if card.suit and play.seat in action.actors and not for_opposition:
            action.suits_played.setdefault(play.seat, []).append(card.suit)
        action.last_to_play = play.seat
        self._end_go(play)

    def _working(self, table: Table, action: Resolution, card: Card, value: int) -> str:
        if card.is_trump:
            return ": a trump cannot win"
        if follows(card, self.lead or card, action):
            return f": it counts {value}" if value == card.rank else f": skill holds it to {value}"
        return (
            f": off suit, halved to {value}" if table.rules.off_suit_can_win else ": off suit, it cannot win"
        )

    def _end_go(self, play: Play) -> None:
        play.discard(*self.turned)
        self.turned.clear()
        del self.to_play[0]

    def _pass(self, play: Play, move: Pass) -> None:
        play.announce("passed", f"{play.name} passes.")
        self._end_go(play)

    def _play_and_replace(self, play: Play, move: CardPlay) -> None:
        self._play([play.mover.hand], play, move)
        resolution(play.table).replaced.append(play.seat)
        draw = Draw(
            seat=play.seat, left=1, may_buy=play.table.rules.replacement_may_be_bought, past_full=True
        )
        play.push(Drawing(draws=[draw]))

    def _trump_and_flush(self, sources: Piles, play: Play, move: CardPlay) -> None:
        self._play(sources, play, move)
        resolution(play.table).flushed_with_trump.append(play.seat)
        _flush(play)


def _may_flush(table: Table, action: Resolution, seat: int) -> bool:
    if seat == action.gamemaster:
        return True
    pools = action.joint == "cooperative" and camps.share(table, action) == "half_or_fewer"
    return (
        pools and not table.rules.only_gamemaster_flushes and seat in camps.opposition(table, action).members
    )


def _flush_by_right(play: Play, move: FlushKitty) -> None:
    resolution(play.table).flushed_by_right.append(play.seat)
    _flush(play)


def _flush(play: Play) -> None:
    piles.deal_kitty(play)
    play.announce("kitty_flushed", f"{play.name} flushes the kitty.", cards=play.table.kitty)


@step
def tricks(action: Resolution, play: Play) -> None:
    if action.tricks_played < action.difficulty:
        action.steps.insert(0, "tricks")
        play.push(Trick(to_play=goes(play.table, action)))
