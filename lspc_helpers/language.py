"""The language of the package's own labels and messages."""

import gettext
import os
from functools import cache
from pathlib import Path

LANGUAGE_FILE = "language.txt"  # Beside a translated edition's notebooks. It holds a code, like zh.
LOCALES = Path(__file__).with_name("locale")


def _(text: str) -> str:
    """Translate one whole sentence or label. Fill in its {fields} afterward, with format."""
    try:
        return _catalog(os.getcwd()).gettext(text)
    except FileNotFoundError:  # The current folder has been deleted.
        return text


@cache
def _catalog(folder: str) -> gettext.NullTranslations:
    try:
        languages = Path(folder, LANGUAGE_FILE).read_text(encoding="utf-8-sig").split()
    except (OSError, UnicodeError):
        languages = []
    return gettext.translation("helper", LOCALES, languages, fallback=True)
