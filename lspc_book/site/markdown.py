"""Read a page's Markdown as the build does, with MyST's parser."""

from collections.abc import Iterator
from itertools import pairwise

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.parsers.mdit import create_md_parser
from sphinx.application import Sphinx


def _blocks(app: Sphinx, markdown: str) -> list[Token]:
    parser = create_md_parser(app.env.myst_config, RendererHTML)  # type: ignore[attr-defined]
    return parser.disable("inline").parse(markdown)


def headings(app: Sphinx, markdown: str) -> dict[int, str]:
    """Map each heading's line to its Markdown, less any comment that holds its anchor."""
    return {
        opening.map[0]: text.content.partition(" <!--")[0]
        for opening, text in pairwise(_blocks(app, markdown))
        if opening.type == "heading_open" and opening.map
    }


def directives(app: Sphinx, markdown: str) -> Iterator[list[str]]:
    """Yield each directive's first line as words, such as ["{experiment}", PAGE, NAME]."""
    for block in _blocks(app, markdown):
        if block.type in ("fence", "colon_fence") and block.info.lstrip().startswith("{"):
            yield block.info.split()
            yield from directives(app, block.content)
