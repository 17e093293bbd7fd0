"""A worker builds a journal's exports, so it must know their source."""

from journals.services.archives import SOURCE

__all__ = ["SOURCE"]
