"""Where an event belongs: on which shelves of the index, and whether it starts a session or a scene."""

from typing import Literal, get_args

from doors.shapes import LINE_LENGTH
from games.chronicle.models import Marker
from games.chronicle.terms import terms
from play.models import Entry
from play.rules.events import Event
from tarot.cards import Card

SceneKind = Literal["scene", "flashback", "newsreel", "introductions", "interlude"]
SCENE_KINDS = get_args(SceneKind)
SESSION, BREAK = "session", "break"

STORY, TALK, RECAP = "@story", "@talk", "@recap"

FRAMED, EDITED, TAKEN_BACK, HANDED_OVER = (
    "scene_framed",
    "words_edited",
    "move_taken_back",
    "seat_handed_over",
)
_ENDS_A_TURN = {"turn_ended", "session_ended"}
_STRUCTURE = {"session_started", "turn_started", "scene_ended", "newsreel_started", *_ENDS_A_TURN}
_INTRODUCTIONS = {"character_introduced", "group_introduced"}
_NUMBERS_WORTH_TELLING = {"resolution_won", "resolution_cut_short", "resolution_cancelled", "stretch_failed"}
_OUTCOMES = {FRAMED, "narrated", "action_ruled", "pattern_walked"}


def trump_shelf(card: str) -> str:
    return f"@{card}"


def is_story(entry: Entry) -> bool:
    told = entry.channel == "story" or entry.type in _NUMBERS_WORTH_TELLING or entry.character is not None
    return told and entry.channel != "talk" and entry.type not in _STRUCTURE


def opens_headline(entry: Entry | Event) -> bool:
    return entry.facts.get("to") == "headline" and count_in(entry, "place") == 0


def count_in(entry: Entry | Event, fact: str) -> int | None:
    """An imported log may hold anything in its facts."""
    value = entry.facts.get(fact)
    return value if type(value) is int and 0 <= value < 10**9 else None


def title_of(entry: Entry) -> str:
    return str(entry.facts.get("title") or "A scene")[:LINE_LENGTH] if entry.type == FRAMED else ""


def trumps_played(entry: Entry) -> set[str]:
    return {card for card in entry.cards if Card(card).is_trump} if entry.channel == "story" else set()


def words_of(entry: Entry) -> set[str]:
    """What a search finds it by. An event's secret is never read here."""
    if entry.channel == "talk":
        return terms(entry.words or entry.text)
    return terms(entry.text, entry.words) if is_story(entry) else set()


def shelves_of(entry: Entry) -> set[str]:
    if entry.channel == "talk":
        return {TALK}
    if not is_story(entry):
        return set()
    shelves = {STORY, *map(trump_shelf, trumps_played(entry))}
    changes_a_sheet = entry.character is not None and entry.type != "character_seated"
    if entry.type in _OUTCOMES or changes_a_sheet or opens_headline(entry):
        shelves.add(RECAP)
    return shelves


def marker_at(entry: Entry, last: Marker | None) -> Marker | None:
    """Each marker carries the session and the turn forward, so the last one is all that needs remembering."""
    session, turn = (last.session, last.turn) if last else (0, "")

    def marker(kind: str, title: str = "") -> Marker:
        return Marker(
            campaign_id=entry.log_id,
            number=entry.number,
            kind=kind,
            session=session,
            turn=turn,
            title=title,
            at=entry.at,
        )

    if entry.type == "session_started":
        session, turn = session + 1, ""
        return marker(SESSION)
    if entry.type in _STRUCTURE:
        turn = entry.text if entry.type == "turn_started" else turn if entry.type == "scene_ended" else ""
        return marker(BREAK)
    if entry.type == FRAMED:
        return marker("flashback" if entry.facts.get("flashback") else "scene", title_of(entry))
    if not is_story(entry):
        return None
    kind, title = _unframed(entry, session, turn)
    is_open = last is not None and last.kind in SCENE_KINDS
    return None if last and is_open and kind in ("interlude", last.kind) else marker(kind, title)


def _unframed(entry: Entry, session: int, turn: str) -> tuple[SceneKind, str]:
    if entry.facts.get("to") == "headline":
        return "newsreel", "The Newsreel"
    if entry.type in _INTRODUCTIONS:
        return "introductions", "Introductions"
    if turn:
        return "interlude", turn.rpartition(", with the player of ")[0] or "Meanwhile"
    return "interlude", "Between scenes" if session else "The cast gathers"
