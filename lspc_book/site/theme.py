"""Add the book's script and styles to the theme, and drop what the pages do not use."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

logger = logging.getLogger(__name__)
# Thebe's scripts throw an error on every page, and the toggles are plain <details>.
UNUSED = re.compile("thebe|togglebutton|toggleHint|design-tabs|sphinx-design", re.IGNORECASE)
# A sign that a page needs the edit, the markup to find there, and what to put in its place.
EDITS = [
    # This script is 1.5 MB. The theme's stylesheet draws the same icons from a font.
    ("bd-article", r"<script[^>]*scripts/fontawesome\.js[^>]*></script>", ""),
    # A script resolves "auto". Without JavaScript it would leave the page with no colors.
    ('data-default-mode="auto"', r'data-theme="auto"', 'data-theme="light"'),
    # This label hides "Show the solution" from screen readers.
    ("tag_hide-", r'(?<=<summary) aria-label="Toggle hidden content"', ""),
    # The theme would open a notebook as a tab of JSON.
    (
        "btn-download-source-button",
        r'target="_blank"(?=\s+class="[^"]*btn-download-(source|notebook)-button)',
        "download",
    ),
]


def add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(Path(__file__).parent / "static"))
    config.templates_path = [*config.templates_path, str(Path(__file__).parent / "templates")]
    app.add_css_file("book.css", priority=900)
    app.add_css_file("navigation.css", priority=900)
    app.add_js_file("navigation.js", defer="defer")
    app.add_js_file("article.js", defer="defer")


def drop_unused(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    vars(app).setdefault("lspc_written", []).append(page)
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if not UNUSED.search(f"{asset.filename} {asset.attributes.get('body', '')}")
        ]


def link_to_the_menu(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: object
) -> None:
    context["theme_article_header_start"] = [
        *context.get("theme_article_header_start", []),
        "menu-link.html",
    ]


def edit(page: str, name: str) -> str:
    """Edit a finished page, since no option or template reaches this markup."""
    for sign, markup, replacement in EDITS:
        page, count = re.subn(markup, replacement, page)
        if sign in page and not count:
            logger.warning(f"{name} has no {markup}: the theme has changed, and theme.py must too")
    return page


def edit_pages(app: Sphinx, error: Exception | None) -> None:
    for name in [] if error else vars(app).pop("lspc_written", []):
        path = Path(app.outdir, f"{name}.html")
        path.write_text(edit(path.read_text(encoding="utf-8"), name), "utf-8")


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.githubpages")  # Jekyll would hide _static and _frames.
    app.connect("config-inited", add_static_files)
    app.connect("html-page-context", drop_unused, priority=900)
    app.connect("html-page-context", link_to_the_menu, priority=900)
    app.connect("build-finished", edit_pages)
