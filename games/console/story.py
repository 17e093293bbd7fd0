"""The latest of the log, for the table's page. Its cost does not grow with the log."""

from dataclasses import dataclass
from itertools import groupby

from games.console.scene import Scene
from games.rules.state import Table
from play.models import Entry
from play.reading import LogEvent, Recorded, tell
from play.storage import Position

STORY_SHOWN = 50
TALK_SHOWN = 20
EVENTS_SEARCHED = 1000
MOST_RECAPPED = 3
FEWEST_FOLDED = 3


@dataclass(slots=True)
class Line:
    event: LogEvent
    speaker: str
    by_stand_in: bool
    undone: bool = False


@dataclass(slots=True)
class Passage:
    """A run of lines. One that is only cards and numbers, and is over, is folded away."""

    lines: list[Line]
    folded: bool


@dataclass(slots=True)
class Lately:
    story: list[Passage]
    talk: list[Line]
    recap: list[Line]
    """What has just happened, for a screen too narrow to show the story beside the moves."""


def lately(position: Position[Table], scene: Scene) -> Lately:
    last = position.last_event
    entries = Entry.objects.filter(log=position.log_id, number__gt=last - EVENTS_SEARCHED, number__lte=last)
    newest_first = entries.exclude(type="words_edited").order_by("-number")

    def line(entry: Entry) -> Line:
        event = tell(Recorded.of(entry), position.seat)
        seat = None if event.seat is None else scene.view.seats[event.seat]
        return Line(event, seat.name if seat else "", bool(seat and seat.stand_in))

    story = [line(entry) for entry in newest_first.exclude(channel="talk")[:STORY_SHOWN]][::-1]
    talk = [line(entry) for entry in newest_first.filter(channel="talk")[:TALK_SHOWN]][::-1]
    undone = {one.event.facts["version"] for one in story if one.event.type == "move_taken_back"}
    for one in story:
        one.undone = one.event.version in undone
    recap = sorted(story + talk, key=lambda line: int(line.event.id))[-MOST_RECAPPED:]
    runs = groupby(story[:-MOST_RECAPPED], lambda line: line.event.channel == "play")
    passages = [Passage(list(run), is_play) for is_play, run in runs]
    for passage in passages:
        passage.folded &= len(passage.lines) >= FEWEST_FOLDED
    return Lately([*passages, Passage(story[-MOST_RECAPPED:], False)], talk, recap)
