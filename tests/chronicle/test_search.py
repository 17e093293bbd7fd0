import pytest

from games.chronicle.terms import excerpt, terms
from play.rules.events import Secret
from tarot.cards import Card
from tests.chronicle.reading import event, found, get
from tests.support.stories import append
from tests.support.tables import gather

SAID = [
    "The Assassins ride to Saône",
    "An assassin's dagger",
    "他在安条克等你",
    "Привет, Антиохия",
    "किताब खो गई",
    "100% of_it",
]


def test_words_are_found_whatever_their_case_accent_ending_or_script(group):
    append(group.id, [event(words=words) for words in SAID])
    for query, places in {
        "ASSASSIN": [1, 0],
        "riding saone": [0],
        "Sao\u0302ne": [0],
        "assassin horse": [],
        "安条克": [2],
        "антиохия": [3],
        "किताब": [4],
        "कब": [],
        "100%": [5],
        "%": [],
        "@story": [],
        "'; --": [],
    }.items():
        assert [words for words in found(group, query) if words] == [SAID[place] for place in places], query


@pytest.mark.parametrize("block", [16, 4096])
def test_results_are_never_stale_and_come_in_pages(group, monkeypatch, block):
    monkeypatch.setattr("play.bitmaps.BLOCK", block)
    assert found(group, "camel") == []
    append(group.id, [event(words=f"camel {'caravan' if n % 2 else 'race'} {n}") for n in range(240)])
    group.move(1, "table_talk", text="Camel caravans again?")
    seen, query = [], {"q": "caravan camel"}
    while query.get("after", "") is not None:
        page = get(group, "search", **query)
        seen += [line["words"] for line in page["lines"]]
        query["after"] = page["cursor"]
    assert seen == ["Camel caravans again?", *(f"camel caravan {n}" for n in range(239, 0, -2))]


def test_no_secret_and_no_other_campaign_is_found(group, new_caller):
    secret = Secret(0, "You draw The Tower.", [Card("tower")])
    append(group.id, [event("card_drawn", text="Miriam draws a card.", secret=secret)])
    elsewhere = gather(new_caller)
    elsewhere.move(0, "table_talk", text="The tower falls")
    elsewhere.host.ok("POST", f"{elsewhere.path}/known", {"name": "The tower"})
    assert found(elsewhere, "tower") == ["The tower falls"]
    for seat in (0, 1):
        assert get(group, "search", seat, q="tower") == {"papers": [], "lines": [], "cursor": None}
        [line] = get(group, "search", seat, q="draws")["lines"]
        assert (line["text"], line["cards"]) == ("Miriam draws a card.", [])


def test_the_notebook_is_searched_too(group):
    group.host.ok("POST", f"{group.path}/known", {"name": "Karam", "notes": "Keeps bees"})
    group.host.ok("PUT", f"{group.path}/trumps/sun", {"notes": "A bee, always", "version": 0})
    page = group.host.ok("POST", f"{group.path}/pages", {"title": "Trade", "text": "*Bees* and beer"})
    assert [each["title"] for each in get(group, "search", q="bee")["papers"]] == [
        "Karam",
        "The Sun",
        "Trade",
    ]
    group.host.ok("PUT", f"{group.path}/pages/{page['id']}", {"title": "Trade", "text": "Beer", "version": 1})
    assert len(get(group, "search", q="bee")["papers"]) == 2


def test_a_query_has_limits(group):
    def search(q):
        return group.host.get(f"{group.path}/search", params={"q": q}).status_code

    assert [search(" ".join(map(str, range(count)))) for count in (12, 13)] == [200, 400]
    assert [search(q) for q in ("x" * 200, "x" * 201, "", "a\x00")] == [200, 400, 400, 400]


def test_an_excerpt_shows_the_match():
    assert "needle" in excerpt(f"{'hay ' * 500}needle{' hay' * 500}", terms("needles"))
