"""The rules pages of every installed app: `<app>/rules/pages/<book>/<NN>-<section>.md`.

A page begins with `# Its title`. A book's own title and credits are in an `index.md` beside its sections.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.apps import apps
from markdown_it import MarkdownIt

from doors.details import rule_link
from doors.problems import Missing

_MARKDOWN = MarkdownIt("js-default")  # This preset escapes raw HTML.


def _render(markdown: str) -> str:
    tokens = _MARKDOWN.parse(markdown)
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which the Content-Security-Policy would block.
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return html


@dataclass(frozen=True)
class Text:
    slug: str
    url: str
    title: str
    markdown: str

    @cached_property
    def html(self) -> str:
        return _render(self.markdown)


@dataclass(frozen=True)
class Book:
    cover: Text
    sections: dict[str, Text]

    def section(self, slug: str) -> Text:
        if slug not in self.sections:
            raise Missing("section")
        return self.sections[slug]


def _text(slug: str, rule: str, source: str) -> Text:
    heading, _, body = source.partition("\n")
    return Text(slug, rule_link(rule), heading.removeprefix("# "), body.strip())


def read_book(folder: Path) -> Book:
    index = folder / "index.md"
    cover = index.read_text("utf-8") if index.exists() else folder.name.replace("-", " ").title()
    pages = {path.stem[3:]: path.read_text("utf-8") for path in sorted(folder.glob("[0-9][0-9]-*.md"))}
    return Book(
        _text(folder.name, folder.name, cover),
        {slug: _text(slug, f"{folder.name}/{slug}", source) for slug, source in pages.items()},
    )


@cache
def shelf() -> dict[str, Book]:
    folders = [
        folder for app in apps.get_app_configs() for folder in sorted(Path(app.path).glob("rules/pages/*/"))
    ]
    return {folder.name: read_book(folder) for folder in folders}


def book(slug: str) -> Book:
    if slug not in shelf():
        raise Missing("rulebook")
    return shelf()[slug]
