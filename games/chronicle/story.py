"""Sessions, their scenes, and the Resolutions and Headlines within a scene."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, cast

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce

from doors.pages import Page, page
from doors.problems import Missing
from games.chronicle import index, lines, outline
from games.chronicle.access import Member
from games.chronicle.lines import StoryLine
from games.chronicle.models import Marker
from games.chronicle.outline import SceneKind
from play.reading import event_number

LINES_TO_A_PAGE = 50
LINES_IN_A_RECAP = 20

PassageKind = Literal["roleplay", "headline", "exposition", "resolution"]
_OPENS: dict[str, PassageKind] = {
    "action_declared": "resolution",
    "resolution_called": "resolution",
    "exposition_called": "exposition",
}
_CLOSES_A_RESOLUTION = {"narrated", "action_ruled", "action_withdrawn", "resolution_cancelled"}


@dataclass(slots=True)
class PlayedSession:
    number: int
    began: datetime


@dataclass(slots=True)
class SceneHeading:
    id: str
    """The id of its first event, which never changes."""
    kind: SceneKind
    """An `interlude` is whatever was played outside a scene that somebody set."""
    title: str
    session: int
    """0 before the first session."""
    turn: str
    """Whose turn it was, and who was Gamemaster."""
    began: datetime


@dataclass(slots=True)
class Passage:
    kind: PassageKind
    lines: list[StoryLine]


@dataclass(slots=True)
class ToldScene:
    heading: SceneHeading
    passages: list[Passage]
    cursor: str | None
    """If the scene goes on, pass it as `after` for more."""
    previous: SceneHeading | None
    next: SceneHeading | None


@dataclass(slots=True)
class RecalledScene:
    heading: SceneHeading
    lines: list[StoryLine]


@dataclass(slots=True)
class Previously:
    session: int
    """The session that it sums up; 0 if none has begun."""
    scenes: list[RecalledScene]
    is_whole: bool
    """False if the session's start was left out, to keep it short."""


def heading_of(marker: Marker) -> SceneHeading:
    kind = cast(SceneKind, marker.kind)
    return SceneHeading(str(marker.number), kind, marker.title, marker.session, marker.turn, marker.at)


def _scenes(member: Member) -> QuerySet[Marker]:
    return (
        index.markers(member.campaign).exclude(kind__in=(outline.SESSION, outline.BREAK)).order_by("number")
    )


def _after(cursor: str | None) -> int | None:
    return None if cursor is None else event_number(cursor)


def sessions(member: Member, after: str | None, limit: int) -> Page[PlayedSession]:
    begun = index.markers(member.campaign).filter(kind=outline.SESSION)
    return page(
        begun, lambda marker: PlayedSession(marker.session, marker.at), _after(after), limit, "-number"
    )


def scenes(member: Member, session: int | None, after: str | None, limit: int) -> Page[SceneHeading]:
    found = _scenes(member) if session is None else _scenes(member).filter(session=session)
    return page(found, heading_of, _after(after), limit, "number")


def scene_around(member: Member, event_id: str) -> tuple[SceneHeading, SceneHeading | None]:
    """The scene that holds an event, and the one before."""
    number = event_number(event_id)
    found = [heading_of(marker) for marker in _scenes(member).filter(number__lte=number).reverse()[:2]]
    if not found or number > member.campaign.log.last_event:
        raise Missing("scene")
    return found[0], found[1] if found[1:] else None


def scene(member: Member, event_id: str, after: str | None = None) -> ToldScene:
    heading, previous = scene_around(member, event_id)
    following = _scenes(member).filter(number__gt=int(heading.id)).first()
    within = index.shelf(member.campaign, outline.STORY).filter(number__gte=int(heading.id))
    if following:
        within = within.filter(number__lt=following.number)
    told = lines.page_of(member, within, after, LINES_TO_A_PAGE, "number")
    return ToldScene(
        heading,
        list(passages(told.results)),
        told.cursor,
        previous,
        heading_of(following) if following else None,
    )


def place_of(member: Member, event_id: str) -> tuple[str, str | None]:
    """The scene to open in order to show an event, and the `after` to open it with."""
    heading, _ = scene_around(member, event_id)
    story = index.shelf(member.campaign, outline.STORY)
    is_far = story.filter(number__range=(int(heading.id), int(event_id)))[LINES_TO_A_PAGE:].exists()
    return heading.id, str(int(event_id) - 1) if is_far else None


def passages(told: Iterable[StoryLine]) -> Iterator[Passage]:
    passage = Passage("roleplay", [])
    for line in told:
        kind = _opened_by(line, passage)
        if kind and passage.lines:
            yield passage
        if kind:
            passage = Passage(kind, [])
        passage.lines.append(line)
    if passage.lines:
        yield passage


def _opened_by(line: StoryLine, passage: Passage) -> PassageKind | None:
    if line.opens_headline:
        return "headline"
    if passage.kind == "resolution" and passage.lines[-1].type not in _CLOSES_A_RESOLUTION:
        return None
    if line.type in _OPENS:
        return _OPENS[line.type]
    goes_on = passage.kind == "roleplay" or (passage.kind != "resolution" and line.type == "card_played")
    return None if goes_on else "roleplay"


def previously(member: Member, session: int | None = None) -> Previously:
    """Headlines, settings, outcomes and changes to sheets. During a session, it tells of the one before."""
    markers = index.markers(member.campaign).order_by("number")
    starts = markers.filter(kind=outline.SESSION)
    if session is None:
        latest = starts.last()
        session = latest.session if latest else 0
        if member.table.order and session > 1:
            session -= 1
    bounds = list(starts.filter(session__in=(session, session + 1)).values_list("number", flat=True))
    if session == 0 or not bounds:
        return Previously(0, [], True)
    within = index.shelf(member.campaign, outline.RECAP).filter(number__gt=bounds[0])
    recap = lines.page_of(
        member, within.filter(number__lt=bounds[1]) if bounds[1:] else within, None, LINES_IN_A_RECAP
    )
    return Previously(session, _by_scene(member, recap.results[::-1]), recap.cursor is None)


def _by_scene(member: Member, told: Sequence[StoryLine]) -> list[RecalledScene]:
    if not told:
        return []
    start = _scenes(member).filter(number__lte=int(told[0].id)).reverse().values("number")[:1]
    markers = _scenes(member).filter(number__gte=Coalesce(Subquery(start), 0), number__lte=int(told[-1].id))
    recalled, waiting = [], list(told)
    for marker in markers.reverse():
        if own := [line for line in waiting if int(line.id) >= marker.number]:
            recalled.append(RecalledScene(heading_of(marker), own))
            del waiting[-len(own) :]
    return recalled[::-1]


def talk(member: Member, after: str | None, limit: int) -> Page[StoryLine]:
    return lines.page_of(member, index.shelf(member.campaign, outline.TALK), after, limit)
