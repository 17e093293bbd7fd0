from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from accounts import services
from accounts.models import Token, User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.shapes import Id, Line, Shape, storable

Username = Annotated[str, Field(min_length=1, max_length=40), AfterValidator(storable)]
Password = Annotated[str, Field(min_length=1, max_length=1000, repr=False)]


class NewUser(Shape):
    username: Username
    password: Password
    """At least 8 characters, and not a common one."""
    invitation: Id | None = None
    """A campaign's invitation code, which the new user accepts. Needed unless sign-up is open."""


class LogIn(Shape):
    username: Username
    password: Password
    name: Line = "Unnamed device"
    """The device's name, for telling tokens apart."""


@dataclass(slots=True)
class Account:
    id: str
    username: str


@dataclass(slots=True)
class Device:
    id: str
    name: str
    created: datetime


@dataclass(slots=True)
class NewToken(Device):
    token: str
    """Shown this once."""


@operation("POST", "/users", status=201)
def sign_up(call: Call, body: NewUser) -> Account:
    """Make an account."""
    user = services.sign_up(body.username, body.password, body.invitation, call.address)
    return Account(user.id, user.username)


@operation("GET", "/me")
def me(user: User) -> Account:
    """The caller's account."""
    return Account(user.id, user.username)


@operation("POST", "/tokens", status=201)
def create_token(call: Call, body: LogIn) -> NewToken:
    """Sign a device in."""
    token, secret = services.log_in(body.username, body.password, body.name, call.address)
    return NewToken(token.id, token.name, token.created, secret)


@operation("GET", "/tokens")
def tokens(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[Device]:
    """The caller's signed-in devices."""
    return page(
        Token.objects.visible_to(user), lambda row: Device(row.id, row.name, row.created), after, limit
    )


@operation("DELETE", "/tokens/{token}")
def revoke_token(user: User, token: Id) -> None:
    """Sign a device out. Its streams end."""
    services.revoke_token(user, token)
