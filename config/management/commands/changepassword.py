from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts.models import User
from accounts.services import sign_out_everywhere


class Command(changepassword.Command):
    help = "Sets a user's password, and signs them out of every device and application."

    def handle(self, *args: Any, **options: Any) -> Any:
        if not options["username"]:
            raise CommandError("Name the user: trionfi changepassword USERNAME")
        done = super().handle(*args, **options)
        sign_out_everywhere(User.objects.get(username=options["username"]))
        return done
