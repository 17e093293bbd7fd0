from accounts.models import User
from doors.operations import operation
from doors.shapes import Id
from games.chronicle import checklist
from games.chronicle.access import member
from games.chronicle.checklist import ChecklistEdit, GroupChecklist


@operation("GET", "/campaigns/{campaign}/checklist")
def first_session_checklist(user: User, campaign: Id) -> GroupChecklist:
    """The First Session Checklist's topics, each player's answers, and where they differ. For players."""
    return checklist.read(member(user, campaign))


@operation("PUT", "/campaigns/{campaign}/checklist", scope="play")
def answer_checklist(user: User, campaign: Id, body: ChecklistEdit) -> GroupChecklist:
    """Replace the caller's answers. An edit from an old `version` is refused."""
    checklist.answer(member(user, campaign), body)
    return first_session_checklist(user, campaign)
