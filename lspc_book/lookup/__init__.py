"""Finding things: search, the glossary's links, the index of experiments, and the credits."""

from sphinx.application import Sphinx

from ..assets import add_folder


def setup(app: Sphinx) -> None:
    add_folder(app, __name__, ["terms", "search", "directives"], ["search.css", "highlight.js"])
