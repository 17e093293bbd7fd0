import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chronicle", "0001_initial"),
        ("games", "0002_seats_and_deadlines"),
    ]

    operations = [
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign",
                        "term",
                        "block",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("term", models.CharField(max_length=40)),
                ("block", models.PositiveIntegerField()),
                ("bits", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Shelved",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "campaign",
                        "shelf",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("shelf", models.CharField(max_length=40)),
                ("number", models.PositiveIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.campaign",
                    ),
                ),
            ],
        ),
        migrations.DeleteModel(
            name="Term",
        ),
        # With no bookmark, a campaign's index is made again from its log.
        migrations.RunSQL(["DELETE FROM chronicle_marker", "DELETE FROM chronicle_bookmark"]),
    ]
