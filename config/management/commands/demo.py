"""An app adds sample content with a `demo` module whose `furnish(user)` yields (label, path) pairs.

It runs at every start, so it makes only what is missing.
"""

import secrets
from collections.abc import Iterator
from importlib import import_module
from itertools import count

from django.apps import apps
from django.contrib.auth.models import Group
from django.db import transaction
from django.utils.module_loading import module_has_submodule

from accounts.models import User
from config.management.commands import serve


class Command(serve.Command):
    help = "Serves with sample content, and prints a login. Each start sets a new password."

    def announce(self, address: str) -> None:
        password = secrets.token_hex(8)
        with transaction.atomic():
            user = _demo_user()
            user.set_password(password)
            user.save()
            places = [*_furnish(user), ("REST API", "/api/docs"), ("GraphQL", "/graphql")]
        super().announce(address)
        self.stdout.write(f"\n  Username: {user.username}\n  Password: {password}\n\n")
        width = max(len(label) for label, _ in places)
        for label, path in places:
            self.stdout.write(f"  {label:{width}}  {address}{path}")
        self.stdout.write("\nPress Ctrl+C to stop.")


def _demo_user() -> User:
    """A group marks the account, so that a player who signed up as "demo" keeps theirs."""
    mark, _ = Group.objects.get_or_create(name="Demo account")
    user = User.objects.filter(groups=mark).first()
    if user is None:
        names = (f"demo-{number}" if number > 1 else "demo" for number in count(1))
        user = User.objects.create_user(next(name for name in names if not User.objects.named(name).exists()))
        user.groups.add(mark)
    return user


def _furnish(user: User) -> Iterator[tuple[str, str]]:
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "demo"):
            yield from import_module(f"{app.name}.demo").furnish(user)
