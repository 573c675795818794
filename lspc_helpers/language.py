"""The language of the package's own labels and messages."""

import gettext
import os
from pathlib import Path

VARIABLE = "LSPC_LANGUAGE"  # A translated notebook sets it in its first cell.
LOCALES = Path(__file__).with_name("locale")


def language() -> str:
    return os.environ.get(VARIABLE, "en")


def _(text: str) -> str:
    """Translate one whole sentence or label. Fill in its {fields} afterward, with format."""
    return gettext.translation("helper", LOCALES, [language()], fallback=True).gettext(text)
