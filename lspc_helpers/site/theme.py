"""Add the book's script and styles to the theme, and drop what the pages do not use."""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

# Thebe's scripts throw an error on every page, and the toggles are plain <details>.
UNUSED = re.compile("thebe|togglebutton|toggleHint|design-tabs|sphinx-design", re.IGNORECASE)
UNWANTED_MARKUP = re.compile(
    # This script is 1.5 MB. The theme's stylesheet draws the same icons from a font.
    r"<script[^>]*scripts/fontawesome\.js[^>]*></script>"
    # This label hides "Show the solution" from screen readers.
    r'|(?<=<summary) aria-label="Toggle hidden content"'
)


def add_static_files(app: Sphinx, config: Config) -> None:
    config.html_static_path.append(str(Path(__file__).parent / "static"))
    app.add_css_file("book.css", priority=900)
    app.add_js_file("experiments.js", defer="defer")
    app.add_js_file("article.js", defer="defer")


def drop_unused(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if not UNUSED.search(f"{asset.filename} {asset.attributes.get('body', '')}")
        ]


def edit_pages(app: Sphinx, error: Exception | None) -> None:
    """Edit the finished pages, since no option or template reaches this markup."""
    for path in [] if error else Path(app.outdir).rglob("*.html"):
        page = UNWANTED_MARKUP.sub("", path.read_text(encoding="utf-8"))
        # A script resolves "auto". Without JavaScript it would leave the page with no colors.
        path.write_text(page.replace('data-theme="auto"', 'data-theme="light"', 1), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_static_files)
    app.connect("html-page-context", drop_unused, priority=900)
    app.connect("build-finished", edit_pages)
