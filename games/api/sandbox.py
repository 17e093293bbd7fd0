from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from accounts.models import User
from doors.operations import operation
from doors.shapes import Id, Shape
from games.rules.views import TableView
from games.services import sandbox
from games.services.table import look


class NewSandbox(Shape):
    ruleset: Id = "star-moon-cross"
    """An id from `/rulesets`."""
    stand_ins: Annotated[int, Field(ge=2, le=5)] = 2


@dataclass(slots=True)
class Sandbox:
    id: str
    """The campaign's."""
    table: TableView


@operation("POST", "/sandbox", status=201)
def create_sandbox(user: User, body: NewSandbox) -> Sandbox:
    """Make a campaign that one person can play alone.

    The caller hosts it with a ready-made character, and the server plays the other seats.
    """
    campaign_id = sandbox.make(user, body.ruleset, body.stand_ins)
    return Sandbox(campaign_id, look(user, campaign_id))
