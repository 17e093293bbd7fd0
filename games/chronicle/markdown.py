"""A setting page's Markdown, as safe HTML and as the plain blocks of a book."""

from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.tree import SyntaxTreeNode

from play.books.model import Block, Heading, Item, Items, Prose, Table

# This preset escapes HTML and refuses script links. An image would tell its server who reads the page.
_MARKDOWN = MarkdownIt("js-default", {"maxNesting": 20}).disable("image")
MOST_CELLS = 25_000


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Short rows are padded, so a page could make millions of cells. Tables past the limit stay as text."""
    if state.env.get("cells", 0) >= MOST_CELLS:
        return False
    start = len(state.tokens)
    found = table(state, first, end, silent)
    state.env["cells"] = state.env.get("cells", 0) + sum(one.type == "inline" for one in state.tokens[start:])
    return found


_MARKDOWN.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


@lru_cache(maxsize=32)
def as_html(text: str) -> str:
    """Its headings start below the page's own, and it sets no style: the console's policy allows none."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def as_blocks(text: str) -> Iterator[Block]:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.children is not None:
            # Emphasis can nest deeper than Python recurses, so it is flattened before the tree is built.
            token.content = "".join(
                " " if bit.type.endswith("break") else bit.content for bit in token.children
            )
            token.children = None
    for node in SyntaxTreeNode(tokens).children:
        if node.type == "heading":
            yield Heading(_words(node))
        elif node.type.endswith("_list"):
            yield Items([_item(item) for item in node.children])
        elif node.type == "table":
            head, *rows = (
                [_words(cell) for cell in row.children] for part in node.children for row in part.children
            )
            yield Table(head, rows)
        elif words := _words(node):
            yield Prose(words)


def _item(item: SyntaxTreeNode) -> Item:
    return Item(f"{item.info}. {_words(item)}" if item.info else _words(item))


def _words(node: SyntaxTreeNode) -> str:
    return "\n".join(map(_words, node.children)) if node.children else node.content.rstrip()
