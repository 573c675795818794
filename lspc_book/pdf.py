"""``python -m lspc_book.pdf [BOOK_FOLDER]``: print the whole book to _build/html/book.pdf."""

import argparse
import sys
from pathlib import Path

from .paper.printer import print_folder


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m lspc_book.pdf",
        description="Build the book, and print all of it to _build/html/book.pdf.",
    )
    parser.add_argument("folder", metavar="BOOK_FOLDER", type=Path, nargs="?", default=Path())
    folder = parser.parse_args().folder.resolve()
    if not (folder / "_toc.yml").is_file():
        sys.exit(f"{folder} has no _toc.yml. Name the folder of a book.")
    print_folder(folder)


if __name__ == "__main__":
    main()
