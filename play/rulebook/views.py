from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from doors.problems import Missing
from play.rulebook import books

POLICY = "default-src 'none'; style-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'"


def _page(request: HttpRequest, name: str, status: int = 200, **context: object) -> HttpResponse:
    response = render(request, f"rulebook/{name}.html", context, status=status)
    response["Content-Security-Policy"] = POLICY
    return response


def _not_found(request: HttpRequest) -> HttpResponse:
    return _page(request, "shelf", 404, books=books.shelf().values(), missing=True)


@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    return _page(request, "shelf", books=books.shelf().values())


@require_safe
def contents(request: HttpRequest, book: str) -> HttpResponse:
    try:
        return _page(request, "contents", book=books.book(book))
    except Missing:
        return _not_found(request)


@require_safe
def section(request: HttpRequest, book: str, section: str) -> HttpResponse:
    try:
        found = books.book(book)
        page = found.section(section)
    except Missing:
        return _not_found(request)
    order = [None, *found.sections.values(), None]
    at = order.index(page)
    return _page(request, "section", book=found, page=page, before=order[at - 1], after=order[at + 1])
