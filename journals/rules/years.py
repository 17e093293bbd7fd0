"""The course of a quest: creation, years of Deeds and Chansons, and an ending."""

from collections.abc import Iterator
from typing import Literal

from journals.rules import drawing, moves, prompts
from journals.rules.pack import Passage
from journals.rules.play import BLANK, Offer, Play
from journals.rules.state import CARDS_IN_A_YEAR, CUPS_TO_THE_GRAIL, KINGS, ORIGIN_CARDS, Quest
from play.rules.moves import Move

Phase = Literal["creation", "deed", "chanson", "epilogue", "ended"]
Due = Literal["origin", "knight", "card", "step", "deed", "chanson", "toss", "sentence", "nothing"]

PHASES: dict[Due, Phase] = {
    "origin": "creation",
    "knight": "creation",
    "card": "deed",
    "step": "deed",
    "deed": "deed",
    "chanson": "chanson",
    "toss": "epilogue",
    "sentence": "epilogue",
    "nothing": "ended",
}


def due(quest: Quest) -> Due:
    now = quest.now
    if not quest.knight:
        return "origin" if len(quest.origins) < ORIGIN_CARDS else "knight"
    if now.closed:
        return "nothing"
    if now.ending and now.ending.cause == "abandoned":
        return "sentence"
    if now.deeds < len(quest.turned):
        return "step" if now.steps else "deed"
    unsung = now.deeds - now.chansons * CARDS_IN_A_YEAR
    if unsung >= CARDS_IN_A_YEAR or (unsung > 0 and (now.ending or not quest.undrawn())):
        return "chanson"
    if now.ending:
        return "sentence"
    return "toss" if len(quest.cups() or ()) >= CUPS_TO_THE_GRAIL else "card"


def entries_due(quest: Quest) -> dict[str, str]:
    """The entries that are being written now, by the field of the move that takes each."""
    match due(quest):
        case "knight":
            return {"prologue": "prologue"}
        case "step" | "deed":
            return {"text": f"deed-{len(quest.turned)}"}
        case "chanson":
            return {"text": f"chanson-{quest.now.chansons + 1}"}
        case "toss":
            return {"text": "grail"}
        case "sentence":
            return {"ending": "ending", "sentence": "sentence"}
        case _:
            return {}


def entries_written_by(quest: Quest, move: Move) -> dict[str, str]:
    """The words of a move that came too late, each under the latest entry that it could have been for."""
    match move:
        case moves.CreateKnight():
            texts = {"prologue": move.prologue}
        case moves.WriteDeed():
            texts = {f"deed-{quest.now.deeds + (due(quest) == 'deed') or 1}": move.text}
        case moves.WriteChanson():
            texts = {f"chanson-{quest.now.chansons + (due(quest) == 'chanson') or 1}": move.text}
        case moves.TossTheAce():
            texts = {"grail": move.text}
        case moves.WriteFinalSentence():
            texts = {"ending": move.ending, "sentence": move.sentence}
        case _:
            texts = {}
    return {key: text for key, text in texts.items() if text}


def settle(play: Play) -> None:
    """Goes on until the player is needed."""
    quest = play.quest
    prompts.run(play)
    if quest.now.ending or quest.now.steps:
        return
    if len(quest.kings()) >= KINGS:
        king = quest.turned[-1]
        play.end("fourth_king", Passage(title=king.title, text=king.ending or king.text))
    elif due(quest) == "card" and not quest.undrawn():
        play.end("no_cards", play.pack.endings.no_cards)


def offers(quest: Quest) -> Iterator[Offer]:
    """An entry that was taken back comes again as the example."""
    kept = {name: quest.entries[key] for name, key in entries_due(quest).items() if key in quest.entries}
    text = kept["text"].text if "text" in kept else BLANK
    match due(quest):
        case "origin" | "card":
            yield drawing.offer(quest)
        case "knight":
            prologue = kept["prologue"].text if kept else ""
            knight = moves.CreateKnight(
                name=BLANK, passions=(BLANK,) * 3, bindings=(BLANK,) * 3, prologue=prologue
            )
            yield Offer(knight, "Ride out", _create_knight, "knights", undo="your knight")
        case "step":
            yield from prompts.offers(quest)
        case "deed":
            yield Offer(
                moves.WriteDeed(text=text), "Set down the Deed", _write_deed, "years", undo="the Deed"
            )
        case "chanson":
            chanson = moves.WriteChanson(text=text, theme=kept["text"].title if kept else "")
            yield Offer(chanson, "Close the year", _write_chanson, "years", undo="the Chanson")
        case "toss":
            sides = ["face_up", "face_down"] if quest.deck == "physical" else []
            toss = moves.TossTheAce(text=text, landed="face_up" if sides else None)
            yield Offer(toss, "Toss the Ace of Cups", _toss, "lasting-cards", {"landed": sides})
        case "sentence":
            yield Offer(moves.WriteFinalSentence(sentence=BLANK), "End the tale", _close, "endings")
    yield from _vision(quest)


def _create_knight(play: Play, move: moves.CreateKnight) -> None:
    play.add("name", move.name)
    for passion in move.passions:
        play.add("passion", passion)
    for binding in move.bindings:
        play.add("binding", binding)
    play.write("prologue", move.prologue)


def _write_deed(play: Play, move: moves.WriteDeed) -> None:
    play.quest.now.deeds += 1
    play.write(f"deed-{play.quest.now.deeds}", move.text)


def _write_chanson(play: Play, move: moves.WriteChanson) -> None:
    play.quest.now.chansons += 1
    play.write(f"chanson-{play.quest.now.chansons}", move.text, move.theme)


def _toss(play: Play, move: moves.TossTheAce) -> None:
    play.write("grail", move.text)
    play.quest.checkpoints = []
    if (move.landed or play.rng.choice(("face_up", "face_down"))) == "face_up":
        play.end("worthy", play.pack.endings.worthy)
    else:
        play.end("unworthy", play.pack.endings.unworthy)


def _close(play: Play, move: moves.WriteFinalSentence) -> None:
    play.write("ending", move.ending)
    play.write("sentence", move.sentence)
    play.quest.now.closed = True
    play.quest.checkpoints, play.quest.before_card = [], None
    play.tell("quest_ended", "The tale is told.")


def _vision(quest: Quest) -> Iterator[Offer]:
    def fulfil(play: Play, move: moves.FulfilVision) -> None:
        quest.now.vision_fulfilled = True
        play.add("binding", move.binding)

    stands = any(passion.mark == "foretold" for passion in quest.traits("passion").values())
    if stands and not quest.now.vision_fulfilled and not quest.now.ending:
        example = moves.FulfilVision(binding=BLANK)
        yield Offer(example, "The foretold day has come", fulfil, "lasting-cards", undo="the foretold day")
