"""The book's own sources, as they are installed."""

import gettext
import shutil
from collections.abc import Callable
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the sources inside the package. In a checkout they lie beside it.
SOURCES = PACKAGE / "_sources" if (PACKAGE / "_sources").is_dir() else PACKAGE.parent


def own_or_packaged(folder: Path, name: str) -> Path:
    """Return a book's file, or ours if that book has left it out."""
    return folder / name if (folder / name).exists() else SOURCES / name


def write_sources(folder: Path) -> None:
    ignore = shutil.ignore_patterns(".*", "__pycache__")
    shutil.copytree(SOURCES / "book", folder / "book", ignore=ignore)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copyfile(SOURCES / name, folder / name)


def words(language: str) -> Callable[[str], str]:
    """Return what translates the publisher's own words, for use outside a build."""
    return gettext.translation("sphinx", PACKAGE / "locale", [language], fallback=True).gettext
