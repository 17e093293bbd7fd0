"""The page where a quest is played."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render

from journals.console.writing import DraftField, draft_fields
from journals.rules.moves import JournalMove
from journals.rules.state import CARDS_IN_A_YEAR, ORIGIN_CARDS
from journals.rules.story import YearView
from journals.rules.views import JournalView
from journals.services import journals, quests
from play.console.moves import MoveForm, MoveForms
from play.console.site import Visit, console
from tarot.cards import Card

_BESIDE_THE_MOVE = ("take_back", "set_card_aside", "resume", "clear_safety_card")
_LABELS = {
    ("create_trait", "name"): "In a few words",
    ("strike", "target"): "Which?",
    ("choose_binding", "binding"): "Which?",
    ("choose_course", "course"): "What do you do?",
    ("write_deed", "text"): "Your Deed",
    ("write_chanson", "text"): "Your Chanson",
    ("toss_the_ace", "text"): "The Grail within reach",
    ("write_final_sentence", "sentence"): "The final sentence",
}


@dataclass(slots=True)
class Spread:
    """The cards on the table. Those still face down are None."""

    name: str
    cards: list[Card | None]
    year: YearView | None = None


@console.page("journals/<journal_id>/", "journal")
def play(request: Visit, journal_id: str) -> HttpResponse:
    seen = request.POST.get(":version", "")
    version = int(seen) if seen.isdecimal() and len(seen) < 10 else None
    moves = MoveForms(request, JournalMove)
    if done := moves.submit(lambda move: quests.make_move(request.user, journal_id, move, version)):
        return done
    journal = journals.look(request.user, journal_id)
    forms = moves.offered(journal.legal_moves)
    playing = [form for form in forms if form.offer.group == "play"]
    tools = [form for form in forms if form.offer.group == "table"]
    context = {
        "journal": journal,
        "moves": moves,
        "spread": _spread(journal),
        "main": playing[0] if playing else None,
        "drafts": _prepared(request, journal, playing[0]) if playing else [],
        "others": playing[1:],
        "quick": [form for form in tools if form.offer.type in _BESIDE_THE_MOVE],
        "tools": [form for form in tools if form.offer.type not in _BESIDE_THE_MOVE],
    }
    return render(request, "journals/play.html", context, status=moves.status)


def _spread(journal: JournalView) -> Spread:
    if journal.phase == "creation":
        return _laid_out("Your knight", [origin.card for origin in journal.origins], ORIGIN_CARDS)
    year = journal.years[-1] if journal.years else None
    if year is None or (year.chanson and journal.phase == "deed"):
        return _laid_out(f"Year {len(journal.years) + 1}", [], CARDS_IN_A_YEAR)
    spread = _laid_out(f"Year {year.number}", [deed.card for deed in year.deeds], CARDS_IN_A_YEAR)
    spread.year = year
    return spread


def _laid_out(name: str, cards: list[Card], places: int) -> Spread:
    return Spread(name, [*cards, *[None] * (places - len(cards))])


def _prepared(request: Visit, journal: JournalView, form: MoveForm) -> list[DraftField]:
    """Puts the player's own words into the form that moves the quest on."""
    for control in form.controls:
        control.label = _LABELS.get((form.offer.type, control.name), control.label)
        if control.name == "kind" and len(control.options) == 1:
            control.kind, control.value = "hidden", control.options[0].value
        if control.name == "theme" and not form.is_posted:
            control.value = getattr(form.offer.example, "theme", "")
    return draft_fields(request, journal.id, form, journal.writing)
