"""The site, and what an app may register with it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TypeVar

from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path, re_path, reverse
from django.utils.cache import add_never_cache_headers

from accounts.models import User
from doors import calls
from doors.problems import Missing, Problem

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Visit(HttpRequest):
    """A request from someone who is signed in."""

    user: User


View = TypeVar("View", bound=Callable[..., HttpResponseBase])
Panel = Callable[[Visit], str]


@dataclass(frozen=True, order=True)
class Link:
    order: int
    label: str
    page: str

    @cached_property
    def address(self) -> str:
        return self.page if self.page.startswith("/") else reverse(f"console:{self.page}")


class Console(AdminSite):
    site_title = site_header = "Trionfi"

    def __init__(self) -> None:
        super().__init__("console")
        self.links: list[Link] = []
        self.account_links: list[Link] = []
        self.panels: list[tuple[int, Panel]] = []
        self._pages: list[URLPattern] = []

    def page(self, route: str, name: str, *, public: bool = False) -> Callable[[View], View]:
        def register(view: View) -> View:
            self._pages.append(path(route, self.guard(view, public=public), name=name))
            return view

        return register

    def link(self, label: str, page: str, *, order: int, account: bool = False) -> None:
        """`page` is a page's name, or a path. An `account` link goes in the menu under the user's name."""
        links = self.account_links if account else self.links
        links.append(Link(order, label, page))
        links.sort()

    def panel(self, *, order: int) -> Callable[[Panel], Panel]:
        """A panel gives one `<section class="panel">`, headed by an `<h2>`."""

        def register(panel: Panel) -> Panel:
            self.panels.append((order, panel))
            self.panels.sort(key=lambda entry: entry[0])
            return panel

        return register

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active

    def guard(
        self, view: Callable[..., HttpResponseBase], *, public: bool = False
    ) -> Callable[..., HttpResponseBase]:
        """What every page goes through. It also serves a page whose address is outside /console/."""

        @wraps(view)
        def guarded(request: HttpRequest, **from_path: object) -> HttpResponseBase:
            response: HttpResponseBase
            try:
                if "\x00" in request.path:
                    raise Missing("page")
                if public:
                    response = view(request, **from_path)
                elif self.has_permission(request):
                    calls.REQUESTS.spend(str(request.user.pk))
                    response = view(request, **from_path)
                else:
                    response = redirect_to_login(request.get_full_path())
            except Problem as problem:
                response = render(
                    request, "console/problem.html", {"problem": problem}, status=problem.status
                )
            response.setdefault("Content-Security-Policy", POLICY)
            if not response.has_header("Cache-Control"):
                add_never_cache_headers(response)
            return response

        return guarded

    def get_urls(self) -> list[URLPattern | URLResolver]:
        fixed_routes_first = sorted(self._pages, key=lambda page: len(page.pattern.converters))
        return [*fixed_routes_first, re_path(r"^.*/$", self.guard(_no_such_page))]


def _no_such_page(request: HttpRequest) -> HttpResponseBase:
    raise Missing("page")


console = Console()
