from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.shapes import Id
from games.chronicle import known, papers, trumps
from games.chronicle.access import member
from games.chronicle.known import KnownEdit, KnownEntry, KnownKind, KnownSummary, NewKnown
from games.chronicle.lines import StoryLine
from games.chronicle.trumps import TrumpInterpretation, TrumpNotesEdit


@operation("GET", "/campaigns/{campaign}/known")
def characters_known(
    user: User, campaign: Id, kind: KnownKind | None = None, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[KnownSummary]:
    """The characters, creatures, places and organisations that the story has met, newest first."""
    entries = known.listed(member(user, campaign))
    return page(entries.filter(kind=kind) if kind else entries, known.summary, after, limit)


@operation("POST", "/campaigns/{campaign}/known", scope="play", status=201)
def add_known(user: User, campaign: Id, body: NewKnown) -> KnownEntry:
    """Add to Characters Known."""
    player = member(user, campaign)
    return known.entry(player, known.add(player, body, body.events))


@operation("GET", "/campaigns/{campaign}/known/{entry}")
def known_entry(user: User, campaign: Id, entry: Id) -> KnownEntry:
    """An entry of Characters Known, with the plays that made it."""
    reader = member(user, campaign)
    return known.entry(reader, known.find(reader, entry))


@operation("PUT", "/campaigns/{campaign}/known/{entry}", scope="play")
def edit_known(user: User, campaign: Id, entry: Id, body: KnownEdit) -> KnownEntry:
    """Rewrite an entry. An edit from an old `version` is refused."""
    player = member(user, campaign)
    return known.entry(player, known.edit(player, entry, body))


@operation("DELETE", "/campaigns/{campaign}/known/{entry}")
def delete_known(user: User, campaign: Id, entry: Id) -> None:
    """Delete an entry, as the host or as the player who added it."""
    player = member(user, campaign)
    papers.delete(player, known.find(player, entry))


@operation("PUT", "/campaigns/{campaign}/known/{entry}/plays/{event}", scope="play")
def link_play(user: User, campaign: Id, entry: Id, event: Id) -> KnownEntry:
    """Link an entry to a line of the chronicle."""
    player = member(user, campaign)
    return known.entry(player, known.link(player, entry, event))


@operation("DELETE", "/campaigns/{campaign}/known/{entry}/plays/{event}", scope="play")
def unlink_play(user: User, campaign: Id, entry: Id, event: Id) -> None:
    """Unlink an entry from a line. The line stays in the chronicle."""
    known.unlink(member(user, campaign), entry, event)


@operation("GET", "/campaigns/{campaign}/trumps")
def trump_interpretations(user: User, campaign: Id) -> list[TrumpInterpretation]:
    """Every trump, with its meanings and the group's notes."""
    return trumps.interpretations(member(user, campaign))


@operation("PUT", "/campaigns/{campaign}/trumps/{trump}", scope="play")
def write_trump_notes(user: User, campaign: Id, trump: Id, body: TrumpNotesEdit) -> TrumpInterpretation:
    """Rewrite the group's notes on a trump. An edit from an old `version` is refused."""
    player = member(user, campaign)
    trumps.write_notes(player, trump, body)
    return trumps.interpretation(player, trump)


@operation("GET", "/campaigns/{campaign}/trumps/{trump}/plays")
def trump_plays(
    user: User, campaign: Id, trump: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[StoryLine]:
    """Every play of a trump, with its words, newest first."""
    return trumps.plays(member(user, campaign), trump, after, limit)
