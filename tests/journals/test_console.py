import pytest

from accounts.models import User
from tests.support.journals import Diary

CUPS = [f"cups-{rank}" for rank in (1, 2, 6, 8, 3, 4, 7, 9, "page", "knight", "queen")]
CARDS = [
    "coins-1",
    "wands-1",
    "wands-king",
    "swords-4",
    "coins-5",
    "lovers",
    *CUPS,
    "coins-7",
    "coins-8",
    "swords-7",
    "hermit",
]


@pytest.fixture
def diary(caller, client):
    client.force_login(User.objects.get(pk=caller.id))
    return Diary(caller, "physical").with_knight()


def test_every_kind_of_move_is_made_from_its_form(diary, client):
    page, cards, made = f"/console{diary.path}/", iter(CARDS), set()
    while offers := diary.view["legal_moves"]:
        example = offers[0]["example"]
        if example["type"] == "draw":
            example["card"] = next(cards)
        if example["type"] in made:
            diary.move(**example)
            continue
        made.add(example["type"])
        shown = client.get(page).text
        assert all(f'name="{field}"' in shown for field in example), example
        sent = example | {":form": f"move-{example['type']}", ":version": diary.view["version"]}
        assert client.post(page, sent).status_code == 302
        diary.view = diary.caller.ok("GET", diary.path)
    assert made >= {"rename_knight", "recall_chanson", "choose_binding", "toss_the_ace"}
    assert "The Cup Is Given" in client.get(page).text


def test_a_form_from_a_stale_page_is_refused_and_shows_its_words(diary, client):
    seen = diary.move("draw", card="cups-1").view["version"]
    diary.move("write_deed", text="From the laptop")
    late = {":form": "move-write_deed", ":version": seen, "type": "write_deed", "text": "From <the> phone"}
    reply = client.post(f"/console{diary.path}/", late)
    assert (reply.status_code, "From &lt;the&gt; phone" in reply.text) == (412, True)


def test_a_paused_quest_offers_to_resume(diary, client):
    assert 'id="move-resume"' in client.get(f"/console{diary.move('pause').path}/").text
