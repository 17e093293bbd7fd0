from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from accounts.models import User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from doors.shapes import Id, Line, OptionalLine, Shape
from patterns import reading
from patterns.files import PatternFile, export_library
from patterns.reading import PatternView, view_of
from patterns.rules.pattern import (
    AgeName,
    AnnexTypeName,
    CommonalityName,
    CreatorName,
    FacetName,
    KindName,
    Pattern,
    StateName,
)
from patterns.search import Search, TierName
from patterns.services import keeping

LibraryOf = Annotated[Id | None, Field(description="Whose library. If left out, the caller's own.")]
Words = Annotated[OptionalLine, Field(description="Words that must all be found.")]


class PatternCopy(Shape):
    name: Line | None = None
    """If left out, the original's."""


class PatternSharing(Shape):
    campaign: Id | None = None
    """Null takes it back."""


class PatternGift(Shape):
    character: Id | None = None
    """Null takes it back."""


@dataclass(slots=True)
class ImportedPatterns:
    ids: list[str]


@operation("POST", "/t13/patterns", status=201)
def create_pattern(user: User, body: Pattern) -> PatternView:
    """Store a Pattern. A draft is stored too, and the reply lists its problems."""
    return view_of(keeping.create(user, [body])[0])


@operation("GET", "/t13/patterns")
def patterns(
    user: User,
    campaign: LibraryOf = None,
    q: Words = "",
    kind: KindName | None = None,
    incarna: FacetName | None = None,
    master: AnnexTypeName | None = None,
    tier: TierName | None = None,
    creator: CreatorName | None = None,
    commonality: CommonalityName | None = None,
    state: StateName | None = None,
    age: AgeName | None = None,
    after: After = None,
    limit: Limit = PAGE_SIZE,
) -> Page[PatternView]:
    """Search and filter the caller's Patterns, or those shared with a campaign. The newest come first."""
    wanted = Search(
        q=q,
        kind=kind,
        incarna=incarna,
        master=master,
        tier=tier,
        creator=creator,
        commonality=commonality,
        state=state,
        age=age,
    )
    return reading.with_views(reading.find(user, campaign, wanted, after, limit))


@operation("GET", "/t13/patterns/{pattern}")
def pattern(user: User, pattern: Id) -> PatternView:
    """A Pattern that the caller owns, that a campaign of theirs shares, or that their character holds."""
    return view_of(keeping.visible_pattern(user, pattern))


@operation("PUT", "/t13/patterns/{pattern}", versioned=True)
def update_pattern(user: User, call: Call, pattern: Id, body: Pattern) -> PatternView:
    """Replace a Pattern's design. Its stored Chi and its Edges stay."""
    return view_of(keeping.replace(user, pattern, body, call.expected_version))


@operation("DELETE", "/t13/patterns/{pattern}", versioned=True)
def delete_pattern(user: User, call: Call, pattern: Id) -> None:
    """Delete a Pattern and its ledger."""
    keeping.delete(user, pattern, call.expected_version)


@operation("POST", "/t13/patterns/{pattern}/copies", status=201)
def copy_pattern(user: User, pattern: Id, body: PatternCopy) -> PatternView:
    """Use a Pattern as a template. The copy is the caller's, and holds no Chi."""
    return view_of(keeping.copy(user, pattern, body.name))


@operation("PUT", "/t13/patterns/{pattern}/campaign")
def share_pattern(user: User, pattern: Id, body: PatternSharing) -> PatternView:
    """Share a Pattern with one campaign, whose members can then see it and whose house rules price it."""
    return view_of(keeping.share(user, pattern, body.campaign))


@operation("PUT", "/t13/patterns/{pattern}/character")
def give_pattern(user: User, pattern: Id, body: PatternGift) -> PatternView:
    """Give a Pattern to a character, whose player can then see it and use its Chi."""
    return view_of(keeping.give(user, pattern, body.character))


@operation("GET", "/characters/{character}/patterns")
def character_patterns(
    user: User, character: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[PatternView]:
    """The Patterns that a character holds, of those that the caller can see."""
    return reading.with_views(reading.held_by(user, character, after, limit))


@operation("GET", "/t13/patterns/{pattern}/export")
def export_pattern(user: User, pattern: Id) -> PatternFile:
    """One Pattern as a file to import, with its stored Chi and Edges."""
    return PatternFile(patterns=[keeping.visible_pattern(user, pattern).parsed])


@operation("GET", "/t13/export")
def export_patterns(user: User, campaign: LibraryOf = None, after: After = None) -> PatternFile:
    """A library as files to import, each with up to 500 Patterns and 8 MiB."""
    return export_library(user, campaign, after)


@operation("POST", "/t13/import", status=201)
def import_patterns(user: User, body: PatternFile) -> ImportedPatterns:
    """Add a file's Patterns to the caller's library: all of them, or none."""
    return ImportedPatterns(keeping.create_from_file(user, body.patterns))
