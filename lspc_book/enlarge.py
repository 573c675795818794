"""The button that fills the screen with an experiment or a figure."""

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    app.add_css_file("enlarge.css", priority=910)
    app.add_js_file("enlarge.js", defer="defer")
