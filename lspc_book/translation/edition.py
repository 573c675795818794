"""Write an edition's sources, and build them into a folder of the English site."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from lspc_helpers.language import LANGUAGE_FILE

from ..launch import build
from ..sources import SOURCES, write_sources
from . import catalogs
from .pages import translated


def _(text: str) -> str:
    """Only mark a text for the site's catalog. The edition's language is not this process's."""
    return text


MARK = _("(not yet translated)")
TERMS = re.compile(r"(?m)(?:^\| \*\*.*\n)+")  # The glossary's rows.


def _in_order(glossary: str) -> str:
    """Sort the terms by their translated names. Chinese goes by pinyin, syllable by syllable."""
    from pypinyin import Style, lazy_pinyin  # Slow to import, and only this needs it.

    def sounds(row: str) -> list[str]:
        return lazy_pinyin(row.split("**")[1].casefold(), Style.TONE3)

    return TERMS.sub(lambda rows: "".join(sorted(rows[0].splitlines(True), key=sounds)), glossary)


def write_edition(folder: Path, language: str) -> None:
    """Write the book's sources into folder. If translated, the notebooks have no outputs."""
    write_sources(folder)
    if language == "en":
        return
    mark = catalogs.usable(catalogs.read(language, "site")).get((MARK, None), MARK)
    for name, path in catalogs.source_files(folder).items():
        known = catalogs.usable(catalogs.read(language, name))
        text = translated(path, known.get, mark)
        path.write_bytes((_in_order(text) if name == "glossary" else text).encode())
    (folder / "book" / LANGUAGE_FILE).write_bytes(f"{language}\n".encode())


def build_edition(language: str, with_pdf: bool = False) -> None:
    """Build in _build/LANGUAGE, copy the pages to _build/html/LANGUAGE, and link both ways."""
    folder, target = SOURCES / "_build" / language, SOURCES / "_build" / "html" / language
    shutil.rmtree(folder / "book", ignore_errors=True)
    write_edition(folder, language)
    config = (folder / "_config.yml").read_bytes()
    (folder / "_config.yml").write_bytes(
        config.replace(b"\n  config:\n", b'\n  config:\n    lspc_english: ".."\n')
    )
    build(folder, "-W", "--keep-going")
    if with_pdf:
        subprocess.run([sys.executable, "-m", "lspc_book.pdf", str(folder)], check=True)
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(folder / "_build" / "html", target)
    build(SOURCES, "-W", "--keep-going")
