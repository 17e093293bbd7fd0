"""The shelf of journals, the page where one is played, and the pages where it is read and mended."""

from journals.console import playing, reading, shelf, writing

__all__ = ["playing", "reading", "shelf", "writing"]
