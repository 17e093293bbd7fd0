import ast
import re
import tomllib
from pathlib import Path

from play.rulebook import books

ROOT = Path(__file__).parents[2]
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]


def rules_named(source):
    """Every `book/section` string, and whatever string is passed as a `rule`.

    A module may also list bare sections as `Section = Literal[...]`. Each must be in some book.
    """
    homes = {section: slug for slug, book in books.shelf().items() for section in book.sections}
    a_rule = re.compile(rf"(?:/rules/)?((?:{'|'.join(books.shelf())})/[\w-]+)")
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.keyword(arg="rule", value=ast.Constant(value=str(text))) if "/" in text:
                yield text
            case ast.Assign(
                targets=[ast.Name(id="Section")], value=ast.Subscript(slice=ast.Tuple(elts=names))
            ):
                yield from (f"{homes.get(name.value)}/{name.value}" for name in names)
            case ast.Constant(value=str(text)) if found := a_rule.fullmatch(text):
                yield found[1]


def test_the_search_finds_rules_that_do_not_exist():
    source = 'RULE = "amber/nonsense"; Refusal("code", "detail", rule="chess/castling"); "text/html"'
    assert set(rules_named(source)) == {"amber/nonsense", "chess/castling"}
    assert list(rules_named('Section = Literal["marking", "x"]')) == ["amber/marking", "None/x"]


def test_every_rule_named_in_the_source_has_a_page(client):
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    named = {rule for path in files for rule in rules_named(path.read_text())}
    assert "amber/characters" in named
    assert [rule for rule in sorted(named) if client.get(f"/rules/{rule}").status_code != 200] == []


def test_every_page_is_reached_from_the_shelf_and_no_link_is_broken(client):
    waiting, seen = {"/rules/"}, set()
    while waiting:
        seen.add(address := waiting.pop())
        response = client.get(address)
        assert response.status_code == 200, address
        assert "default-src 'none'" in response["Content-Security-Policy"]
        waiting |= set(re.findall(r'href="(/rules/[^"#]*)', response.text)) - seen
    assert seen >= {page.url for book in books.shelf().values() for page in book.sections.values()}


def test_a_missing_page_offers_the_shelf(client):
    for address in ("/rules/chess", "/rules/amber/castling"):
        response = client.get(address)
        assert (response.status_code, 'href="/rules/amber"' in response.text) == (404, True)


def test_a_page_holds_no_raw_html_and_no_inline_style(tmp_path):
    (tmp_path / "01-odd.md").write_text("# Odd\n\n<script>x</script>\n\n| a |\n|--:|\n| 1 |\n")
    html = books.read_book(tmp_path).section("odd").html
    assert "&lt;script&gt;" in html
    assert "<td>1</td>" in html


def test_the_api_gives_the_same_pages(caller):
    contents = caller.ok("GET", "/rules/star-moon-cross")
    assert contents in caller.ok("GET", "/rules")
    assert contents["sections"][0]["url"] == "/rules/star-moon-cross/overview"
    page = caller.ok("GET", "/rules/star-moon-cross/tricks")
    assert (page["title"], "> **Ruling.**" in page["markdown"]) == ("Tricks", True)
    assert caller.graphql('{ rule(book: "amber", section: "tricks") { url } }')["data"] == {
        "rule": {"url": "/rules/amber/tricks"}
    }
    assert caller.refused("GET", "/rules/amber/castling") == (404, "not_found")
