from journals.api import journals, writing

__all__ = ["journals", "writing"]
