from importlib import import_module
from pathlib import Path

from accounts.quotas import QUOTAS
from tests.limits.page import ROWS, TRIED


def test_every_limit_on_the_page_has_a_trial():
    """How long things last is tested beside each of them."""
    for file in Path(__file__).parent.glob("*.py"):
        if file.stem.startswith(("test_", "capped_")):
            import_module(f"tests.limits.{file.stem}")
    assert [row.what for row in ROWS if row not in TRIED and row.section != "Times"] == []


def test_every_quota_is_on_the_page():
    import_module("config.api")
    assert [row.what.split("`")[1] for row in ROWS if row.section == "Quotas"] == sorted(QUOTAS)
