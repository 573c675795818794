"""The language of the package's own labels and messages."""

import gettext
from pathlib import Path

LANGUAGE_FILE = "language.txt"  # Beside a translated edition's notebooks. It holds a code, like zh.
LOCALES = Path(__file__).with_name("locale")


def _(text: str) -> str:
    """Translate one whole sentence or label. Fill in its {fields} afterward, with format."""
    try:
        languages = Path(LANGUAGE_FILE).read_text(encoding="utf-8-sig").split()
    except (OSError, UnicodeError):
        return text
    return gettext.translation("helper", LOCALES, languages, fallback=True).gettext(text)
