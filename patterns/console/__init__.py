"""The library, the builder, a Pattern's own page, and the Referee's house rules."""

from patterns.console import builder, card, library, reference

__all__ = ["builder", "card", "library", "reference"]
