"""The character builder. The server reviews the form as it is typed, so the browser knows no rule."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from characters import services
from characters.console import links
from characters.console.form import SheetForm
from characters.models import Character
from characters.reviews import SheetReview, review_draft
from characters.rules.creation import draft_of, problems
from characters.rules.ready_made import READY_MADE
from characters.rules.rulesets import CREATION_RULES
from characters.rules.sheet import Sheet
from doors.problems import Malformed, Missing, Stale
from play.console.controls import words
from play.console.site import Visit, console

_ONLY_IN_PLAY = {"vows", "bought_off", "sessions", "walked_the_pattern", "dead"}


@dataclass(frozen=True, slots=True)
class Task:
    """A problem, and the step of the builder that mends it."""

    step: str
    message: str


@console.page("characters/new/<ruleset>/", "build_character")
def build(request: Visit, ruleset: str) -> HttpResponse:
    if ruleset not in CREATION_RULES:
        raise Missing("rule set")
    ready_made = {str(number): sheet for number, sheet in enumerate(READY_MADE[ruleset])}
    chosen, numbers = ready_made.get(request.GET.get("start", "")), links.numbers_in(request)
    start = chosen or CREATION_RULES[ruleset].blank
    if numbers and numbers.level:
        start = start.model_copy(update={"level": numbers.level})
    form = SheetForm(request, draft_of(start, numbers), named=chosen is not None)
    return _builder(
        request, form, "New character", lambda sheet: services.create_character(request.user, sheet)
    )


@console.page("characters/<character_id>/copy/", "copy_character")
def copy(request: Visit, character_id: str) -> HttpResponse:
    original = services.visible_character(request.user, character_id).parsed
    start = Sheet.model_validate(original.model_dump(exclude=_ONLY_IN_PLAY))
    form = SheetForm(request, draft_of(start, links.numbers_in(request)))
    title = f"A copy of {start.name}"
    return _builder(request, form, title, lambda sheet: services.create_character(request.user, sheet))


@console.page("characters/<character_id>/edit/", "edit_character")
def edit(request: Visit, character_id: str) -> HttpResponse:
    # A post goes on to be refused by the service, so that the form keeps what was typed.
    find = services.own_character if request.method == "POST" else services.editable_character
    character = find(request.user, character_id)
    form = SheetForm(request, draft_of(character.parsed, links.numbers_in(request)))
    posted = request.POST.get(":version", "")
    seen = int(posted) if posted.isdecimal() and len(posted) < 10 else character.version

    def store(sheet: Sheet) -> Character:
        try:
            return services.replace_sheet(request.user, character_id, sheet, seen)
        except Stale:
            raise Stale(
                f"{character.name} was changed elsewhere while you were writing, so nothing was saved. "
                "What you typed is below. Save again to replace the other version."
            ) from None

    def version() -> int:
        return character.version if isinstance(form.problem, Stale) else seen

    return _builder(request, form, character.name, store, version)


def _builder(
    request: Visit,
    form: SheetForm,
    title: str,
    store: Callable[[Sheet], Character],
    version: Callable[[], int] | None = None,
) -> HttpResponse:
    numbers, back_to = links.numbers_in(request), links.way_back(request)

    def save(sheet: Sheet) -> str:
        character = store(sheet)
        if problems(sheet, numbers):
            messages.info(request, f"{sheet.name} is saved as a draft, to finish now or later.")
            return links.edit_character(character.id, numbers, back_to)
        messages.success(request, f"{sheet.name} is ready to play.")
        return back_to or reverse("console:character", args=[character.id])

    only_looking = ":review" in request.POST
    if not only_looking and (saved := form.submit(save)):
        return saved
    review, tasks = _review(form)
    context = {"form": form, "title": title, "review": review, "tasks": tasks, "version": version}
    context |= {"rules": form.start.rules, "own_numbers": numbers is not None}
    return render(
        request, f"characters/{'live' if only_looking else 'builder'}.html", context, status=form.status
    )


def _review(form: SheetForm) -> tuple[SheetReview | None, list[Task]]:
    """A form that holds something impossible has no points to show, only what to mend."""
    steps = {field: chapter.id for chapter in form.chapters for field in chapter.fields}

    def task(field: str, message: str) -> Task:
        default = "attributes" if field == "character_points" else "concept"
        return Task(steps.get(field.partition(".")[0], default), message)

    typed = form.values
    unnamed = [] if str(typed.get("name", "")).strip() else [task("name", "Give your character a name.")]
    try:
        form.values = typed | ({"name": "Unnamed"} if unnamed else {})
        sheet = form.parse() if form.is_posted else form.start.sheet
    except Malformed as malformed:
        return None, [
            task(error.field, f"{words(error.field.partition('.')[0])}: {error.message}")
            for error in malformed.errors
        ]
    finally:
        form.values = typed
    review = review_draft(sheet, form.start.numbers)
    tasks = unnamed + [task(problem.field, problem.message) for problem in review.problems]
    order = [chapter.id for chapter in form.chapters]
    return review, sorted(tasks, key=lambda each: order.index(each.step))
