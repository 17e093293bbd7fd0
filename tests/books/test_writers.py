import io
import subprocess
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from play.books import epub, html, markdown, pdf
from play.books.model import Items, Prose, Reading, Spread, Table, Unwritable
from play.books.typesetter import NEEDS_SYSTEM_FONTS
from tarot.cards import Card
from tests.books.samples import SCRIPTS, book_of, everywhere
from tests.support.programs import program

MARKUP = '<script>x</script> &amp; #panic("a") *b* _c_ [d](e) `f` ~~g~~ $h$ | \\'
LINE_STARTS = [
    "# a",
    "- b",
    "+ c",
    "1. d",
    "2) e",
    "> f",
    "===",
    "---",
    "```",
    "[g]: h",
    "<div>",
    "| i |",
    ":-:",
]
PLACES = 19


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def rendered(book):
    return Parsed(
        MarkdownIt().enable(["table", "strikethrough"]).render(markdown.write(book).content.decode())
    )


def in_html(book):
    return Parsed(html.write(book).content.decode())


def in_epub(book):
    archive = zipfile.ZipFile(io.BytesIO(epub.write(book).content))
    return Parsed(
        "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith("html"))
    )


def printed(written):
    command = [program("pdftotext"), "-raw", "-", "-"]
    return subprocess.run(command, input=written.content, capture_output=True, check=True).stdout.decode()


@pytest.mark.parametrize("read", [rendered, in_html, in_epub])
def test_markup_stays_text(read):
    plain, marked = read(everywhere("PLAIN")), read(everywhere(MARKUP))
    assert plain.text.count("PLAIN") >= PLACES
    assert (marked.tags, marked.text) == (plain.tags, plain.text.replace("PLAIN", MARKUP))


def test_no_line_starts_a_markdown_block():
    for joint in ("\n", "\n\n", "\n\n    "):
        shown = rendered(book_of(Prose(joint.join(LINE_STARTS))))
        assert shown.tags - {"br"} == rendered(book_of(Prose("x"))).tags
        assert "\n".join(LINE_STARTS) in shown.text


def test_typst_code_stays_text():
    written = pdf.write(everywhere(MARKUP))
    assert "".join(printed(written).split()).casefold().count("".join(MARKUP.split())) >= PLACES
    assert written.warnings == []


def test_the_letters_set_without_system_fonts_all_print():
    letters = [c for c in map(chr, range(0x2300)) if c.isprintable() and not NEEDS_SYSTEM_FONTS.match(c)]
    written = pdf.write(book_of(Prose(" ".join(letters))))
    assert written.warnings == []
    assert {"ł", "ſ", "…", "−"} <= set(printed(written))


def test_every_script_prints():
    for font in ("NotoSansHebrew", "NotoSansCJK", "NotoColorEmoji"):
        if not any(Path("/usr/share/fonts").rglob(f"{font}*")):
            pytest.skip(f"needs the font {font}, which is not installed")
    written = pdf.write(book_of(*map(Prose, SCRIPTS.values())))
    assert written.warnings == []
    assert set("".join(SCRIPTS.values())) - set(printed(written)) <= set(" \u200d\ufe0f")


def test_a_glyph_with_no_font_is_named_and_not_a_box():
    written = pdf.write(book_of(Prose('a "\u0378" \ue000 \U0003134a ж')))
    (warning,) = written.warnings
    assert "U+0378, U+E000, U+3134A CJK UNIFIED IDEOGRAPH-3134A." in warning
    assert "fonts-noto-core" in warning
    assert 'a "[U+0378]" [U+E000] [U+3134A] ж' in printed(written)


def test_nothing_runs_off_the_page_and_empty_blocks_are_harmless():
    tall = Reading(Card.FOOL, "Tall", text="line\n" * 200)
    text = printed(
        pdf.write(book_of(Prose("w" * 500), tall, Spread([]), Items([]), Table(["a"], []), Prose("")))
    )
    assert (text.count("w"), text.count("line")) == (500, 200)


def test_a_typesetter_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(pdf, "PATIENCE_SECONDS", 0.001)
    with pytest.raises(Unwritable, match="took over"):
        pdf.write(book_of())


def test_a_book_too_long_for_a_pdf_is_refused_at_once():
    with pytest.raises(Unwritable, match="4,000,000"):
        pdf.write(book_of(Prose("word " * 800_001)))


def test_the_epub_passes_epubcheck(tmp_path):
    path = tmp_path / "book.epub"
    path.write_bytes(epub.write(everywhere(f"{MARKUP} \x01\x0b\uffff {' '.join(SCRIPTS.values())}")).content)
    command = [
        program("java"),
        "-XX:TieredStopAtLevel=1",
        "-jar",
        program("epubcheck"),
        "--failonwarnings",
        path,
    ]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
