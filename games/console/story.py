"""The latest of the log, for the table's page. Its cost does not grow with the log."""

from dataclasses import dataclass
from itertools import groupby

from games.console.scene import Scene
from games.rules.state import Table
from play.reading import LogEvent, Recorded, between, tell
from play.rules.events import Channel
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
    span = position.last_event - EVENTS_SEARCHED, position.last_event + 1

    def line(recorded: Recorded) -> Line:
        event = tell(recorded, position.seat)
        seat = None if event.seat is None else scene.view.seats[event.seat]
        return Line(event, seat.name if seat else "", bool(seat and seat.stand_in))

    def latest(most: int, *channels: Channel) -> list[Line]:
        found = between(
            position.log_id, *span, most, channels=channels, but_for="words_edited", newest_first=True
        )
        return [line(recorded) for recorded in reversed(found)]

    story, talk = latest(STORY_SHOWN, "story", "play"), latest(TALK_SHOWN, "talk")
    undone = {one.event.facts["version"] for one in story if one.event.type == "move_taken_back"}
    for one in story:
        one.undone = one.event.version in undone
    recap = sorted(story + talk, key=lambda line: int(line.event.id))[-MOST_RECAPPED:]
    runs = groupby(story[:-MOST_RECAPPED], lambda line: line.event.channel == "play")
    passages = [Passage(list(run), is_play) for is_play, run in runs]
    for passage in passages:
        passage.folded &= len(passage.lines) >= FEWEST_FOLDED
    return Lately([*passages, Passage(story[-MOST_RECAPPED:], False)], talk, recap)
