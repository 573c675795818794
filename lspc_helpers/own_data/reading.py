"""A file's cells, as pandas reads them, under tidy names and with the file's row numbers."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd

from ..language import _
from .names import check_distinct, key, quote, some

AS_TYPED = {"header": None, "dtype": object, "keep_default_na": False}


@dataclass(frozen=True)
class Format:
    """How a file was written. ``load_table`` explains each option."""

    sep: str | None = None
    decimal: str = "."
    thousands: str | None = None
    skiprows: int = 0
    encoding: str = "utf-8"
    sheet: str | int = 0
    missing: Iterable[object] = ()


def read_rows(path: Path, form: Format, expected: str) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows and a line on each thing tidied. The header should name ``expected``."""
    if not path.is_file():
        problem = _("There is no file {name} in the folder {folder}. Check the path.")
        raise FileNotFoundError(problem.format(name=quote(path.name), folder=path.resolve().parent))
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise ValueError(_("Save {name} as .xlsx or .csv first.").format(name=quote(path.name)))
    read = _workbook if is_workbook(path) else _text
    typed, notes = read(path, form, expected)
    cells = typed.map(_tidied).astype(object)
    if any(isinstance(cell, str) and cell != cell.strip() for cell in typed.to_numpy().flat):
        notes.append(_("Spaces around names or values were removed."))
    filled = cells.ne("")
    if empty := (~filled.any(axis=1)).sum():
        notes.append(_("Empty rows were skipped: {count}.").format(count=empty))
    cells = cells.loc[filled.any(axis=1), filled.any(axis=0)]
    check_header(cells.head(20).to_numpy(), cells.index, expected)
    if len(cells) < 2:
        raise ValueError(_("{name} has no rows of data.").format(name=quote(path.name)))
    names = [str(name) or f"Unnamed: {i}" for i, name in cells.iloc[0].items()]
    check_distinct(names)
    return cells.iloc[1:].set_axis(names, axis=1), notes


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def _tidied(cell: object) -> object:
    if isinstance(cell, str):  # Unicode has two ways to write é, which look the same.
        return unicodedata.normalize("NFC", cell.strip())
    # A workbook's numbers stay numbers, so that no decimal mark applies to them.
    return "" if pd.isna(cell) else cell if type(cell) in (int, float) else str(cell)


def _text(path: Path, form: Format, expected: str) -> tuple[pd.DataFrame, list[str]]:
    try:
        lines = path.read_text(encoding=form.encoding).removeprefix("\ufeff").split("\n")
    except UnicodeError:
        lines = ["\0"]
    if "\0" in lines[0]:
        problem = _(
            '{name} is not {encoding} text. Save it as "CSV UTF-8" or .xlsx, or give its encoding: '
            'encoding="gbk" (Chinese), encoding="cp1252" (Western) or encoding="utf-16".'
        )
        raise ValueError(problem.format(name=quote(path.name), encoding=form.encoding))
    top = next((i for i in range(form.skiprows, len(lines)) if lines[i].strip()), None)
    if top is None:
        return pd.DataFrame(), []
    # Asked for the separator of a lone name, pandas would pick one of its letters.
    sep = form.sep or (None if re.search("[,;\t|]", lines[top]) else ",")
    body = io.StringIO("\n".join(lines[top:]))
    try:
        cells = pd.read_csv(body, sep=sep, engine="python", skip_blank_lines=False, **AS_TYPED)
    except (pd.errors.ParserError, csv.Error) as error:
        starts = [re.split('[,;\t|"]', line) for line in lines[top : top + 20]]
        check_header(starts, range(top + 1, top + 21), expected)
        problem = _(
            "The rows of {name} do not fit its column names (pandas says: {error}). Name every "
            'column, put quotes around a cell that holds the separator, or set it, as in sep=";".'
        )
        raise ValueError(problem.format(name=quote(path.name), error=error)) from None
    notes = []
    if form.sep is None and cells.shape[1] > 1 and "," not in lines[top]:
        notes.append(_("The separator is not a comma, and pandas found it in the first row."))
    return cells.set_axis(cells.index + top + 1), notes


def _workbook(path: Path, form: Format, expected: str) -> tuple[pd.DataFrame, list[str]]:
    try:
        workbook = pd.ExcelFile(path, engine="openpyxl")
    except (BadZipFile, KeyError, OSError):
        problem = _("{name} does not open as a workbook. Save it as .xlsx, with no password.")
        raise ValueError(problem.format(name=quote(path.name))) from None
    with workbook:
        sheets = workbook.sheet_names
        sheet = dict(enumerate(sheets)).get(form.sheet, form.sheet)  # type: ignore[arg-type]
        if sheet not in sheets:
            problem = _("There is no sheet {name}. Set sheet to one of {names}.")
            raise ValueError(problem.format(name=quote(sheet), names=some(sheets)))
        cells = pd.read_excel(workbook, sheet, **AS_TYPED)
    note = _("The sheet {name} was read. To read another, set sheet to one of {names}.")
    notes = [note.format(name=quote(sheet), names=some(sheets))] if len(sheets) > 1 else []
    return cells.set_axis(cells.index + 1).iloc[form.skiprows :], notes


def check_header(rows: Iterable[Iterable[object]], numbers: Sequence[int], expected: str) -> None:
    """Stop if the expected name first turns up below the top row."""
    named = [key(expected) in map(key, row) for row in rows]
    if any(named) and not named[0]:
        row = numbers[named.index(True)]
        problem = _("The column names seem to be in row {row}, under a title. Set skiprows={skip}.")
        raise ValueError(problem.format(row=row, skip=row - 1))
