"""What the table does for a seat that it does not wait for: one that is skipped, vacant or passing."""

from collections.abc import Callable, Iterator
from typing import Literal

from games.rules import phrases
from games.rules.legality import default_offer, waiting_on
from games.rules.offers import BLANK, GameMove, Offer, during
from games.rules.play import Play
from games.rules.resolution.record import Resolution
from games.rules.session.rounds import Pass
from games.rules.state import Frame, StandingPass, Table
from games.rules.turns.record import TurnRecord
from games.rules.turns.votes import Vote
from tarot.meanings import meaning

_MOST_SKIPPED_MOVES = 40
_UNTIL = {"resolution": "This Resolution is over.", "further_notice": "I say otherwise."}


class SetStandingPass(GameMove):
    """Pass without being asked, wherever you may pass and the action is not your own.

    One until further notice still asks you while you are Gamemaster.
    """

    type: Literal["set_standing_pass"] = "set_standing_pass"
    rule = "table"
    group = "table"
    until: StandingPass


class EndStandingPass(GameMove):
    """Be asked again whenever it is your play."""

    type: Literal["end_standing_pass"] = "end_standing_pass"
    rule = "table"
    group = "table"


def move_for(play: Play, seat: int, offer: Offer, move: GameMove) -> None:
    offer.make(Play(play.table, seat, play.rng, play.events), move)


def do_least(play: Play, seat: int) -> None:
    """Silence is never consent."""
    offer = default_offer(play.table, seat)
    move_for(play, seat, offer, Vote(agree=False) if offer.move is Vote else _worded(play.table, seat, offer))


def _worded(table: Table, seat: int, offer: Offer) -> GameMove:
    """The story needs words, and these invent as little as they can."""
    fields, action = offer.sample().model_dump(), table.find(Resolution)
    stock = {"scene": phrases.UNTOLD_SCENE.format(name=table.name(seat))}
    if card := fields.get("card"):
        sense = meaning(card)
        stock["interpretation"] = phrases.UNTOLD_CARD.format(meaning=sense[0].lower() + sense[1:])
    if action and action.outcome:
        stock["narration"] = phrases.ENDINGS[action.outcome].format(name=table.name(action.actor))
    for concession in fields.get("concessions", ()):
        concession["name"] = phrases.UNTOLD_SETBACK
    return offer.move(**fields | {key: text for key, text in stock.items() if fields.get(key) == BLANK})


def settle(play: Play) -> None:
    """Makes whatever follows by itself, until the table waits for a person or for the server."""
    table = play.table
    for _ in range(10_000):
        top = table.top
        if top.waits_for_server:
            return
        if not (awaited := top.waiting_on(table)):
            top.proceed(play)
        elif table.safety.paused or not table.order or not any(_answers(play, seat) for seat in awaited):
            return
    raise RuntimeError("The table does not come to rest.")


def _answers(play: Play, number: int) -> bool:
    table = play.table
    seat = table.seats[number]
    if seat.vacant:
        do_least(play, number)
        return True
    if seat.standing_pass and _lets_pass(table, number):
        for offer in table.top.offers(table, number):
            if offer.move is Pass:
                move_for(play, number, offer, Pass())
                return True
    return False


def _lets_pass(table: Table, seat: int) -> bool:
    action, until = table.find(Resolution), table.seats[seat].standing_pass
    if action is None:
        turn = table.find(TurnRecord)
        return until == "further_notice" and not (turn and seat in (turn.actor, turn.gamemaster(table)))
    return seat not in action.parties and (until == "resolution" or seat != action.gamemaster)


def end_passes_with_resolution(table: Table) -> None:
    for seat in table.seats:
        if seat.standing_pass == "resolution" and not table.find(Resolution):
            seat.standing_pass = None


def skip(play: Play, seat: int, answer: Callable[[Play, int], None] = do_least) -> None:
    """Does the least for a seat, until the table waits for someone else."""
    for _ in range(_MOST_SKIPPED_MOVES):
        if not play.table.order or seat not in waiting_on(play.table):
            return
        answer(play, seat)
        settle(play)


def _stand(play: Play, move: SetStandingPass) -> None:
    play.mover.standing_pass = move.until
    until = "for the rest of this Resolution" if move.until == "resolution" else "until further notice"
    play.announce("standing_pass_set", f"{play.name} passes {until}.", until=move.until).channel = "talk"


def _end(play: Play, move: EndStandingPass) -> None:
    play.mover.standing_pass = None
    play.announce("standing_pass_ended", f"{play.name} is to be asked again.").channel = "talk"


def _standing(*choices: str) -> Offer:
    hints = {"until": {choice: _UNTIL[choice] for choice in choices}}
    return Offer(
        SetStandingPass,
        "Pass without being asked",
        _stand,
        {"until": choices},
        hints=lambda: hints,
        lasting=True,
    )


_IN_RESOLUTION, _OUTSIDE = _standing("resolution", "further_notice"), _standing("further_notice")
_END = Offer(EndStandingPass, "End your standing pass", _end)


@during(Frame)
def standing_passes(table: Table, seat: int) -> Iterator[Offer]:
    if table.seats[seat].standing_pass:
        yield _END
    elif table.order:
        yield _IN_RESOLUTION if table.find(Resolution) else _OUTSIDE
