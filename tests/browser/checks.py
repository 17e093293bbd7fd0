"""What every page must pass. With TRIONFI_SCREENSHOTS naming a folder, each is pictured there."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

PHONE, DESKTOP = 360, 1280


def check(page, name):
    """axe finds nothing serious, and nothing is wider than the window."""
    photograph(page, name)
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    serious = [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def photograph(page, name):
    """At a phone's width and a desktop's, light and dark."""
    if not (folder := os.environ.get("TRIONFI_SCREENSHOTS")):
        return
    size = page.viewport_size
    was_dark = page.evaluate("() => matchMedia('(prefers-color-scheme: dark)').matches")
    for width in (PHONE, DESKTOP):
        page.set_viewport_size({**size, "width": width})
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=Path(folder, f"{name}-{width}-{scheme}.png"), full_page=True)
    page.set_viewport_size(size)
    page.emulate_media(color_scheme="dark" if was_dark else "light")
