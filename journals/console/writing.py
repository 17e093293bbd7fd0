"""Saving drafts, and mending what is written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from doors.pages import PAGE_SIZE
from doors.problems import Missing, Stale
from journals.rules import story
from journals.rules.state import ENTRY_ID, MAY_BE_EMPTY
from journals.rules.views import OpenEntry
from journals.services import drafts, journals, quests
from journals.services.drafts import NewDraft
from journals.services.quests import EntryEdit, TraitName
from play.console.forms import ShapeForm
from play.console.site import Visit, console

_NAMES = {"grail": "the Grail within reach", "ending": "the ending", "sentence": "the final sentence"}


@dataclass(slots=True)
class DraftField:
    """What `journal.js` needs to save a text area as it is typed."""

    control: str
    address: str
    revision: int
    number: int


def draft_fields(
    request: Visit, journal_id: str, form: ShapeForm[Any], entries: Sequence[OpenEntry]
) -> list[DraftField]:
    """Also fills each text area with its draft, or else with what the entry last held."""
    controls = {control.name: control for control in form.controls}
    asked = [entry for entry in entries if entry.field in controls]
    saved = {draft.entry: draft for draft in drafts.drafts(request.user, journal_id)} if asked else {}
    fields = []
    for entry in asked:
        control, draft = controls[entry.field], saved.get(entry.id)
        if not form.is_posted:
            control.value = draft.text if draft else entry.text
        seen = draft.number if draft and not form.is_posted else 0
        address = reverse("console:journal_draft", args=[journal_id, entry.id])
        fields.append(DraftField(control.id, address, entry.revision, seen))
    return fields


@console.page("journals/<journal_id>/drafts/<key>/", "journal_draft")
def save_draft(request: Visit, journal_id: str, key: str) -> HttpResponse:
    if request.method != "POST":
        raise Missing("page")
    saved = drafts.save(request.user, journal_id, _entry_id(key), ShapeForm(NewDraft, request).parse())
    return JsonResponse({"number": saved.number})


@console.page("journals/<journal_id>/entries/<key>/", "journal_entry")
def edit_entry(request: Visit, journal_id: str, key: str) -> HttpResponse:
    def save(edit: EntryEdit) -> str:
        quests.edit(request.user, journal_id, key, edit)
        return f"{reverse('console:journal_story', args=[journal_id])}#{key}"

    quest = journals.quest_of(request.user, journal_id)
    entry = story.entry(quest, _entry_id(key))
    if entry is None:
        raise Missing("written entry")
    without = () if key.startswith("chanson-") else ("title",)
    form = ShapeForm(
        EntryEdit, request, initial={"title": entry.title}, without=without, labels={"title": "Theme"}
    )
    if done := form.submit(save):
        return done
    for control in form.controls:
        control.help = ""
        control.required = control.name == "text" and key not in MAY_BE_EMPTY
        if control.name == "revision":  # After a refusal, sending again replaces the text that is now shown.
            control.kind, control.value = "hidden", str(entry.revision)
    context = {
        "journal": quest,
        "name": _NAMES.get(key, key.replace("-", " ").title()),
        "form": form,
        "newer": entry if isinstance(form.problem, Stale) else None,
        "drafts": draft_fields(
            request, journal_id, form, [OpenEntry(key, "text", entry.revision, entry.text)]
        ),
        "revisions": drafts.revisions(request.user, journal_id, key, request.GET.get("after"), PAGE_SIZE),
    }
    return render(request, "journals/entry.html", context, status=form.status)


@console.page("journals/<journal_id>/traits/<key>/", "journal_trait")
def reword_trait(request: Visit, journal_id: str, key: str) -> HttpResponse:
    def save(new: TraitName) -> str:
        quests.reword(request.user, journal_id, key, new.name)
        return f"{reverse('console:journal_story', args=[journal_id])}#sheet"

    journal = journals.look(request.user, journal_id)
    names = {each.id: each.name for each in journal.names} | {each.id: each.name for each in journal.traits}
    if key not in names:
        raise Missing("trait")
    form = ShapeForm(TraitName, request, initial={"name": names[key]})
    context = {"journal": journal, "form": form}
    return form.submit(save) or render(request, "journals/trait.html", context, status=form.status)


def _entry_id(key: str) -> str:
    if not re.fullmatch(ENTRY_ID, key):
        raise Missing("entry")
    return key
