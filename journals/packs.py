from functools import cache
from pathlib import Path

from django.conf import settings

from journals.rules import pack


@cache
def the_pack() -> pack.Pack:
    """The operator's, or else our own."""
    return pack.read(Path(settings.CHALICE_PACK or pack.OWN_PACK).expanduser())
