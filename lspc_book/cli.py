"""``lspc-book DIR``: write the book's sources into a new or empty folder."""

import argparse
import sys
from pathlib import Path

from .sources import write_sources


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="lspc-book", description="Write the book's sources into a new or empty folder."
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args().folder
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            sys.exit(f"lspc-book: {folder} is not an empty folder. Nothing was changed.")
        write_sources(folder)
    except OSError as error:
        sys.exit(f"lspc-book: cannot write to {folder}: {error}")
    print("Done. In that folder, run 'jupyter lab' or 'jupyter-book build .'")
