"""What publishes the book: a Sphinx extension, which _config.yml loads, and ``lspc-book``."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # Kernels and frame workers import this package too, and need no Sphinx.
    from sphinx.application import Sphinx


def setup(app: "Sphinx") -> dict[str, Any]:
    for part in ("pages", "directives", "mathml", "theme"):
        app.setup_extension(f"{__name__}.{part}")
    return {}
