"""Fit the pages to the table of contents, from which a teacher may have dropped chapters."""

import posixpath
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import nbformat
from sphinx.application import Sphinx

from .sources import own_or_packaged

LINK = re.compile(r"\[([^\[\]]*)\]\(([^():#\s]+\.(?:ipynb|md))(?:#[^()\s]*)?\)")


def reading_order(app: Sphinx) -> list[str]:
    """Return the pages in the order of _toc.yml."""
    site_map = app.config.external_site_map

    def walk(page: str) -> Iterator[str]:
        yield posixpath.splitext(page)[0] if page.endswith((".ipynb", ".md")) else page
        for child in site_map[page].child_files():
            yield from walk(child)

    pages = dict.fromkeys([*walk(site_map.root.docname), *sorted(app.env.found_docs)])
    return [page for page in pages if page in app.env.found_docs]


def unlink(markdown: str, is_gone: Callable[[str], bool]) -> str:
    """Keep only the text of a link whose target is gone. Drop a table row that starts with one."""
    lines = []
    for line in markdown.split("\n"):
        first = LINK.match(line, 2) if line.startswith("| ") else None
        if not (first and is_gone(first[2])):
            lines.append(LINK.sub(lambda link: link[1] if is_gone(link[2]) else link[0], line))
    return "\n".join(lines)


def unlink_dropped_pages(app: Sphinx, page: str, source: list[str]) -> None:
    def is_dropped(target: str) -> bool:
        """A page that never existed is a slip of the pen, and still gets its warning."""
        name = posixpath.normpath(posixpath.join(posixpath.dirname(page), target))
        exists = own_or_packaged(Path(app.srcdir), name).exists()
        return exists and posixpath.splitext(name)[0] not in app.env.found_docs

    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        source[0] = unlink(source[0], is_dropped)
        return
    notebook = nbformat.reads(source[0], as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = unlink(cell.source, is_dropped)
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("source-read", unlink_dropped_pages, priority=600)
