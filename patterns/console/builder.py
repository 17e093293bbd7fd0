"""The Pattern builder. The server prices the form as it is typed, so the browser knows no rule."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from doors.problems import Malformed, Missing, Problem, Stale
from doors.writing import writing
from patterns.console import choices
from patterns.console.form import PatternForm
from patterns.console.library import campaign_in
from patterns.models import StoredPattern
from patterns.rules.house_rules import BY_THE_BOOK, PatternRules
from patterns.rules.kinds import ANNEX_TYPES, KINDS
from patterns.rules.pattern import LEDGER_FIELDS, Annex, Pattern, Proficiency
from patterns.rules.review import PatternReview, review
from patterns.services import keeping, libraries
from play.console.site import Visit, console

_EMBLEMS = {
    "descendant": "swords-1",
    "extra": "wands-page",
    "location": "tower",
    "pact": "cups-3",
    "kaiju": "devil",
    "chronolith": "wheel-of-fortune",
}


@dataclass(frozen=True, slots=True)
class Task:
    """A problem, and the part of the page that mends it."""

    place: str
    message: str
    rule: str = ""


@console.page("patterns/new/", "new_pattern")
def choose_a_kind(request: Visit) -> HttpResponse:
    return render(request, "patterns/start.html", {"kinds": [(k, _EMBLEMS[k.slug]) for k in KINDS.values()]})


@console.page("patterns/new/<kind>/", "build_pattern")
def build(request: Visit, kind: str) -> HttpResponse:
    if kind not in KINDS:
        raise Missing("kind of Pattern")
    master = ANNEX_TYPES[KINDS[kind].masters[0]]
    parts = [Proficiency(role=role) for role in master.roles]
    blank = Pattern(
        name="Unnamed",
        kind=kind,
        incarna=KINDS[kind].incarna,
        master_annex=Annex(type=master.slug, proficiencies=parts),
    )
    return _new(request, blank, f"New {kind.title()}", named=False)


@console.page("patterns/<pattern_id>/copy/", "copy_pattern")
def copy(request: Visit, pattern_id: str) -> HttpResponse:
    template = keeping.template_of(keeping.visible_pattern(request.user, pattern_id).parsed)
    return _new(request, template, f"A copy of {template.name}", named=True)


def _new(request: Visit, start: Pattern, title: str, *, named: bool) -> HttpResponse:
    campaign_id = campaign_in(request)

    def store(pattern: Pattern) -> StoredPattern:
        with writing():
            (made,) = keeping.create(request.user, [pattern])
            return keeping.share(request.user, made.pk, campaign_id) if campaign_id else made

    return _builder(request, start, title, libraries.rules_for(request.user, campaign_id), store, named=named)


@console.page("patterns/<pattern_id>/edit/", "edit_pattern")
def edit(request: Visit, pattern_id: str) -> HttpResponse:
    stored = keeping.own_pattern(request.user, pattern_id)

    def store(pattern: Pattern) -> StoredPattern:
        try:
            return keeping.replace(request.user, pattern_id, pattern, version_seen(request))
        except Stale:
            raise Stale(
                f"{stored.name} was changed elsewhere while you were writing, so nothing was saved. "
                "What you typed is below. Save again to replace the other version."
            ) from None

    rules = libraries.rules_of({stored.priced_by})[stored.priced_by]
    return _builder(request, stored.parsed, stored.name, rules, store, version=stored.version)


def version_seen(request: Visit) -> int | None:
    posted = request.POST.get(":version", "")
    return int(posted) if posted.isdecimal() and len(posted) < 10 else None


def _builder(
    request: Visit,
    start: Pattern,
    title: str,
    rules: PatternRules,
    store: Callable[[Pattern], StoredPattern],
    *,
    named: bool = True,
    version: int | None = None,
) -> HttpResponse:
    is_posted, only_looking = request.method == "POST", ":review" in request.POST
    form = PatternForm(start, request.POST.dict() if is_posted else None, named=named)
    reviewed, tasks = _review(form, start, rules)
    refused = None
    if is_posted and not only_looking:
        try:
            saved = store(form.design())
        except Problem as problem:
            refused = problem
        else:
            messages.success(request, f"{saved.name} is saved{' as a draft' if tasks else ''}.")
            return redirect("console:pattern", saved.pk)
    context = {
        "form": form,
        "title": title,
        "review": reviewed,
        "tasks": tasks,
        "refused": refused,
        "version": version if isinstance(refused, Stale) else version_seen(request) or version,
        "annexes": list(zip_longest([form.master, *form.annexes], reviewed.annexes if reviewed else [])),
        "incarna": choices.incarna(start.kind),
        "house_rules": rules != BY_THE_BOOK,
    }
    template = f"patterns/builder/{'live' if only_looking else 'page'}.html"
    return render(request, template, context, status=refused.status if refused else 200)


def _review(
    form: PatternForm, start: Pattern, rules: PatternRules
) -> tuple[PatternReview | None, list[Task]]:
    """A form that holds something impossible has no price to show, only what to mend."""
    tasks = [] if form.values.get("name") else [Task("about", "Give it a name.")]
    try:
        design = form.design(name_if_none="Unnamed")
    except Malformed as malformed:
        places = [(*form.place_of(error.field), error.message) for error in malformed.errors]
        return None, tasks + [Task(place, f"{what}: {message}.") for place, what, message in places]
    reviewed = review(
        design.model_copy(update={field: getattr(start, field) for field in LEDGER_FIELDS}), rules
    )
    tasks += [Task(form.place_of(each.field)[0], each.message, each.rule) for each in reviewed.problems]
    return reviewed, tasks
