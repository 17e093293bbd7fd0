from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from oauth2_provider.models import Application
from pydantic import AfterValidator, Field

from accounts import applications as services
from accounts.models import User
from doors.operations import operation
from doors.pages import PAGE_SIZE, After, Limit, Page, page
from doors.shapes import Id, Line, Shape

_NEWEST_FIRST = "-client_id"


class ApplicationSettings(Shape):
    name: Line
    """Users read it when they are asked for their consent."""
    redirect_uris: Annotated[
        list[Annotated[Line, AfterValidator(services.redirect_uri)]], Field(min_length=1, max_length=10)
    ]
    """Where users are sent back to: https, http on 127.0.0.1, or a scheme like org.example.app:/done."""


class NewApplication(ApplicationSettings):
    confidential: bool = False
    """It gets a client secret, which a mobile or browser app could not keep."""


@dataclass(slots=True)
class RegisteredApplication:
    client_id: str
    name: str
    redirect_uris: list[str]
    confidential: bool
    created: datetime
    client_secret: str | None
    """Given only when it is made."""


@dataclass(slots=True)
class Authorization:
    """An application that the caller has let in."""

    client_id: str
    name: str
    developer: str
    scopes: list[str]


def registered(row: Application, secret: str | None = None) -> RegisteredApplication:
    confidential = row.client_type == Application.CLIENT_CONFIDENTIAL
    return RegisteredApplication(
        row.client_id, row.name, row.redirect_uris.split(), confidential, row.created, secret
    )


def authorized(row: Application) -> Authorization:
    scopes = {scope for token in row.accesstoken_set.all() for scope in token.scope.split()}
    return Authorization(row.client_id, row.name, str(row.user), sorted(scopes))


@operation("POST", "/applications", scope="account", status=201, sealed=True)
def register_application(user: User, body: NewApplication) -> RegisteredApplication:
    """Register an application, so that users can let it in through OAuth."""
    return registered(*services.register(user, body.name, body.redirect_uris, body.confidential))


@operation("GET", "/applications", scope="account")
def applications(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[RegisteredApplication]:
    """The applications that the caller has registered."""
    return page(services.registered_by(user), registered, after, limit, _NEWEST_FIRST)


@operation("PUT", "/applications/{application}", scope="account")
def update_application(user: User, application: Id, body: ApplicationSettings) -> RegisteredApplication:
    """Rename an application, or change where it sends users back to."""
    return registered(services.change(user, application, body.name, body.redirect_uris))


@operation("POST", "/applications/{application}/secret", scope="account", sealed=True)
def replace_application_secret(user: User, application: Id) -> RegisteredApplication:
    """Give a confidential application a new secret. The old one stops working at once."""
    return registered(*services.replace_secret(user, application))


@operation("DELETE", "/applications/{application}", scope="account")
def delete_application(user: User, application: Id) -> None:
    """Delete an application, with every token and webhook that it has."""
    services.own(user, application).delete()


@operation("GET", "/authorizations", scope="account")
def authorizations(user: User, after: After = None, limit: Limit = PAGE_SIZE) -> Page[Authorization]:
    """The applications that the caller has let in."""
    return page(services.allowed_by(user), authorized, after, limit, _NEWEST_FIRST)


@operation("DELETE", "/authorizations/{application}", scope="account")
def revoke_authorization(user: User, application: Id) -> None:
    """Shut an application out. Its tokens, streams and webhooks for the caller end."""
    services.withdraw_consent(user, application)
