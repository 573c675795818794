"""What publishes the book: a Sphinx extension, which _config.yml loads, and ``lspc-book``."""

from typing import Any


def setup(app: Any) -> dict[str, Any]:
    # Kernels and frame workers import this package too, and must not depend on the rest of it.
    app.setup_extension(f"{__name__}.extension")
    return {}
