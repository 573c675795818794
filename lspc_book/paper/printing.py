"""A page on paper. It prints as it stands, and a button opens all of its answers."""

from typing import Any

from sphinx.application import Sphinx


def add_button(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    buttons = context.get("theme_article_header_end", [])
    context["theme_article_header_end"] = ["open-answers.html", *buttons]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", add_button, priority=900)
