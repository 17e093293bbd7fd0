"""The moves that stand outside the story: taking back, giving up, and the safety tools."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from journals.rules import moves
from journals.rules.play import BLANK, Offer, Play, Section
from journals.rules.state import JournalSafety, Quest, Reflection
from journals.rules.years import due
from play.rules.events import Event
from play.rules.moves import Move
from play.rules.safety import BOUNDARIES_FULL, LIMITS, MOST_BOUNDARIES, SIGNALS, Safety, stars_and_wishes

MOST_REFLECTIONS = 50


def offers(quest: Quest) -> Iterator[Offer]:
    now = due(quest)
    if now == "nothing":
        return
    if quest.safety.paused:
        yield _tool(moves.ResumeQuest(), "Take up the quest again", lambda safety, _: safety.resume())
    else:
        if quest.checkpoints:
            yield _offer(
                moves.TakeBackChoice(), f"Take back {quest.checkpoints[-1].choice}", _take_back, "journal"
            )
        if quest.safety.card and quest.before_card and now in ("step", "deed"):
            yield _offer(moves.SetCardAside(), "Set this card aside", _set_aside, "safety")
        yield _tool(moves.PauseQuest(), "Pause the quest", lambda safety, _: safety.pause("You pause."))
    yield from _safety_tools(quest)
    if quest.knight and not quest.now.ending and not quest.safety.paused:
        yield _offer(
            moves.AbandonQuest(), "Abandon the quest", _abandon, "endings", undo="abandoning the quest"
        )


def _safety_tools(quest: Quest) -> Iterator[Offer]:
    card = _tool(moves.PlayOwnSafetyCard(signal="o"), "Play an X, N or O card", Safety.play_card)
    card.choices, card.hints = {"signal": ["x", "n", "o"]}, {"signal": SIGNALS}
    yield card
    if quest.safety.card:
        label = f"Put the {quest.safety.card.upper()} card away"
        yield _tool(moves.ClearOwnSafetyCard(), label, lambda safety, _: safety.clear_card())
    topics = [boundary.topic for boundary in quest.safety.boundaries]
    if len(topics) < MOST_BOUNDARIES:
        setting = _tool(
            moves.SetOwnBoundary(kind="line", topic=BLANK),
            "Add a line or a veil",
            lambda safety, move: safety.set_boundary(move, "chalice/safety"),
        )
        setting.choices, setting.hints = {"kind": list(LIMITS)}, {"kind": LIMITS}
        yield setting
    if topics:
        lifting = _tool(moves.LiftOwnBoundary(topic=topics[0]), "Lift a line or a veil", Safety.lift_boundary)
        lifting.choices = {"topic": topics}
        yield lifting
    if len(quest.reflections) < MOST_REFLECTIONS:
        yield _offer(moves.NoteStarsAndWishes(star=BLANK), "Note a star and a wish", _reflect, "safety")


def limit_met(quest: Quest, move: Move) -> str | None:
    """For a refusal: the count that keeps this move off the offers, if one does."""
    if move.type == "set_boundary" and len(quest.safety.boundaries) >= MOST_BOUNDARIES:
        return BOUNDARIES_FULL
    if move.type == "share_stars_and_wishes" and len(quest.reflections) >= MOST_REFLECTIONS:
        return f"This journal has {MOST_REFLECTIONS} stars and wishes, which is the limit."
    return None


def _offer(
    example: Move, label: str, make: Callable[[Play, Any], None], section: Section, undo: str = ""
) -> Offer:
    return Offer(example, label, make, section, group="table", undo=undo)


def _tool(example: Move, label: str, use: Callable[[Safety, Any], Event]) -> Offer:
    def make(play: Play, move: Move) -> None:
        safety = msgspec.convert(play.quest.safety.model_dump(), Safety)
        play.events.append(use(safety, move))
        play.quest.safety = JournalSafety.model_validate(msgspec.to_builtins(safety))

    return _offer(example, label, make, "safety")


def _reflect(play: Play, move: moves.NoteStarsAndWishes) -> None:
    play.quest.reflections.append(Reflection(star=move.star, wish=move.wish or None))
    play.events += stars_and_wishes(move, 0, "the player")


def _take_back(play: Play, _: Move) -> None:
    checkpoint = play.quest.checkpoints.pop()
    play.quest.now = checkpoint.standing
    play.tell("taken_back", f"You take back {checkpoint.choice}.")


def _set_aside(play: Play, _: Move) -> None:
    quest = play.quest
    assert quest.before_card
    card = quest.turned.pop().card
    quest.set_aside.append(card)
    quest.now, quest.before_card, quest.checkpoints = quest.before_card, None, []
    quest.safety = quest.safety.model_copy(update={"card": None, "about": ""})
    play.tell("card_set_aside", f"{card.label} is set aside.", "", card, channel="talk")


def _abandon(play: Play, _: Move) -> None:
    play.end("abandoned", play.pack.endings.abandoned)
