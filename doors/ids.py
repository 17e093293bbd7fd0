"""Ids sort by the time they were made, so a list pages on its primary key."""

import secrets
import time

from django.db import models


def new_id() -> str:
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(9)}"


class Keyed(models.Model):
    id = models.CharField(primary_key=True, max_length=64, default=new_id, editable=False)

    class Meta:
        abstract = True
