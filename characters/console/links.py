"""The builder's address carries a group's starting numbers, and where to go once the character is done."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from pydantic import ValidationError

from characters.rules.starting import StartingNumbers
from doors.problems import Malformed


def _query(numbers: StartingNumbers | None, back_to: str, **more: str) -> str:
    given = {"numbers": numbers and numbers.model_dump_json(exclude_defaults=True), "next": back_to} | more
    query = urlencode({name: value for name, value in given.items() if value})
    return query and f"?{query}"


def new_character(ruleset: str, numbers: StartingNumbers | None = None, back_to: str = "") -> str:
    return reverse("console:new_character") + _query(numbers, back_to, ruleset=ruleset)


def edit_character(character_id: str, numbers: StartingNumbers | None = None, back_to: str = "") -> str:
    return reverse("console:edit_character", args=[character_id]) + _query(numbers, back_to)


def numbers_in(request: HttpRequest) -> StartingNumbers | None:
    given = request.GET.get("numbers")
    try:
        return StartingNumbers.model_validate_json(given, strict=True) if given else None
    except ValidationError:
        raise Malformed(
            "This link's starting numbers are garbled. Follow it again from the campaign."
        ) from None


def way_back(request: HttpRequest) -> str:
    address = request.GET.get("next", "")
    is_ours = (
        address.startswith("/") and address.isprintable() and url_has_allowed_host_and_scheme(address, None)
    )
    return address if is_ours else ""
