"""The parts of the Sphinx extension."""

from sphinx.application import Sphinx

PARTS = [
    "pages",
    "contents",
    "directives",
    "editions",
    "downloads",
    "enlarge",
    "kit",
    "mathml",
    "printing",
    "terms",
    "search",
    "paper",
    "pdf_link",
    "theme",
    "units",
]


def setup(app: Sphinx) -> None:
    for part in PARTS:
        app.setup_extension(f"{__package__}.{part}")
