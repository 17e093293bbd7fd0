"""What the chronicle's pages share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from pydantic import BaseModel

from doors.problems import Stale
from games.chronicle.access import Member
from games.console.frame import add_tab, frame
from play.console.forms import ShapeForm
from play.console.site import Visit

add_tab("Chronicle", "chronicle", order=20)
add_tab("Notebook", "known", order=30)

Body = TypeVar("Body", bound=BaseModel)


def address(member: Member, page: str, *more: object) -> str:
    return reverse(f"console:{page}", args=[member.campaign.pk, *more])


def show(request: Visit, member: Member, template: str, status: int = 200, **context: object) -> HttpResponse:
    """`base` is the chronicle's address: a page of lines appends to it, which is cheaper than `{% url %}`."""
    shared = {"base": address(member, "chronicle"), "plays": member.seat is not None}
    return render(
        request,
        f"chronicle/{template}.html",
        frame(request, member.campaign) | shared | context,
        status=status,
    )


def cursor(request: Visit) -> str | None:
    return request.GET.get("after") or None


class EditForm(ShapeForm[Body]):
    """It carries the version that its writer saw. After a stale edit it keeps what was typed, and takes on
    the present version: the page shows that version's text, so saving again replaces it knowingly.
    """

    def __init__(
        self, shape: type[Body], request: Visit, present: int, field: str = "version", **options: Any
    ) -> None:
        super().__init__(shape, request, without=(field, *options.pop("without", ())), **options)
        self.present = self.seen = present
        if self.is_posted:
            posted = request.POST.get(":version", "")
            self.seen = int(posted) if posted.isascii() and posted.isdecimal() and len(posted) < 10 else -1
            self.values[field] = self.seen

    @property
    def is_stale(self) -> bool:
        return isinstance(self.problem, Stale)

    def submit(self, write: Callable[[Body], object], *, once: bool = True) -> HttpResponseRedirect | None:
        done = super().submit(write, once=once)
        if done:
            messages.success(self.request, "Saved.")
        if self.is_stale:
            self.seen = self.present
        return done
