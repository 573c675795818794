"""``lspc-book DIR``: write the book's sources into a new or empty folder."""

import argparse
import sys
from pathlib import Path

from .handouts.teachers_folder import write_folder
from .translation.catalogs import languages


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="lspc-book", description="Write the book's sources into a new or empty folder."
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--language", choices=["en", *languages()], default="en")
    arguments = parser.parse_args()
    folder, language = arguments.folder, arguments.language
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            sys.exit(f"lspc-book: {folder} is not an empty folder. Nothing was changed.")
        write_folder(folder, language)
    except OSError as error:
        sys.exit(f"lspc-book: cannot write to {folder}: {error}")
    print("Done. In that folder, run 'jupyter lab' or 'jupyter-book build .'")
