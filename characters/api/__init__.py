from characters.api import reference, sheets

__all__ = ["reference", "sheets"]
