"""The group's setting pages."""

from django.http import HttpResponse
from django.shortcuts import redirect

from games.chronicle import papers, setting
from games.chronicle.access import member
from games.chronicle.console.frame import EditForm, address, cursor, show
from games.chronicle.setting import PageEdit, PageText
from play.console.forms import ShapeForm
from play.console.site import Visit, console

VERSIONS_SHOWN = 10


@console.page("campaigns/<campaign_id>/notebook/pages/", "setting_pages")
def contents(request: Visit, campaign_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    form = ShapeForm(PageText, request)
    return form.submit(lambda text: address(reader, "setting_page", setting.add(reader, text).pk)) or show(
        request, reader, "pages", form.status, part="pages", form=form, pages=setting.contents(reader)
    )


@console.page("campaigns/<campaign_id>/notebook/pages/<page_id>/", "setting_page")
def read(request: Visit, campaign_id: str, page_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    return show(request, reader, "page", part="pages", page=setting.written(setting.find(reader, page_id)))


@console.page("campaigns/<campaign_id>/notebook/pages/<page_id>/edit/", "edit_setting_page")
def edit(request: Visit, campaign_id: str, page_id: str) -> HttpResponse:
    """With `?from=N`, the form starts from that version's text."""
    player = member(request.user, campaign_id)
    player.must_play()
    row = setting.find(player, page_id)
    if "delete" in request.POST:
        papers.delete(player, row)
        return redirect(address(player, "setting_pages"))
    start = setting.version(row, request.GET["from"]) if "from" in request.GET else row
    form = EditForm(PageEdit, request, row.version, initial=vars(start))
    return form.submit(
        lambda change: address(player, "setting_page", setting.edit(player, page_id, change).pk)
    ) or show(
        request,
        player,
        "page_edit",
        form.status,
        part="pages",
        form=form,
        page=row,
        may_delete=papers.may_delete(player, row),
    )


@console.page("campaigns/<campaign_id>/notebook/pages/<page_id>/versions/", "setting_page_versions")
def versions(request: Visit, campaign_id: str, page_id: str) -> HttpResponse:
    reader = member(request.user, campaign_id)
    row = setting.find(reader, page_id)
    kept = setting.versions(row, cursor(request), VERSIONS_SHOWN)
    return show(request, reader, "page_versions", part="pages", page=row, versions=kept)
