from random import SystemRandom

from accounts.models import User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page
from doors.shapes import Id
from patterns import reading
from patterns.reading import LedgerLine, PatternView
from patterns.rules.ledger import ChiChange
from patterns.rules.rolls import AnnexRoll, AnnexToRoll, roll
from patterns.services import keeping


@operation("POST", "/t13/patterns/{pattern}/ledger", scope="play", versioned=True)
def change_pattern_chi(user: User, call: Call, pattern: Id, body: ChiChange) -> PatternView:
    """Store or spend Chi, or gain, promote, demote or give up an Edge."""
    return reading.view_of(keeping.record(user, pattern, body, call.expected_version))


@operation("GET", "/t13/patterns/{pattern}/ledger")
def pattern_ledger(
    user: User, pattern: Id, after: After = None, limit: Limit = PAGE_SIZE
) -> Page[LedgerLine]:
    """Every change to a Pattern's Chi and Edges, newest first, with the balance after it."""
    return reading.ledger_of(keeping.visible_pattern(user, pattern), after, limit)


@operation("POST", "/t13/patterns/{pattern}/rolls", scope="play")
def roll_annex(user: User, pattern: Id, body: AnnexToRoll) -> AnnexRoll:
    """Roll an Annex's die, and apply the Edges and Glows that are arithmetic. Stores nothing."""
    return roll(keeping.visible_pattern(user, pattern).parsed, body, SystemRandom())
