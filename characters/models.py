from functools import cached_property

from django.db import models
from django.db.models import Q

from accounts.models import User
from characters.rules.sheet import Sheet
from doors.ids import Keyed
from doors.shapes import LINE_LENGTH
from play.models import Log, Reader


class Characters(models.QuerySet["Character"]):
    def visible_to(self, user: User) -> "Characters":
        """One's own, and those at a table that one may see."""
        return self.filter(Q(owner=user) | Q(log__in=Reader.objects.filter(user=user).values("log")))


class Character(Keyed):
    """At a table, the snapshot holds the sheet, and each move keeps this copy current."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=LINE_LENGTH)
    ruleset = models.CharField(max_length=64)
    sheet = models.JSONField()
    version = models.PositiveIntegerField(default=1)
    log = models.ForeignKey(Log, models.SET_NULL, null=True, blank=True, related_name="characters")

    objects = Characters.as_manager()

    def __str__(self) -> str:
        return self.name

    @cached_property
    def parsed(self) -> Sheet:
        return Sheet.model_validate(self.sheet)
