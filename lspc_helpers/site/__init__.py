"""The Sphinx extension that builds the book. _config.yml loads it as ``lspc_helpers.site``."""

from typing import Any

from sphinx.application import Sphinx


def setup(app: Sphinx) -> dict[str, Any]:
    for part in ("pages", "mathml", "theme"):
        app.setup_extension(f"{__name__}.{part}")
    return {}
