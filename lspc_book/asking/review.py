"""``{review}``: every question of the book once more, for review.js to list and to ask again."""

import posixpath
import re
from dataclasses import replace
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from ..site.book import chapters_of
from ..site.contents import LINK, fitted
from ..site.pages import UNSEARCHED
from .format import NUMBERING, Question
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
        notebook, text = chapters_of(self.env.app)[page].notebook, ""
        for found in questions_of(self.env.app, page, notebook):
            question = replace(found, stem=NUMBERING.sub("", found.stem))
            text += f'<div class="review-item">\n\n{asking(page, question, notebook)}'
            text += f"{answering(page, replace(question, experiment=''))}\n\n"
            text += f"{self._link(page, question)}\n\n</div>\n\n"
        if not text:
            return ""
        text = LINK.sub(lambda link: _from_the_root(page, link), fitted(self.env.app, page, text))
        return f'<template class="review-chapter">\n\n**[](/{page})**\n\n{text}</template>\n\n'

    def _link(self, page: str, question: Question) -> str:
        address = self.env.app.builder.get_relative_uri(self.env.docname, page)
        anchor, words = nodes.make_id(question.heading), _("Read the passage")
        if question.experiment:
            anchor, words = f"experiment-{question.experiment}", _("Try the experiment")
        return f'<a class="review-passage" href="{escape(address)}#{anchor}">{words}</a>'


def _from_the_root(page: str, link: re.Match[str]) -> str:
    target = posixpath.normpath(posixpath.join("/", posixpath.dirname(page), link[2]))
    return f"[{link[1]}]({target}{link[3] or ''})"


def add_scripts(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    if 'class="review"' in context.get("body", ""):
        app.add_js_file("review.js", defer="defer")


def setup(app: Sphinx) -> None:
    app.add_directive("review", Review)
    app.connect("html-page-context", add_scripts)
