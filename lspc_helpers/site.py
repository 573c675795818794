"""The name under which a _config.yml from release 1 loads the ``lspc_book`` extension."""

from lspc_book import setup

__all__ = ["setup"]
