"""A campaign as a book: its cast, a chapter for each session, and its notebook. All of it is public."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from accounts.models import User
from characters.models import Character
from characters.rules.rulesets import CREATION_RULES
from doors import bulk
from games.chronicle import index, known, outline, trumps
from games.chronicle.access import Member, member
from games.chronicle.lines import StoryLine, line_of
from games.chronicle.markdown import as_blocks
from games.chronicle.models import Marker
from play.books.model import Block, Book, Chapter, Heading, Note, Prose, Reading
from play.books.room import Room
from play.reading import through

COVER_CARDS = 3


def book_of(user: User, campaign_id: str) -> Book:
    reader = member(user, campaign_id)
    campaign, interpretations = reader.campaign, trumps.interpretations(reader)
    played = Counter({each.card: each.plays for each in interpretations})
    room = Room()
    chapters = [
        Chapter("The cast", list(room.take(_cast(reader)))),
        *_sessions(reader, room),
        Chapter("Characters Known", list(room.take(_known(reader))), "Notebook"),
        Chapter("Trump Interpretations", list(room.take(_trumps(interpretations))), "Notebook"),
        *(
            Chapter(page.title, list(room.take(as_blocks(page.text))), "Setting")
            for page in campaign.setting_pages.defer("terms").order_by("title")
        ),
    ]
    return Book(
        id=campaign_id,
        title=campaign.name,
        subtitle=f"A chronicle of {CREATION_RULES[campaign.ruleset].name}",
        author=", ".join(seat.name for seat in reader.table.seats if seat.name and not seat.stand_in),
        chapters=[chapter for chapter in chapters if chapter.blocks]
        or [Chapter("The story", [Note("Nothing has been told yet.")])],
        cover=[card for card, _ in played.most_common(COVER_CARDS)],
        colophon="Set down by Trionfi. Star, Moon, and Cross is a game by Lee Short.",
    )


def _cast(reader: Member) -> Iterator[Block]:
    seated = {seat.character_id: seat.sheet for seat in reader.table.seats if seat.character_id}
    fallen = Character.objects.filter(log=reader.campaign.pk).exclude(pk__in=seated)
    for sheet in chain(seated.values(), (one.parsed for one in bulk.read(fallen, "id", at_once=10))):
        yield Heading(f"{sheet.name} †" if sheet.dead else sheet.name)
        if sheet.description:
            yield Prose(sheet.description)
        if sheet.motivations:
            yield Note(f"Motivations: {'; '.join(each.name for each in sheet.motivations)}.")


def _sessions(reader: Member, room: Room) -> Iterator[Chapter]:
    for session, scenes in groupby(_scenes(reader, room), lambda scene: scene[0].session):
        told = list(scenes)
        blocks = [block for _, scene in told for block in scene]
        title = next((marker.title for marker, _ in told if marker.kind == "scene"), "")
        if session:
            yield (
                Chapter(title, blocks, f"Session {session}")
                if title
                else Chapter(f"Session {session}", blocks)
            )


def _scenes(reader: Member, room: Room) -> list[tuple[Marker, list[Block]]]:
    """The worker reads the whole story, so it reads it in one pass."""
    last = index.catch_up(reader.campaign).through
    openings = index.markers(reader.campaign).filter(kind__in=outline.SCENE_KINDS)
    markers = bulk.read(openings, "number", at_once=500)
    story = bulk.read(index.shelf(reader.campaign, outline.STORY).values("number"), "number", at_once=10_000)
    marker, shelved = next(markers, None), next(story, None)
    scenes: list[tuple[Marker, list[Block]]] = []
    for entry in through(reader.campaign.pk, last):
        while marker and marker.number <= entry.number:
            scenes.append((marker, list(room.take(_opening(marker)))))
            marker = next(markers, None)
        while shelved and shelved["number"] < entry.number:
            shelved = next(story, None)
        if scenes and shelved and shelved["number"] == entry.number:
            scenes[-1][1].extend(room.take(_line(line_of(entry))))
    return scenes


def _opening(marker: Marker) -> Iterator[Block]:
    yield Heading(f"Flashback: {marker.title}" if marker.kind == "flashback" else marker.title)
    if marker.turn:
        yield Note(marker.turn)


def _line(line: StoryLine) -> Iterator[Block]:
    """The players' words lead. A trump is pictured, and what a card counted is left to the log."""
    trump = next((card for card in line.cards if card.is_trump), None)
    told = f"{line.text.partition(': ')[0].rstrip('.')}." if line.type == "card_played" else line.text
    if trump and line.words:
        yield Reading(trump, trump.label, text=line.words, notes=[told], reversed=line.reversed)
    elif line.type == "roleplayed":
        yield Prose(line.words, speaker=told.removesuffix(":"))
    else:
        if line.type != outline.FRAMED:
            yield Note(told)
        if line.words:
            yield Prose(line.words)


def _known(reader: Member) -> Iterator[Block]:
    entries = sorted(known.listed(reader), key=lambda entry: (entry.kind, entry.name.casefold()))
    for kind, of_a_kind in groupby(entries, lambda entry: entry.kind):
        yield Heading(f"{kind.title()}s")
        for entry in of_a_kind:
            about = " · ".join(filter(None, (entry.name, entry.home, entry.relation)))
            yield Prose(entry.notes, speaker=about)


def _trumps(interpretations: Sequence[trumps.TrumpInterpretation]) -> Iterator[Block]:
    for each in interpretations:
        if each.notes:
            times = {0: "Not yet played.", 1: "Played once."}.get(each.plays, f"Played {each.plays} times.")
            yield Reading(each.card, each.name, lead=each.upright, text=each.notes, notes=[times])
