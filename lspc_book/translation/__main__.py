"""``python -m lspc_book.translation {update,build,pdf} [LANGUAGE]``, in a checkout."""

import argparse
import subprocess
import sys

from babel import Locale, UnknownLocaleError

from . import catalogs
from .edition import build_edition


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m lspc_book.translation",
        description="Update the catalogs from the English, or build an edition, or its PDF too.",
    )
    parser.add_argument("action", choices=["update", "build", "pdf"])
    parser.add_argument("language", nargs="?", help="a code such as zh (default: all there are)")
    arguments = parser.parse_args()
    action, chosen = arguments.action, arguments.language
    if action != "update" and chosen and chosen not in catalogs.languages():
        parser.error(f"there are no catalogs for {chosen}. Run 'update {chosen}' first.")
    for language in [chosen] if chosen else catalogs.languages():
        try:
            Locale.parse(language)
        except (UnknownLocaleError, ValueError):
            parser.error(f"{language} is not the code of a language, such as zh or pt_BR.")
        try:
            if action == "update":
                catalogs.update(language)
            else:
                build_edition(language, with_pdf=action == "pdf")
        except subprocess.CalledProcessError as error:
            sys.exit(error.returncode)
        for name, (text, _) in catalogs.gaps(language):
            print(f"Still in English, in translations/{language}/{name}.po: {text[:70]!r}")


main()
