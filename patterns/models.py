from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from characters.models import Character
from doors.ids import Keyed
from doors.shapes import LINE_LENGTH
from patterns.rules.house_rules import PatternRules
from patterns.rules.pattern import Pattern
from play.models import Log, Reader


class Library(models.Model):
    """A user's Patterns, or those shared with a campaign. Its id is that user's, or that campaign's.

    Whatever changes its search index locks this row first.
    """

    id = models.CharField(primary_key=True, max_length=64)
    user = models.OneToOneField(User, models.CASCADE, null=True, related_name="+")
    campaign = models.OneToOneField(Log, models.CASCADE, null=True, related_name="+")
    house_rules = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0, help_text="Of the house rules.")
    size = models.PositiveIntegerField(default=0)
    next_place = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "libraries"

    def __str__(self) -> str:
        return f"Library {self.id}"

    @cached_property
    def rules(self) -> PatternRules:
        return PatternRules.model_validate(self.house_rules)


class StoredPatterns(models.QuerySet["StoredPattern"]):
    def visible_to(self, user: User) -> "StoredPatterns":
        """One's own, those shared with one's campaigns, and those that one's characters hold."""
        return self.filter(
            Q(owner=user)
            | Q(campaign__in=Reader.objects.filter(user=user).values("log"))
            | Q(holder__in=Character.objects.filter(owner=user).values("pk"))
        )


class StoredPattern(Keyed):
    """`place` and `shared_place` number it in its owner's library and in its campaign's."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="patterns", db_index=False)
    place = models.PositiveIntegerField()
    campaign = models.ForeignKey(Log, models.SET_NULL, null=True, related_name="patterns", db_index=False)
    shared_place = models.PositiveIntegerField(null=True)
    holder = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="patterns", db_index=False)
    name = models.CharField(max_length=LINE_LENGTH)
    body = models.JSONField()
    version = models.PositiveIntegerField(default=1)

    objects = StoredPatterns.as_manager()

    class Meta:
        verbose_name = "Pattern"
        constraints = [
            models.UniqueConstraint(fields=["owner", "place"], name="one_pattern_to_a_place"),
            models.UniqueConstraint(
                fields=["campaign", "shared_place"], name="one_shared_pattern_to_a_place"
            ),
        ]
        indexes = [models.Index(fields=["holder", "id"], name="patterns_by_holder")]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def parsed(self) -> Pattern:
        return Pattern.model_validate(self.body)

    @property
    def priced_by(self) -> str:
        """The id of the library whose house rules it follows."""
        return self.campaign_id or self.owner_id


class Posting(models.Model):
    """Which places in one block of a library have a term, a bit to each. See `play.bitmaps`."""

    pk = models.CompositePrimaryKey("library", "term", "block")
    library = models.ForeignKey(Library, models.CASCADE, related_name="+", db_index=False)
    term = models.CharField(max_length=40)
    block = models.PositiveIntegerField()
    bits = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.term} in block {self.block}"


class LedgerEntry(models.Model):
    """A change to stored Chi or Edges, and the balance after it. `version` is the Pattern's after it."""

    pk = models.CompositePrimaryKey("pattern", "version")
    pattern = models.ForeignKey(StoredPattern, models.CASCADE, related_name="ledger", db_index=False)
    version = models.PositiveIntegerField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    type = models.CharField(max_length=10)
    text = models.TextField()
    note = models.CharField(max_length=LINE_LENGTH, blank=True)
    chi = models.PositiveIntegerField()
    yin = models.PositiveIntegerField()
    yang = models.PositiveIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return self.text
