"""One line of the chronicle, and all that can be done with it."""

from django.http import HttpResponse

from doors.shapes import Id, Prose, Shape
from games.chronicle import editing, known, lines, outline, story
from games.chronicle.access import Member, member
from games.chronicle.console.frame import EditForm, address, show
from games.chronicle.editing import Rewording
from games.chronicle.known import KnownFacts
from games.chronicle.lines import StoryLine
from games.console.frame import table_address
from play.console.forms import ShapeForm
from play.console.site import Visit, console


class NewWords(Rewording):
    """Only a scene's setting may be left empty."""

    words: Prose


class Link(Shape):
    entry: Id


@console.page("campaigns/<campaign_id>/chronicle/lines/<event_id>/", "moment")
def moment(request: Visit, campaign_id: str, event_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    line = lines.one(reader, event_id)
    from_table = "table" in request.GET
    back = table_address(campaign_id) if from_table else address(reader, "event", line.id)
    entries = dict(known.listed(reader).order_by("name").values_list("pk", "name"))
    linked = list(known.listed(reader).filter(mentions__number=int(line.id)).order_by("name"))

    edit = _edit_form(request, reader, line)
    add = ShapeForm(KnownFacts, request, name="known")
    link = ShapeForm(Link, request, name="link", choices={"entry": list(entries)}, hints={"entry": entries})

    def reword(body: Rewording) -> str:
        editing.reword(reader, line.id, body)
        return back

    done = (
        edit.submit(reword)
        or add.submit(lambda facts: known.add(reader, facts, [line.id]))
        or link.submit(lambda body: known.link(reader, body.entry, line.id))
    )
    return done or show(
        request,
        reader,
        "moment",
        max(edit.status, add.status, link.status),
        line=line,
        back=back,
        from_table=from_table,
        edit=edit,
        add=add,
        link=link if len(entries) > len(linked) else None,
        linked=linked,
        trumps=[card for card in line.cards if card.is_trump],
        earlier=editing.earlier(reader, line),
    )


def _edit_form(request: Visit, reader: Member, line: StoryLine) -> EditForm[Rewording]:
    title = story.scene_around(reader, line.id)[0].title if line.type == outline.FRAMED else None
    return EditForm(
        Rewording if title else NewWords,
        request,
        line.revision,
        "revision",
        name="edit",
        initial={"title": title, "words": line.words},
        without=() if title else ("title",),
        labels={"words": "Your words"},
    )
