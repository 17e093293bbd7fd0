from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from doors.ids import Keyed


class Users(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def named(self, username: str) -> models.QuerySet["User"]:
        """A name is the same in any letter case."""
        return self.alias(folded=Lower("username")).filter(folded=Lower(models.Value(username)))


class User(Keyed, auth.AbstractUser):
    is_stand_in = models.BooleanField(default=False, help_text="Played by the server. It cannot log in.")

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_in_any_case")]


class Tokens(models.QuerySet["Token"]):
    def visible_to(self, user: User) -> "Tokens":
        return self.filter(user=user)


class Token(Keyed):
    """A device's token. Only its hash is stored, and revoking it deletes the row."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    objects = Tokens.as_manager()

    def __str__(self) -> str:
        return self.name
