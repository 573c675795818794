"""``{review}``: every question of the book once more, for review.js to list and to ask again."""

import posixpath
import re
from dataclasses import replace
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..rendering import render
from ..site.book import chapters_of
from ..site.contents import LINK, fitted
from ..site.pages import UNSEARCHED
from .format import NUMBERING
from .questions import answering, asking, questions_of


class Review(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        app = self.env.app
        self.env.note_reread()  # The questions come from the prose of other pages.
        if app.builder.format != "html":
            return []
        pages = [page for page in chapters_of(app) if page in self.env.found_docs]
        markdown = "".join(map(self._chapter, pages))
        top = app.builder.templates.render("review.html", {})
        questions = self.parse_text_to_nodes(markdown)
        return [
            nodes.container("", nodes.raw("", top, format="html"), *questions, classes=[UNSEARCHED])
        ]

    def _chapter(self, page: str) -> str:
        app = self.env.app
        notebook, items = chapters_of(app)[page].notebook, []
        for found in questions_of(app, page, notebook):
            question = replace(found, stem=NUMBERING.sub("", found.stem), experiment="")
            inputs = fitted(app, page, asking(page, question, notebook) + answering(page, question))
            items.append((found, LINK.sub(lambda link: _from_the_root(page, link), inputs)))
        address = app.builder.get_relative_uri(self.env.docname, page)
        context = {"page": page, "items": items, "address": address, "make_id": nodes.make_id}
        return render("review-chapter.html", **context) + "\n\n" if items else ""


def _from_the_root(page: str, link: re.Match[str]) -> str:
    target = posixpath.normpath(posixpath.join("/", posixpath.dirname(page), link[2]))
    return f"[{link[1]}]({target}{link[3] or ''})"


def add_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    if 'class="review"' in context.get("body", ""):
        app.add_js_file("review.js", defer="defer")


def setup(app: Sphinx) -> None:
    app.add_directive("review", Review)
    app.connect("html-page-context", add_scripts)
