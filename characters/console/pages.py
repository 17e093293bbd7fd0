from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from characters import history, services
from characters.models import Character
from characters.reviews import view_of
from characters.rules.attributes import SKILL_RANGES
from characters.rules.classes import CLASSES
from characters.rules.creation import problems
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import CREATION_RULES, rules_of
from characters.rules.sheet import Sheet
from doors.pages import PAGE_SIZE, page
from play.console.site import Visit, console
from tarot.cards import Suit, rank_name

SHOWN_AT_HOME = 4

console.link("Characters", "characters", order=20)


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    name: str
    about: str
    status: str
    tone: str


def calling(sheet: Sheet) -> str:
    if known := CLASSES.get(sheet.character_class or ""):
        return known.label
    return ", ".join(profession.name for profession in sheet.professions if profession.level == "primary")


def listing(character: Character) -> Listing:
    sheet = character.parsed
    if sheet.dead:
        status = "Dead", ""
    elif character.log_id:
        status = "In play", "gold"
    elif sheet.sessions:
        status = "Retired", ""
    else:
        status = ("Draft", "") if problems(sheet) else ("Ready", "success")
    about = " · ".join(filter(None, (calling(sheet), rules_of(sheet).name)))
    return Listing(character.id, character.name, about, *status)


def _cursor(request: Visit) -> str | None:
    after = request.GET.get("after", "")
    return after if after.isalnum() else None


@console.panel(order=20)
def my_characters(request: Visit) -> str:
    listed = page(request.user.characters.all(), listing, None, SHOWN_AT_HOME)
    return render_to_string("characters/panel.html", {"listed": listed}, request)


@console.page("characters/", "characters")
def characters(request: Visit) -> HttpResponse:
    listed = page(request.user.characters.all(), listing, _cursor(request), PAGE_SIZE)
    return render(request, "characters/list.html", {"listed": listed})


@console.page("characters/new/", "new_character")
def choose_a_start(request: Visit) -> HttpResponse:
    wanted = CREATION_RULES.get(request.GET.get("ruleset", ""))
    games = [
        (rules, [(sheet, calling(sheet), _emblem(sheet)) for sheet in READY_MADE[rules.slug]])
        for rules in ([wanted] if wanted else CREATION_RULES.values())
    ]
    return render(request, "characters/start.html", {"games": games})


def _emblem(sheet: Sheet) -> str:
    """A card of the character's best suit."""
    return f"{max(Suit, key=sheet.attributes.of)}-1"


@console.page("characters/<character_id>/", "character")
def printable_sheet(request: Visit, character_id: str) -> HttpResponse:
    character = services.visible_character(request.user, character_id)
    sheet = character.parsed
    context = {
        "character": view_of(character),
        "listing": listing(character),
        "sheet": rules_of(sheet).endow(sheet) if not (character.log_id or sheet.sessions) else sheet,
        "skills": [(skill, rank_name(SKILL_RANGES[skill.points])) for skill in sheet.skills],
        "editable": character.owner_id == request.user.pk and not character.log_id,
        "changes": history.changes(request.user, character, _cursor(request), PAGE_SIZE),
        "campaign_id": character.log_id,
    }
    return render(request, "characters/sheet.html", context)


@console.page("characters/<character_id>/delete/", "delete_character")
def delete(request: Visit, character_id: str) -> HttpResponse:
    character = services.editable_character(request.user, character_id)
    if request.method != "POST":
        return render(request, "characters/delete.html", {"character": character})
    services.delete_character(request.user, character_id)
    messages.success(request, f"{character.name} is deleted.")
    return redirect("console:characters")
