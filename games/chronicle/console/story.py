"""Reading the chronicle."""

from django.http import HttpResponse
from django.shortcuts import redirect
from pydantic import ValidationError

from doors.problems import Malformed, Missing
from doors.shapes import OptionalLine, Shape
from games.chronicle import lines, search, story
from games.chronicle.access import member
from games.chronicle.console.frame import address, cursor, show
from games.chronicle.terms import terms
from play.console.site import Visit, console
from play.exports.console import panel

SESSIONS_SHOWN = 12
SCENES_SHOWN = 30
LINES_SHOWN = 20


class Search(Shape):
    q: OptionalLine


@console.page("campaigns/<campaign_id>/chronicle/", "chronicle")
def front(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    sessions = story.sessions(reader, cursor(request), SESSIONS_SHOWN)
    return show(request, reader, "front", part="story", sessions=sessions, recap=story.previously(reader))


@console.page("campaigns/<campaign_id>/chronicle/sessions/<int:number>/", "session")
def session(request: Visit, campaign_id: str, number: int) -> HttpResponse:
    reader = member(request.user, campaign_id)
    latest = story.sessions(reader, None, 1).results
    last = latest[0].number if latest else 0
    if number > last:
        raise Missing("session")
    scenes = story.scenes(reader, number, cursor(request), SCENES_SHOWN)
    recap = story.previously(reader, number)
    return show(
        request, reader, "session", part="story", number=number, last=last, scenes=scenes, recap=recap
    )


@console.page("campaigns/<campaign_id>/chronicle/scenes/", "first_scene")
def first_scene(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    first = story.scenes(reader, 1, None, 1).results
    return redirect(address(reader, "scene", first[0].id) if first else address(reader, "chronicle"))


@console.page("campaigns/<campaign_id>/chronicle/scenes/<event_id>/", "scene")
def scene(request: Visit, campaign_id: str, event_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    told = story.scene(reader, event_id, cursor(request))
    return show(request, reader, "scene", part="story", scene=told, continued=bool(cursor(request)))


@console.page("campaigns/<campaign_id>/chronicle/events/<event_id>/", "event")
def event(request: Visit, campaign_id: str, event_id: str) -> HttpResponse:
    """Leads to an event in its scene."""
    reader = member(request.user, campaign_id)
    line = lines.one(reader, event_id)
    if line.channel == "talk":
        return redirect(f"{address(reader, 'talk')}?after={int(line.id) + 1}#event-{line.id}")
    scene_id, after = story.place_of(reader, line.id)
    return redirect(
        f"{address(reader, 'scene', scene_id)}{f'?after={after}' if after else ''}#event-{line.id}"
    )


@console.page("campaigns/<campaign_id>/chronicle/talk/", "talk")
def talk(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    return show(request, reader, "talk", part="talk", said=story.talk(reader, cursor(request), LINES_SHOWN))


@console.page("campaigns/<campaign_id>/chronicle/search/", "search")
def find(request: Visit, campaign_id: str) -> HttpResponse:
    reader, typed = member(request.user, campaign_id), request.GET.get("q", "")
    try:
        found = search.search(reader, Search(q=typed).q, cursor(request), LINES_SHOWN)
    except (ValidationError, Malformed) as invalid:
        problem = invalid if isinstance(invalid, Malformed) else Malformed.of(invalid)
        complaint = problem.errors[0].message if problem.errors else problem.detail
        return show(request, reader, "search", 400, part="search", query=typed, complaint=complaint)
    return show(request, reader, "search", part="search", query=typed, found=found, wanted=terms(typed))


@console.page("campaigns/<campaign_id>/chronicle/book/", "campaign_book")
def book(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    return show(request, reader, "book", part="book", exports=panel(request, campaign_id))
