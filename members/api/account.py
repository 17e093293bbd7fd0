from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from django.conf import settings
from django.http import FileResponse
from pydantic import Field

from accounts import services
from accounts.api import Email, Password
from accounts.credentials import device_of
from accounts.models import User
from doors.operations import Call, operation
from doors.shapes import Line, Shape
from members import download, emails, recovery


class Confirmation(Shape):
    password: Password


class EmailChange(Shape):
    email: Email | None
    """Leave it empty to have none."""
    password: Password


class Code(Shape):
    code: Line
    """From the message."""


class PasswordChange(Shape):
    password: Password
    new_password: Password
    """At least 8 characters, and not a common one."""


class ResetRequest(Shape):
    email: Email
    """The address that you confirmed."""


class PasswordReset(Code):
    new_password: Password
    """At least 8 characters, and not a common one."""


class Reminders(Shape):
    after_hours: Annotated[int, Field(ge=1, le=168)] | None
    """How long a campaign waits for you before you get a message. Null turns reminders off."""


@dataclass(slots=True)
class AccountDetails:
    id: str
    username: str
    joined: datetime
    email: str | None
    """A confirmed address. Only this one gets reminders and password resets."""
    unconfirmed_email: str | None
    remind_after_hours: int | None
    server_sends_mail: bool


@operation("GET", "/me/account", scope="account")
def account_details(user: User) -> AccountDetails:
    """The caller's email address and reminders."""
    row = User.objects.get(pk=user.pk)
    return AccountDetails(
        id=row.id,
        username=row.username,
        joined=row.date_joined,
        email=row.email or None,
        unconfirmed_email=row.unconfirmed_email or None,
        remind_after_hours=row.remind_after_hours,
        server_sends_mail=settings.SENDS_MAIL,
    )


@operation("PUT", "/me/email", scope="account", sealed=True)
def change_email(user: User, call: Call, body: EmailChange) -> AccountDetails:
    """Send a code to a new address, or send it again. The old address stands until the code is used."""
    emails.claim(services.confirm_password(user, body.password, call.address), body.email)
    return account_details(user)


@operation("POST", "/email-confirmations")
def confirm_email(body: Code) -> None:
    """Confirm an address with the code that was sent to it. A code lasts three days."""
    emails.confirm(body.code)


@operation("PUT", "/me/reminders", scope="account")
def set_reminders(user: User, body: Reminders) -> AccountDetails:
    """Choose when to be told by email that it is the caller's move."""
    User.objects.filter(pk=user.pk).update(remind_after_hours=body.after_hours)
    return account_details(user)


@operation("PUT", "/me/password", scope="account", sealed=True)
def change_password(user: User, call: Call, body: PasswordChange) -> None:
    """Change the password. Every other device, browser and application is signed out.

    Webhooks are turned off, in case whoever knew the old password made one.
    """
    confirmed = services.confirm_password(user, body.password, call.address)
    recovery.change_password(confirmed, body.new_password, device_of(call.credential))


@operation("POST", "/password-resets")
def request_password_reset(call: Call, body: ResetRequest) -> None:
    """Send a code to this address, if an account has confirmed it. The reply is the same either way."""
    recovery.request(body.email, call.address)


@operation("POST", "/password-resets/confirm")
def reset_password(body: PasswordReset) -> None:
    """Set a new password with a code, which works once and for an hour. Everything is signed out."""
    recovery.reset(body.code, body.new_password)


@operation("GET", "/me/data", scope="account")
def download_my_data(user: User) -> FileResponse:
    """Everything that the server holds about the caller, as a zip of JSON files."""
    return download.of(user)


@operation("POST", "/me/deletion", scope="account", sealed=True)
def delete_account(user: User, call: Call, body: Confirmation) -> None:
    """Delete the account for good. Seats in other people's campaigns are vacated, and their stories stay."""
    services.delete_account(services.confirm_password(user, body.password, call.address))
