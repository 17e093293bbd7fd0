"""The latest of the log, for the table's page. Its cost does not grow with the log."""

from dataclasses import dataclass

from games.console.scene import Scene
from games.rules.state import Table
from play.models import Entry
from play.reading import LogEvent, Recorded, tell
from play.storage import Position

TALK = "table_talk"
STORY_SHOWN = 40
TALK_SHOWN = 20
EVENTS_SEARCHED = 1000
MOST_RECAPPED = 4


@dataclass(slots=True)
class Line:
    event: LogEvent
    speaker: str


@dataclass(slots=True)
class Lately:
    story: list[Line]
    talk: list[Line]
    recap: list[Line]
    """What has just happened, for a screen too narrow to show the story beside the moves."""


def lately(position: Position[Table], scene: Scene) -> Lately:
    last = position.last_event
    entries = Entry.objects.filter(log=position.log_id, number__gt=last - EVENTS_SEARCHED, number__lte=last)
    newest_first = entries.order_by("-number")

    def line(entry: Entry) -> Line:
        event = tell(Recorded.of(entry), position.seat)
        return Line(event, "" if event.seat is None else scene.view.seats[event.seat].name)

    story = [line(entry) for entry in newest_first.exclude(channel="talk")[:STORY_SHOWN]][::-1]
    talk = [line(entry) for entry in newest_first.filter(channel="talk")[:TALK_SHOWN]][::-1]
    return Lately(story, talk, story[-MOST_RECAPPED:])
