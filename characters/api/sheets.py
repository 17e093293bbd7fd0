from accounts.models import User
from characters import history, services
from characters.reviews import CharacterView, SheetReview, review_draft, view_of
from characters.rules.sheet import Sheet
from characters.rules.starting import StartingNumbers
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.shapes import Id, Shape
from play.reading import LogEvent


class SheetToCheck(Shape):
    sheet: Sheet
    numbers: StartingNumbers | None = None
    """A group's own starting numbers. If left out, the book's."""


@operation("POST", "/characters", status=201)
def create_character(user: User, body: Sheet) -> CharacterView:
    """Store a character. An unfinished draft is stored too, and the reply lists its problems."""
    return view_of(services.create_character(user, body))


@operation("POST", "/characters/check", scope="read")
def check_character(user: User, body: SheetToCheck) -> SheetReview:
    """List a draft's problems and the points that it has left, and store nothing."""
    return review_draft(body.sheet, body.numbers)


@operation("GET", "/characters")
def characters(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[CharacterView]:
    """The caller's own characters, newest first."""
    return page(user.characters.all(), view_of, after, limit)


@operation("GET", "/characters/{character}")
def character(user: User, character: Id) -> CharacterView:
    """One of the caller's characters, or one in a campaign that the caller can see."""
    return view_of(services.visible_character(user, character))


@operation("GET", "/characters/{character}/history")
def character_history(
    user: User, character: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[LogEvent]:
    """What play has changed on the sheet, newest first. Each event's `facts` name its session and scene."""
    return history.changes(user, services.visible_character(user, character), after, limit)


@operation("PUT", "/characters/{character}", versioned=True)
def update_character(user: User, call: Call, character: Id, body: Sheet) -> CharacterView:
    """Replace the sheet of a character who is not in a campaign."""
    return view_of(services.replace_sheet(user, character, body, call.expected_version))


@operation("DELETE", "/characters/{character}", versioned=True)
def delete_character(user: User, call: Call, character: Id) -> None:
    """Delete a character who is not in a campaign."""
    services.delete_character(user, character, call.expected_version)
