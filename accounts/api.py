from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from pydantic import AfterValidator, Field, StringConstraints

from accounts import quotas, services
from accounts.models import Token, User
from doors.operations import Call, operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.shapes import Id, Line, Shape, storable

USERNAME_LENGTH = 40


def _normal(username: str) -> str:
    """One character can stand for several, as ㌖ does for six."""
    normal = User.normalize_username(storable(username))
    if len(normal) > USERNAME_LENGTH:
        raise ValueError(f"Written out, this name has more than {USERNAME_LENGTH} characters.")
    return normal


Username = Annotated[str, Field(min_length=1, max_length=USERNAME_LENGTH), AfterValidator(_normal)]
Password = Annotated[str, Field(min_length=1, max_length=1000, repr=False)]


def _deliverable(address: str) -> str:
    try:
        validate_email(address)
    except ValidationError:
        raise ValueError("Give an email address, like ada@example.org.") from None
    return address


Email = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(storable),
    AfterValidator(_deliverable),
]


class NewUser(Shape):
    username: Username
    password: Password
    """At least 8 characters, and not a common one."""
    email: Email | None = None
    """For resetting the password, and for reminders. A message asks you to confirm it."""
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
    user = services.sign_up(body.username, body.password, body.invitation, call.address, body.email)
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


@operation("GET", "/tokens", scope="account")
def tokens(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[Device]:
    """The caller's signed-in devices."""
    return page(
        Token.objects.visible_to(user), lambda row: Device(row.id, row.name, row.created), after, limit
    )


@operation("DELETE", "/tokens/{token}", scope="account")
def revoke_token(user: User, token: Id) -> None:
    """Sign a device out. Its streams end."""
    services.revoke_token(user, token)


@dataclass(slots=True)
class Allowance:
    name: str
    used: int
    limit: int


@operation("GET", "/me/quotas")
def my_quotas(user: User) -> list[Allowance]:
    """How much the caller has, and may have."""
    limits = quotas.limits(user)
    return [Allowance(name, quotas.QUOTAS[name].used_by(user), most) for name, most in limits.items()]
