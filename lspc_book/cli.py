"""``lspc-book DIR``: write the book's sources into a new or empty folder."""

import argparse
import shutil
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="lspc-book", description="Write the book's sources into a new or empty folder."
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args().folder
    package = Path(__file__).parent
    # A wheel carries the sources inside the package. In a checkout they lie beside it.
    sources = package / "_sources" if (package / "_sources").is_dir() else package.parent
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            sys.exit(f"lspc-book: {folder} is not an empty folder. Nothing was changed.")
        shutil.copytree(
            sources / "book", folder / "book", ignore=shutil.ignore_patterns(".*", "__pycache__")
        )
        for name in ("_config.yml", "_toc.yml"):
            shutil.copyfile(sources / name, folder / name)
    except OSError as error:
        sys.exit(f"lspc-book: cannot write to {folder}: {error}")
    print("Done. In that folder, run 'jupyter lab' or 'jupyter-book build .'")
