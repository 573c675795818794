"""The Present button, and the cell tags that say what goes on a slide. slides.js does the rest."""

from typing import Any

from nbformat import NotebookNode
from sphinx.application import Sphinx

from .book import chapters_of
from .pages import NOTEBOOK_READ

TAGS = {"slide", "no-slide"}


def mark_tagged_prose(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    """A code cell's tags reach the page as classes, but a Markdown cell leaves no element."""
    for cell in notebook.cells:
        tags = TAGS.intersection(cell.metadata.get("tags", []))
        if tags and cell.cell_type == "markdown":
            start, end = (f'<div data-slides="{tag}" hidden></div>' for tag in (min(tags), ""))
            cell.source = f"{start}\n\n{cell.source}\n\n{end}"


def add_button(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    context["is_chapter"] = page in chapters_of(app)
    buttons = context.get("theme_article_header_end", [])
    context["theme_article_header_end"] = ["present.html", *buttons]


def setup(app: Sphinx) -> None:
    app.connect(NOTEBOOK_READ, mark_tagged_prose, priority=900)
    app.connect("html-page-context", add_button, priority=900)
