"""The table. Every legal move gets a form, whether or not this page has heard of it."""

from django.http import HttpResponse
from django.shortcuts import render

from games.console import story
from games.console.frame import add_tab, frame
from games.console.scene import Scene
from games.rules import words
from games.rules.catalogue import TableMove
from games.rules.state import FEWEST_PLAYERS
from games.services import campaigns
from games.services import table as tables
from play import storage
from play.console.moves import MoveForms
from play.console.site import Visit, console
from tarot.meanings import SUIT_MEANINGS

add_tab("Table", "table", order=10)

_PLACED = (
    "table_talk", "play_safety_card", "clear_safety_card", "resume",
    "ask_take_back", "answer_take_back", "answer_joining",
)  # fmt: skip
"""The templates set these forms beside what they concern. Other moves of the table go in its drawer."""
_DRASTIC = ("end_session", "narrate_death")
"""They come last, unless the table's own first choice is one of them."""


@console.page("campaigns/<campaign_id>/table/", "table")
def table(request: Visit, campaign_id: str) -> HttpResponse:
    user = request.user
    moves = MoveForms(request, TableMove)
    if done := moves.submit(lambda move: tables.make_move(user, campaign_id, move)):
        return done
    campaign = campaigns.visible(user, campaign_id)
    position = storage.load(tables.TABLE, campaign_id, user.pk)
    view = tables.view_at(position)
    scene = Scene(view, words.senses(position.state))
    forms = moves.offered(view.legal_moves, scene.meanings.__getitem__)
    placed = {form.offer.type: form for form in forms if form.offer.type in _PLACED}
    forms = [form for form in forms if form.offer.type not in placed]
    first = int(scene.is_my_move)
    forms[first:] = sorted(forms[first:], key=lambda form: form.offer.type in _DRASTIC)
    context = frame(request, campaign) | {
        "view": view,
        "scene": scene,
        "moves": moves,
        "play_forms": [form for form in forms if form.offer.group == "play"],
        "table_forms": [form for form in forms if form.offer.group == "table"],
        "placed": placed,
        "log": story.lately(position, scene),
        "rule": position.state.rules.page(position.state.top.rule),
        "suits": SUIT_MEANINGS.items(),
        "fewest_players": FEWEST_PLAYERS,
    }
    return render(request, "games/table.html", context, status=moves.status)
