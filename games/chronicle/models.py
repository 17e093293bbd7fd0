from django.db import models
from django.utils import timezone

from accounts.models import User
from doors.ids import Keyed
from games.models import Campaign


class Bookmark(models.Model):
    """How far the index has read. It, `Marker`, `Shelved` and `Posting` can be made again from the log."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="bookmark")
    through = models.PositiveIntegerField(default=0)
    trump_plays = models.JSONField(default=dict, help_text="How often each trump has been played.")

    def __str__(self) -> str:
        return f"{self.campaign_id} through {self.through}"


class Marker(models.Model):
    """An event at which a session or a scene starts, or a scene stops. It holds until the next marker."""

    pk = models.CompositePrimaryKey("campaign", "number")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    session = models.PositiveIntegerField()
    turn = models.TextField(help_text="Whose turn it is, in the log's words.")
    title = models.TextField()
    at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "session", "number"], name="markers_by_session"),
            models.Index(fields=["campaign", "kind", "number"], name="markers_by_kind"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.number}"


class Shelved(models.Model):
    """An event belongs on this shelf. Only what is public is indexed."""

    pk = models.CompositePrimaryKey("campaign", "shelf", "number")
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    shelf = models.CharField(max_length=40)
    number = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.number} on {self.shelf}"


class Posting(models.Model):
    """Which events in one block of a log hold a word, a bit to each. See `play.bitmaps`."""

    pk = models.CompositePrimaryKey("campaign", "term", "block")
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    term = models.CharField(max_length=40)
    block = models.PositiveIntegerField()
    bits = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.term} in block {self.block}"


class Wording(models.Model):
    """What an event said before an edit. Revision 0 is what was said at the table."""

    pk = models.CompositePrimaryKey("campaign", "number", "revision")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="wordings", db_index=False)
    number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    title = models.TextField()
    words = models.TextField()
    replaced = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.number}, revision {self.revision}"


class Paper(Keyed):
    """Something that any player may rewrite. `terms` is what a search matches."""

    version = models.PositiveIntegerField(default=0)
    terms = models.TextField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Known(Paper):
    """An entry of Characters Known."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="known")
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=200)
    home = models.CharField(max_length=200)
    relation = models.CharField(max_length=200)
    notes = models.TextField()

    def __str__(self) -> str:
        return self.name


class Mention(models.Model):
    """A play that made an entry of Characters Known, or added to it."""

    pk = models.CompositePrimaryKey("known", "number")
    known = models.ForeignKey(Known, models.CASCADE, related_name="mentions", db_index=False)
    number = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.known_id} in {self.number}"


class TrumpNote(Paper):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="trump_notes", db_index=False)
    card = models.CharField(max_length=40)
    notes = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "card", name="one_note_to_a_trump")]

    def __str__(self) -> str:
        return self.card


class SettingPage(Paper):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="setting_pages")
    title = models.CharField(max_length=200)
    text = models.TextField()

    def __str__(self) -> str:
        return self.title


class PageVersion(models.Model):
    """Every version of a setting page, the present one included."""

    pk = models.CompositePrimaryKey("page", "version")
    page = models.ForeignKey(SettingPage, models.CASCADE, related_name="versions", db_index=False)
    version = models.PositiveIntegerField()
    title = models.CharField(max_length=200)
    text = models.TextField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.page_id}, version {self.version}"


class Preferences(Keyed):
    """A player's First Session Checklist. One with no player came from an archive, and goes with its seat."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="preferences", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0)
    answers = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "seat", name="one_checklist_to_a_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat} at {self.campaign_id}"
