"""Turning a card, from the server's deck or the player's own."""

from functools import partial

from journals.rules.card_names import card_named
from journals.rules.moves import TurnCard
from journals.rules.play import Offer, Play, Section, refusal
from journals.rules.state import ORIGIN_CARDS, Quest, QuestCard, ReturnedKing
from tarot.cards import KING, MINORS, TRUMPS, Card


def offer(quest: Quest) -> Offer:
    if quest.deck == "digital":
        return Offer(TurnCard(), "Turn the card", _draw, _section(quest), {"card": []})
    cards = drawable(quest)
    example = TurnCard(card=cards[0])
    return Offer(
        example, "Read this card", _draw, _section(quest), {"card": cards}, read=partial(_read, quest)
    )


def drawable(quest: Quest) -> list[Card]:
    if quest.knight:
        return quest.undrawn()
    if len(quest.origins) == ORIGIN_CARDS - 1:
        return list(TRUMPS)
    seen = {origin.card for origin in quest.origins}
    return [card for card in MINORS if card not in seen]


def _section(quest: Quest) -> Section:
    return "years" if quest.knight else "knights"


def _read(quest: Quest, move: TurnCard) -> TurnCard:
    if move.card is None:
        raise refusal(
            "card_needed", "You play with your own deck. Name the card you drew.", "journal", "card"
        )
    card = card_named(move.card)
    if card in drawable(quest):
        return TurnCard(card=card)
    if quest.knight or card in (origin.card for origin in quest.origins):
        detail = f"{card.label} has been drawn already. Put it aside, and draw another."
        raise refusal("already_drawn", detail, _section(quest), "card")
    wanted = "one of the four suits" if card.is_trump else "the Major Arcana"
    raise refusal("wrong_arcana", f"{card.label} cannot be this card. Draw from {wanted}.", "knights", "card")


def _draw(play: Play, move: TurnCard) -> None:
    quest = play.quest
    card = Card(move.card) if move.card else play.rng.choice(drawable(quest))
    quest.checkpoints, quest.before_card = [], None
    if not quest.knight:
        quest.origins.append(_origin(play, card))
    elif card.rank == KING and any(ace.suit is card.suit for ace in quest.wards()):
        quest.returned.append(ReturnedKing(card=card, after_deed=len(quest.turned)))
        play.tell("king_returned", f"The Ace is spent: the {card.label} goes back into the deck.", "", card)
        return
    else:
        prompt = play.pack.prompts[card]
        quest.before_card = quest.now.copied()
        quest.turned.append(
            QuestCard(
                card=card,
                title=prompt.title,
                text=prompt.text,
                lasting=prompt.lasting,
                ending=prompt.ending or None,
            )
        )
        quest.now.steps = list(prompt.steps)
    play.tell("card_turned", f"{card.label} is turned.", "", card)


def _origin(play: Play, card: Card) -> QuestCard:
    if card.suit is None:
        return QuestCard(card=card, title=play.pack.book.omen, text=play.pack.omens[card])
    table = play.pack.origins[len(play.quest.origins)]
    return QuestCard(
        card=card, title=table.title, text=f"{table.suits[card.suit]} {table.ranks[card.rank - 1]}"
    )
