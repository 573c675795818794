"""What the folders that earlier releases of ``lspc-book`` wrote need, to build unchanged."""

from sphinx.application import Sphinx

REMOVED = ".. autofunction:: split_table\n"  # In book/reference.md, up to release 3.


def skip_removed_names(app: Sphinx, page: str, source: list[str]) -> None:
    source[0] = source[0].replace(REMOVED, "")


def setup(app: Sphinx) -> None:
    app.connect("source-read", skip_removed_names)
