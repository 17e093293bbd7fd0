"""Checking a password. The API and both admin sites come through here, so one limit covers them all."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest

from accounts.models import User
from doors.rates import Rate, address_of

LOGINS = Rate("log-ins from this address", 60, seconds=60)
GUESSES = Rate("wrong passwords for this name from this address", 10, seconds=600)
GUESSES_FROM_ANYWHERE = Rate("wrong passwords for this name", 100, seconds=3600)


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's parameters. Django's take 100 MB and eight threads for each log-in."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


class LimitedBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **given: Any,
    ) -> User | None:
        address = address_of(request) if request else given.get("address", "")
        name = (username or "").casefold()
        guesses = ((GUESSES, f"{address} {name}"), (GUESSES_FROM_ANYWHERE, name))
        LOGINS.spend(address)
        for rate, key in guesses:
            rate.spend(key)
        user = super().authenticate(request, username, password)
        if user is not None:
            for rate, key in guesses:
                rate.refund(key)
        return user
