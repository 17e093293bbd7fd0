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
    # `email` holds only an address that its owner confirmed, or that the operator typed.
    unconfirmed_email = models.EmailField(blank=True, default="", db_default="")
    remind_after_hours = models.PositiveSmallIntegerField(
        null=True, blank=True, default=1, help_text="How long a game waits before a reminder. Empty for none."
    )
    reminded = models.DateTimeField(null=True, blank=True, editable=False)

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


class QuotaSetting(models.Model):
    """The operator's figure for one quota."""

    name = models.CharField("quota", max_length=40)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="+", help_text="Empty for everyone."
    )
    most = models.PositiveIntegerField("limit")

    class Meta:
        verbose_name = "quota"
        constraints = [
            models.UniqueConstraint("user", "name", name="one_quota_for_a_user"),
            models.UniqueConstraint("name", condition=models.Q(user=None), name="one_quota_for_everyone"),
        ]

    def __str__(self) -> str:
        return f"{self.most} {self.name} for {self.user or 'everyone'}"
