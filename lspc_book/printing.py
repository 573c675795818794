"""A page on paper."""

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    app.add_css_file("print.css", priority=950)
    app.add_js_file("print.js", defer="defer")
