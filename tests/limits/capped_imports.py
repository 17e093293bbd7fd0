"""Imports at their limits, and the costliest files within them, against a capped server."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice

import pytest

from doors import wire
from tests.limits.capped_sizes import PATTERN
from tests.limits.page import accepted, row_of, trial, trials
from tests.support.journals import Diary
from tests.support.stories import played
from tests.support.tables import gather

pytestmark = pytest.mark.timeout(0)  # The server's own cap ends a trial.
heavy = pytest.mark.heavy
AT = "2030-01-01T00:00:00.123456Z"
BYTES, VALUES = row_of("A campaign's or a journal's").most, row_of("JSON values in a file").most
REVISION = {"entry": "prologue", "kind": "saved", "number": 1, "title": "", "text": "So.", "at": AT}


def export(caller, path, format="json"):
    made = caller.ok("POST", f"{path}/exports", {"format": format})
    while made["status"] in ("pending", "running"):
        time.sleep(0.2)
        made = caller.ok("GET", f"/exports/{made['id']}")
    return made


def download(caller, made):
    return accepted(caller.get(f"/exports/{made['id']}/file")).content


class Importer:
    """A user with a small archive of each kind, to build large ones on."""

    def __init__(self, new_caller):
        group = gather(new_caller)
        self.caller = caller = group.host
        self._campaign = json.loads(download(caller, export(caller, group.path)))
        self._journal = json.loads(download(caller, export(caller, Diary(caller).with_knight().path)))

    def send(self, kind, content):
        return self.caller.post(f"/{kind}/import", content=content)

    def campaign(self, padded=0, **parts):
        return self.send("campaigns", wire.encode(self._campaign | parts).ljust(padded))

    def journal(self, **parts):
        return self.send("journals", wire.encode(self._journal | parts))

    def patterns(self, patterns, padded=0):
        return self.send("t13", wire.encode(patterns).ljust(padded))

    def characters(self, number, **sheet):
        seated = self._campaign["characters"]
        dead = ({"id": f"old{n}", "sheet": {"name": "Dead", "dead": True, **sheet}} for n in count())
        return self.campaign(characters=[*seated, *islice(dead, number - len(seated))])

    def holds(self, row, send, most):
        before = self.caller.ok("GET", "/me/quotas")
        row.refuses(send(self, most + 1), most)
        assert self.caller.ok("GET", "/me/quotas") == before
        return accepted(send(self, most))


@pytest.fixture
def importer(capped):
    return Importer(capped)


def events(number, **fields):
    """Those of real play, over and over."""
    names = ("type", "channel", "seat", "text", "words", "cards", "facts")
    real = [
        {"version": 0, "at": AT} | {name: getattr(one, name) for name in names} for one in played(2).events
    ]
    return list(islice(cycle([one | fields for one in real]), number))


@trials(
    {
        "A campaign's or a journal's": lambda importer, n: importer.campaign(padded=n, events=events(2000)),
        "A file of Patterns": lambda importer, n: importer.patterns([PATTERN], padded=n),
        "Characters in a campaign's": Importer.characters,
        "Revisions in a journal's": lambda importer, n: importer.journal(revisions=[REVISION] * n),
        "Patterns in a file": lambda importer, n: importer.patterns(
            [PATTERN | {"description": "a " * 2000}] * n
        ),
    }
)
def test_import(importer, row, case):
    importer.holds(row, case, row.most)


@trial("JSON values in a file")
def test_values(importer, row):
    """No archive holds bare numbers, so at the edge it is refused for its shape."""
    at_edge, past = (b'{"events": [%b1]}' % (b"1," * (n - 2)) for n in (row.most, row.most + 1))
    assert importer.send("campaigns", at_edge).json()["code"] == "malformed"
    row.refuses(importer.send("campaigns", past))


@trial("One item of a file's")
def test_piece(importer, row):
    values, size = row.figures
    assert importer.patterns({"cursor": [1] * (values - 1)}).json()["code"] == "malformed"
    row.refuses(importer.patterns({"cursor": [1] * values}))
    for length, code in ((size, "malformed"), (size + 1, "too_large")):
        assert (
            importer.send("journals", b'{"format": "'.ljust(length - 2, b"a") + b'"}').json()["code"] == code
        )


@heavy
@trial("Events in a campaign's")
def test_events(importer, row):
    importer.holds(row, lambda importer, n: importer.campaign(events=events(n)), row.most)


@heavy
def test_longest_campaign_exports_and_imports_again(importer):
    """An import adds one event, so the second copy has outgrown the limit."""
    caller, most = importer.caller, row_of("Events in a campaign's").most
    first = export(caller, f"/campaigns/{importer.campaign(events=events(most - 1)).json()['id']}")
    assert first["warnings"] == []
    again = accepted(importer.send("campaigns", download(caller, first))).json()
    assert f"more than {most:,} events" in export(caller, f"/campaigns/{again['id']}")["warnings"][0]


@heavy
def test_fullest_journal_exports_and_imports_again(importer):
    """Every revision, refused text and draft that a quest has room for, at four bytes a character."""
    text, caller = "🂡" * 50_000, importer.caller
    drafts = {f"deed-{n}": text for n in range(1, 100)}
    made = importer.journal(revisions=[REVISION | {"text": text}] * 220, drafts=drafts).json()
    accepted(importer.send("journals", download(caller, export(caller, f"/journals/{made['id']}"))))


@heavy(memory=3 * 1024**3)
@trial("A book as a PDF")
def test_pdf(importer, row):
    """The typesetter is a process of its own, so the peak leaves it out."""

    def book_with(characters):
        """In 450 lines, so that all but their words stays the same."""
        line = {"version": 0, "at": AT, "type": "narrated", "channel": "story", "text": ""}
        lengths = (len(range(n, characters, 450)) for n in range(450))
        told = [line | {"words": ("So it went. " * 1000)[: length - 1] + "."} for length in lengths]
        made = importer.campaign(events=events(len(played(2).events)) + told).json()
        return export(importer.caller, f"/campaigns/{made['id']}", "pdf")

    held = re.search(r"about ([\d,]+) characters", book_with(row.most)["error"])[1]
    edge = 2 * row.most - int(held.replace(",", ""))
    assert f"{row.most + 1:,} characters, and a PDF holds {row.most:,}" in book_with(edge + 1)["error"]
    assert book_with(edge)["status"] == "done"


def full_patterns():
    annex = {"type": "skill", "proficiencies": [{"role": "root"}] * 40}
    return [PATTERN | {"annexes": [annex] * 95}] * 500


def patterns_of_new_words():
    words = map("{:x}".format, count(0x100000))

    def annex():
        named = [{"role": "root", "name": " ".join(islice(words, 28))} for _ in range(40)]
        return {"type": "skill", "proficiencies": named}

    return [PATTERN | {"annexes": [annex() for _ in range(100)]} for _ in range(37)]


def wordings():
    old = {"title": "", "words": "", "replaced": AT}
    return [old | {"event": n // 100 + 1, "revision": n % 100} for n in range(VALUES // 6 - 20_000)]


COSTLIEST = {
    "empty texts": (413, lambda i: i.send("t13", b"[" + b'"",' * 11_000_000 + b'""]')),
    "empty events": (400, lambda i: i.campaign(events=[{}] * 250_000)),
    "empty wordings": (400, lambda i: i.campaign(papers={"wordings": [{}] * (VALUES // 2 - 2000)})),
    "empty annexes": (400, lambda i: i.patterns([PATTERN | {"annexes": [{}] * 1900}] * 500)),
    "unknown fields": (413, lambda i: i.campaign(**{f"{n:x}_": 0 for n in range(VALUES - 2000)})),
    "one wide text": (400, lambda i: i.campaign(2**25, events=events(2000), name="🂡" + "a" * 33_000_000)),
    "wide events": (201, lambda i: i.campaign(events=events(3300, text="🂡" + "a" * 29_999))),
    "long facts": (
        201,
        lambda i: i.campaign(events=events(130, facts={f"f{n}": ["ab"] * 1000 for n in range(30)})),
    ),
    "full sheets": (201, lambda i: i.characters(500, skills=[{"name": "A", "points": 1}] * 100)),
    "wide pages": (
        201,
        lambda i: i.campaign(
            papers={"pages": [{"versions": [{"title": "A", "text": "🂡" + "a" * 49_999, "at": AT}] * 500}] * 4}
        ),
    ),
    "most wordings": (201, lambda i: i.campaign(events=events(6500), papers={"wordings": wordings()})),
    "full Patterns": (201, lambda i: i.patterns(full_patterns())),
    "new words": (201, lambda i: i.patterns(patterns_of_new_words())),
}


@heavy
@pytest.mark.parametrize("file", COSTLIEST)
def test_costly_file(importer, file):
    status, send = COSTLIEST[file]
    reply = send(importer)
    assert reply.status_code == status, reply.text[:500]


@heavy
def test_six_of_the_largest_at_once(importer):
    wide = events(3300, text="🂡" + "a" * 29_999, channel="play", type="note")
    with ThreadPoolExecutor(6) as senders:
        replies = [senders.submit(importer.campaign, BYTES, events=wide) for _ in range(6)]
        while not all(reply.done() for reply in replies):
            accepted(importer.caller.get(f"{importer.caller.site}/healthz"))
            time.sleep(0.2)
    assert [reply.result().status_code for reply in replies] == [201] * 6
