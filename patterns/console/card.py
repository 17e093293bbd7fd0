"""A Pattern's page: its printable card, and all that can be done with it in play."""

from collections.abc import Container
from random import SystemRandom

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from characters.models import Character
from doors.problems import Malformed, Problem, Stale
from patterns import reading
from patterns.console import choices
from patterns.console.builder import version_seen
from patterns.console.form import read
from patterns.console.library import download, id_in, what_it_is
from patterns.files import PatternFile
from patterns.rules import ledger
from patterns.rules.kinds import ROLES
from patterns.rules.names import title
from patterns.rules.pattern import Pattern, Proficiency
from patterns.rules.rolls import AnnexRoll, AnnexToRoll, roll
from patterns.rules.sizes import size_within
from patterns.services import keeping
from patterns.services.campaigns import campaigns_of
from play.console.site import Visit, console

LEDGER_LINES = 20

_CHANGES: dict[str, type[ledger.ChiChange]] = {
    "store": ledger.StoreChi,
    "spend": ledger.SpendChi,
    "gain": ledger.GainEdge,
    "promote": ledger.PromoteEdge,
    "demote": ledger.DemoteGlow,
    "lose": ledger.LoseEdge,
}


def _filled(request: Visit, fields: Container[str]) -> dict[str, object]:
    return {name: given for name, given in request.POST.items() if given and name in fields}


def _act(request: Visit, pattern_id: str, action: str) -> str:
    """Gives the part of the page to go back to."""
    if action == "share":
        keeping.share(request.user, pattern_id, id_in(request.POST.get("campaign", ""), "campaign"))
        messages.success(request, "Shared." if request.POST.get("campaign") else "No longer shared.")
        return ""
    if action == "give":
        keeping.give(request.user, pattern_id, id_in(request.POST.get("character", ""), "character"))
        messages.success(request, "Given." if request.POST.get("character") else "Nobody holds it now.")
        return ""
    if action not in _CHANGES:
        raise Malformed("That is not something that this page does.")
    values = _filled(request, _CHANGES[action].model_fields) | {"type": action}
    if "give_up" in values:
        values["give_up"] = request.POST.getlist("give_up")
    try:
        keeping.record(request.user, pattern_id, read(_CHANGES[action], values), version_seen(request))
    except Stale:
        raise Stale(
            "It has changed since you loaded the page. Check what it holds now, and try again."
        ) from None
    return "#chi"


def _proficiency_line(pattern: Pattern, part: Proficiency) -> str:
    boon = f"{title(part.facet or 'boon')} {pattern.boon_of(part)}"
    return f"{title(part.role)}: {f'{part.name} ({boon})' if part.name else boon}"


def _annex_lines(pattern: Pattern) -> list[list[str]]:
    lines = []
    for annex in pattern.all_annexes:
        in_order = sorted(annex.proficiencies, key=lambda each: ROLES.index(each.role))
        parts = [_proficiency_line(pattern, each) for each in in_order]
        if annex.members:
            parts.append(f"Members: {annex.members:,}")
        if annex.leader_boon:
            parts.append(f"Leader's Personality: {annex.leader_boon}")
        if annex.size is not None and (place := size_within(annex.size).place):
            parts.append(f"Size: {place}")
        lines.append(parts)
    return lines


@console.page("patterns/<pattern_id>/", "pattern")
def card(request: Visit, pattern_id: str) -> HttpResponse:
    stored = keeping.visible_pattern(request.user, pattern_id)
    action = request.POST.get("do", "")
    rolled: AnnexRoll | None = None
    refused = None
    try:
        if action == "roll":
            rolled = roll(
                stored.parsed, read(AnnexToRoll, _filled(request, AnnexToRoll.model_fields)), SystemRandom()
            )
        elif request.method == "POST":
            place = _act(request, pattern_id, action)
            return redirect(
                request.path + place if stored.owner_id == request.user.pk or place else "console:patterns"
            )
    except Problem as problem:
        refused = problem
    view, pattern = reading.view_of(stored), stored.parsed
    campaigns = campaigns_of(request.user)
    shared_with = next((each for each in campaigns if each.id == stored.campaign_id), None)
    is_owner = stored.owner_id == request.user.pk
    characters = Character.objects.visible_to(request.user).order_by("name").values_list("pk", "name")
    context = {
        "view": view,
        "pattern": pattern,
        "review": view.review,
        "what": what_it_is(view),
        "incarna": pattern.incarna_facet and choices.incarna_name(pattern.kind, pattern.incarna_facet),
        "annexes": list(zip(view.review.annexes, _annex_lines(pattern), strict=True)),
        "effects": [
            (e, e.annex is not None and view.review.annexes[e.annex].name) for e in view.review.effects
        ],
        "rollable": [(str(n), f"{a.name} ({a.die})") for n, a in enumerate(view.review.annexes) if a.die],
        "acting": {effect.edge for effect in view.review.effects},
        "rolled": rolled,
        "refused": refused,
        "action": action,
        "is_owner": is_owner,
        "may_charge": keeping.may_charge(request.user, stored),
        "free_slots": view.review.stored.slots - len(pattern.edges),
        "free_glows": view.review.stored.glows - sum(held.glow for held in pattern.edges),
        "ledger": reading.ledger_of(stored, request.GET.get("after"), LEDGER_LINES),
        "holder": stored.holder,
        "shared_with": shared_with,
        "campaigns": [(each.id, each.name) for each in campaigns],
        "characters": list(characters) if is_owner else [],
    }
    return render(request, "patterns/card/page.html", context, status=refused.status if refused else 200)


@console.page("patterns/<pattern_id>/export/", "export_pattern")
def export(request: Visit, pattern_id: str) -> HttpResponse:
    stored = keeping.visible_pattern(request.user, pattern_id)
    return download(PatternFile(patterns=[stored.parsed]), stored.name)


@console.page("patterns/<pattern_id>/delete/", "delete_pattern")
def delete(request: Visit, pattern_id: str) -> HttpResponse:
    stored = keeping.own_pattern(request.user, pattern_id)
    if request.method != "POST":
        return render(request, "patterns/delete.html", {"stored": stored})
    keeping.delete(request.user, pattern_id)
    messages.success(request, f"{stored.name} is deleted.")
    return redirect("console:patterns")
