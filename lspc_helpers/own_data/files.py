"""A file's cells as they were typed, from the column names down, under the file's row numbers."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import pandas as pd

from ..language import _
from ..models.checks import check_count
from .names import key, quote, some

MOST_FILE_BYTES, MOST_LINE_BYTES = 200_000_000, 1_000_000
# Finds the first few rows, before the separator is known. A quoted cell may hold a line break.
ROW = re.compile(r'((?:(?<![^\s,;|])"[^"]*(?:""[^"]*)*"|[^\r\n"]+|")*)(?:\r\n?|\n|$)')
AS_TYPED = {"header": None, "dtype": object, "keep_default_na": False, "skip_blank_lines": False}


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

    def __post_init__(self) -> None:
        check_count("skiprows", self.skiprows, least=0)
        if not isinstance(self.decimal, str) or len(self.decimal) != 1:
            raise ValueError(_('decimal must be one character, as in decimal=",".'))


@dataclass(frozen=True)
class Formatted:
    """A workbook's cell that its value alone does not describe."""

    value: Any
    number_format: str
    data_type: str  # In openpyxl's letters: "e" is an error, and "f" a formula that has no value.

    def __str__(self) -> str:
        if isinstance(self.value, int) and set(self.number_format) == {"0"}:
            return str(self.value).zfill(len(self.number_format))
        return str(self.value).removesuffix(" 00:00:00" if self.data_type == "d" else "")


def read_text(path: Path, form: Format, expected: str, notes: list[str]) -> pd.DataFrame:
    """Return cells of text, with None where a row stops short."""
    text = _decoded(path, form.encoding)
    rows = enumerate(ROW.finditer(text), 1)
    head = dict(islice((row for row in rows if row[1][1].strip(',;|"\t ')), form.skiprows + 20))
    split = {number: re.split('[,;|"\t]', row[1]) for number, row in head.items()}
    check_header(split, expected, form.skiprows)
    if len(numbers := [number for number in head if number > form.skiprows]) < 2:
        return pd.DataFrame()
    top = numbers[0]
    header, text = head[top][1], text[head[top].start() :]

    sep = form.sep or max(",;\t|", key=lambda sep: _fit(sep, header, expected))
    check_separator(sep, header, head[numbers[1]][1], expected)
    if sep != (form.sep or ","):
        notes.append(_("The separator is {sep!r}.").format(sep=sep))
    if sep == " " and '"' not in text and len({row[1].count(" ") for row in head.values()}) > 1:
        sep = r"\s+"  # The columns were lined up with spaces.
    # Spaces are a part of the cell, unless the file puts them before its quotes.
    padded = sep != " " and bool(re.search(rf'{re.escape(sep)} +"[^",;\t|\r\n]', text))
    body = io.StringIO(text, newline="")
    try:  # Only the Python engine tells a short row from one that ends in gaps.
        cells = pd.read_csv(body, sep=sep, engine="python", skipinitialspace=padded, **AS_TYPED)
    except (pd.errors.ParserError, csv.Error) as error:
        raise ValueError(_why_unparsed(error, text[: body.tell()], top)) from None
    return cells.set_axis(cells.index + top)


def _fit(sep: str, header: str, expected: str) -> tuple[bool, int]:
    """Whether the separator sets the expected name apart, and how often it is outside quotes."""
    names = header.replace('"', "").split(sep)
    return key(expected) in map(key, names), re.sub('"[^"]*"', "", header).count(sep)


def _decoded(path: Path, encoding: str) -> str:
    _check_size(path, path.stat().st_size)
    with path.open("rb") as file:
        if file.peek().startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
            problem = _("{name} is a workbook, whatever its name says. Save it as .xlsx.")
            raise ValueError(problem.format(name=quote(path.name)))
        while len(block := file.read(MOST_LINE_BYTES + 1)) > MOST_LINE_BYTES:
            if (end := max(block.rfind(b"\n"), block.rfind(b"\r"))) < 0:
                problem = _("{name} has a line of over {most:g} MB. Put each row on its own line.")
                raise ValueError(problem.format(name=quote(path.name), most=MOST_LINE_BYTES / 1e6))
            file.seek(end - MOST_LINE_BYTES, io.SEEK_CUR)
    problem = _('{name} is not {encoding} text. Save it as "CSV UTF-8" or .xlsx.')
    try:
        text = path.read_bytes().decode(encoding or "utf-8")
        if not re.match("[^\n\0]*\0", text):  # UTF-16 has zeros among its letters.
            return text.removeprefix("\ufeff")
    except LookupError:
        problem = _("Python knows no encoding named {encoding!r}.")
    except UnicodeError:
        pass
    remedy = _('Try encoding="gbk" (Chinese), encoding="cp1252" (Western) or encoding="utf-16".')
    raise ValueError(f"{problem.format(name=quote(path.name), encoding=encoding)} {remedy}")


def _why_unparsed(error: Exception, read: str, top: int) -> str:
    """Name the row that pandas stumbled on, given the text that it had read by then."""
    if long := re.search(r"fields in line (\d+)", str(error)):
        return _(
            "Row {row} has more cells than there are column names. Name every column, end no row "
            'with a separator, put quotes around a cell that holds one, or set it, as in sep=";".'
        ).format(row=top + int(long[1]) - 1)
    lines = dict(enumerate(read.splitlines(), top))
    unpaired = [number for number, line in lines.items() if line.count('"') % 2]
    return _(
        "Line {line} cannot be read (pandas says: {error}). If it has a stray quote, remove it."
    ).format(line=max(unpaired or lines), error=error)


def read_workbook(path: Path, form: Format, expected: str, notes: list[str]) -> pd.DataFrame:
    """Return the cells' values. A formula gives its result, and a merged cell fills its range."""
    from openpyxl import load_workbook  # It is slow to import, and a CSV file does not need it.

    try:
        with ZipFile(path) as archive:
            _check_size(path, sum(part.file_size for part in archive.infolist()))
        sheets = {sheet.title: sheet for sheet in load_workbook(path).worksheets}
    except (BadZipFile, KeyError, OSError, SyntaxError):
        problem = _("{name} does not open as a workbook. Save it as .xlsx, with no password.")
        raise ValueError(problem.format(name=quote(path.name))) from None
    name = dict(enumerate(sheets)).get(form.sheet, form.sheet)  # type: ignore[arg-type]
    if name not in sheets:
        problem = _("There is no sheet {name}. Set sheet to one of {names}.")
        raise ValueError(problem.format(name=quote(name), names=some(sheets)))
    if len(sheets) > 1:
        note = _("The sheet {name} was read. To read another, set sheet to one of {names}.")
        notes.append(note.format(name=quote(name), names=some(sheets)))

    # iter_rows would create every cell up to the last, and a stray one can lie a million rows down.
    found = {at: cell for at, cell in sheets[name]._cells.items() if cell.value is not None}
    if formulas := [at for at, cell in found.items() if cell.data_type == "f"]:
        results = load_workbook(path, data_only=True)[name]
        for result in (results.cell(*at) for at in formulas):
            if result.value is not None or result.data_type != "n":  # The result may be "".
                found[result.row, result.column] = result
    for merged in sheets[name].merged_cells.ranges:
        if first := found.get((merged.min_row, merged.min_col)):
            found |= dict.fromkeys(merged.cells, first)
    if not found:
        return pd.DataFrame()
    typed = {(row, column - 1): _typed(cell) for (row, column), cell in found.items()}
    cells = pd.Series(typed, dtype=object).unstack(fill_value="")
    check_header(dict(cells.head(form.skiprows + 20).iterrows()), expected, form.skiprows)
    return cells.reindex(range(form.skiprows + 1, cells.index[-1] + 1), fill_value="")


def _typed(cell: Any) -> object:
    value = "" if cell.value is None else cell.value
    plain = cell.number_format == "General" and cell.data_type not in ("e", "f")
    return value if plain else Formatted(value, cell.number_format, cell.data_type)


def _check_size(path: Path, size: int) -> None:
    if size > MOST_FILE_BYTES:
        problem = _("{name} holds over {most:g} MB, which is the limit. Save a sample of its rows.")
        raise ValueError(problem.format(name=quote(path.name), most=MOST_FILE_BYTES / 1e6))


def check_separator(sep: str, header: str, row: str, expected: str) -> None:
    """Stop if this separator does nothing to the header, and another finds the expected name."""
    better = [other for other in ",;\t|: " if _fit(other, header, expected)[0]]
    if better and len(sep) == 1 and not any(_fit(sep, header, expected)):
        problem = _("The names were read as one, {name}. Set sep={sep!r}.")
        if better == [" "] and len({len(re.findall(r'"[^"]*"|\S+', s)) for s in (header, row)}) > 1:
            problem = _("The names {name} do not match the cells below. Separate both by commas.")
        raise ValueError(problem.format(name=quote(header), sep=better[0]))


def check_header(rows: Mapping[int, Iterable[object]], expected: str, skiprows: int = 0) -> None:
    """Stop if the expected name is in one of these numbered rows, but not in the first one read."""
    top = next((row for number, row in rows.items() if number > skiprows), ())
    named = (number for number, row in rows.items() if key(expected) in map(key, row))
    if key(expected) not in map(key, top) and (row := next(named, None)):
        problem = _("The column names seem to be in row {row}. Set skiprows={skip}.")
        raise ValueError(problem.format(row=row, skip=row - 1))
