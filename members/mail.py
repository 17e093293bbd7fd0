"""Sending a message. Only jobs do, so that no request waits for the mail server."""

from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import urlencode

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from accounts.models import User
from doors.problems import Conflict
from doors.rates import Rate
from play.outbox.jobs import MAIL, job

TO_AN_ADDRESS = Rate("messages to this email address", 5, seconds=3600)

mail_job = job(MAIL, attempts=14, lease=timedelta(minutes=2))


def must_be_on() -> None:
    if not settings.SENDS_MAIL:
        raise Conflict("This server sends no mail. Ask its operator for help.", code="mail_is_off")


def link(path: str, **query: str) -> str:
    """Never from a request's Host header."""
    address = f"{settings.PUBLIC_URL}{path}"
    return f"{address}?{urlencode(query, safe=':')}" if query else address


def send(user: User, to: str, name: str, headers: Mapping[str, str] | None = None, **context: object) -> None:
    """The template's first line is the subject."""
    text = render_to_string(f"members/mail/{name}.txt", {"user": user, **context})
    subject, _, body = text.strip().partition("\n\n")
    EmailMessage(
        subject, f"{body}\n", to=[to], headers={"Auto-Submitted": "auto-generated", **(headers or {})}
    ).send()
