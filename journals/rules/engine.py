"""Making a move, and what may be made. A quest is changed in place."""

from collections.abc import Iterator

from journals.rules import table, years
from journals.rules.play import Offer, Play, refusal
from journals.rules.state import CARDS_IN_A_YEAR, Checkpoint, Quest
from journals.rules.steps import action
from play.rules.moves import LegalMove, Move

_ORIGINS = ("your birth", "your sibling", "your mentor", "the omen at your cradle")


def offers(quest: Quest) -> Iterator[Offer]:
    if not quest.safety.paused:
        yield from years.offers(quest)
    yield from table.offers(quest)


def legal_moves(quest: Quest) -> list[LegalMove]:
    """The first of them moves the quest on."""
    return [
        LegalMove(
            type=offer.example.type,
            group=offer.group,
            label=offer.label,
            choices={name: allowed for name, allowed in offer.choices.items() if allowed},
            example=offer.example,
            leave_out=[name for name, allowed in offer.choices.items() if not allowed],
            hints=offer.hints,
        )
        for offer in offers(quest)
    ]


def apply(play: Play, move: Move) -> None:
    quest = play.quest
    offer = next((offer for offer in offers(quest) if offer.example.type == move.type), None)
    if offer is None:
        if move.type == "take_back" and not quest.safety.paused:
            detail = "There is nothing to take back. A turned card, a toss and a final sentence all stand."
            raise refusal("nothing_to_take_back", detail, "journal")
        if limit := table.limit_met(quest, move):
            raise refusal("not_now", limit, "safety")
        raise refusal("not_now", f"{move.type} is not open now. {prompt(quest)}", "years")
    move = offer.checked(move)
    if offer.undo:
        quest.checkpoints.append(Checkpoint(choice=offer.undo, standing=quest.now.copied()))
    offer.make(play, move)
    if not play.events:
        play.tell(move.type, f"{offer.label}.")
    years.settle(play)


def waiting_on(quest: Quest) -> list[int]:
    return [] if quest.now.closed or quest.safety.paused else [0]


def prompt(quest: Quest) -> str:
    """It goes to the inbox, and so holds none of the player's words."""
    if quest.safety.paused:
        return "The quest is paused."
    year, place = divmod(len(quest.turned), CARDS_IN_A_YEAR)
    match years.due(quest):
        case "origin":
            return f"Turn the card of {_ORIGINS[len(quest.origins)]}."
        case "card":
            return f"Turn card {place + 1} of year {year + 1}."
        case "step":
            return f"{action(quest.now.steps[0])}."
        case "chanson":
            return f"Write the Chanson of year {quest.now.chansons + 1}."
        case other:
            return {
                "knight": "Name your knight, with three Passions and three Bindings.",
                "deed": "Write the Deed.",
                "toss": "Tell how the Grail comes within reach.",
                "sentence": "Write the final sentence.",
                "nothing": "The tale is told.",
            }[other]
