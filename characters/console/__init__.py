"""My characters, the builder and the printable sheet.

A campaign's page sends a player to the builder with `links.new_character(ruleset, numbers, back_to)`.
"""

from characters.console import builder, pages

__all__ = ["builder", "pages"]
