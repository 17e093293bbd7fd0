from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from doors.shapes import Id
from games.chronicle import editing, lines, search, story
from games.chronicle.access import member
from games.chronicle.editing import EarlierWording, Rewording
from games.chronicle.lines import StoryLine
from games.chronicle.search import Findings, Query
from games.chronicle.story import PlayedSession, Previously, SceneHeading, ToldScene

SessionNumber = Annotated[int | None, Field(ge=0, lt=10**9, description="A session's number.")]


@dataclass(slots=True)
class LineHistory:
    line: StoryLine
    earlier: list[EarlierWording]
    """What it said before each edit, newest first."""


@operation("GET", "/campaigns/{campaign}/sessions")
def campaign_sessions(
    user: User, campaign: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[PlayedSession]:
    """The sessions that have begun, newest first."""
    return story.sessions(member(user, campaign), after, limit)


@operation("GET", "/campaigns/{campaign}/scenes")
def campaign_scenes(
    user: User, campaign: Id, session: SessionNumber = None, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[SceneHeading]:
    """The chronicle's contents, in the order of play."""
    return story.scenes(member(user, campaign), session, after, limit)


@operation("GET", "/campaigns/{campaign}/scenes/{event}")
def campaign_scene(user: User, campaign: Id, event: Id, after: After = None) -> ToldScene:
    """A scene as a story. Name it by its id, or by the id of any event in it."""
    return story.scene(member(user, campaign), event, after)


@operation("GET", "/campaigns/{campaign}/previously")
def previously(user: User, campaign: Id, session: SessionNumber = None) -> Previously:
    """A session in brief: the latest, or during a session the one before."""
    return story.previously(member(user, campaign), session)


@operation("GET", "/campaigns/{campaign}/talk")
def campaign_talk(user: User, campaign: Id, after: After = None, limit: Limit = PAGE_SIZE) -> Page[StoryLine]:
    """What was said out of character, newest first."""
    return story.talk(member(user, campaign), after, limit)


@operation("GET", "/campaigns/{campaign}/search")
def search_campaign(
    user: User, campaign: Id, q: Query, after: After = None, limit: Limit = PAGE_SIZE
) -> Findings:
    """Find words in the story, the table talk, the lists and the setting pages."""
    return search.search(member(user, campaign), q, after, limit)


@operation("GET", "/campaigns/{campaign}/lines/{event}")
def story_line(user: User, campaign: Id, event: Id) -> LineHistory:
    """A line of the story or of table talk, with its earlier wordings."""
    reader = member(user, campaign)
    line = lines.one(reader, event)
    return LineHistory(line, editing.earlier(reader, line))


@operation("PUT", "/campaigns/{campaign}/lines/{event}", scope="play")
def edit_words(user: User, campaign: Id, event: Id, body: Rewording) -> LineHistory:
    """Reword a line that the caller wrote. An edit from an old `revision` is refused."""
    editing.reword(member(user, campaign), event, body)
    return story_line(user, campaign, event)
