"""What a student takes away: the kit, each page's download, and problem sets with no solutions."""

from sphinx.application import Sphinx

from ..assets import add_folder


def setup(app: Sphinx) -> None:
    add_folder(app, __name__, ["problems", "downloads", "kit"], ["downloads.js"])
