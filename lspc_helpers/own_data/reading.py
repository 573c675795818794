"""One reading of a file: its rows as typed, a tidied copy, and an account of every row."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ..language import _
from .files import Format, Formatted, read_text, read_workbook
from .names import about_rows, check_distinct, explained, find, quote

UNCALCULATED = "#UNCALCULATED!"


@dataclass
class Rows:
    """``typed`` and ``tidy`` have one shape. ``found`` has the tidy names that were asked for."""

    typed: pd.DataFrame
    tidy: pd.DataFrame
    found: list[str]
    short: pd.Series  # Whether each row has too few cells.
    notes: list[str]
    warnings: list[str]

    def reaching(self, columns: list[str]) -> pd.DataFrame:
        """Return the tidy rows that have a cell in each of these columns, and name the others."""
        if (waiting := self.tidy[columns].eq(UNCALCULATED).any()).any():
            problem = _(
                "The formulas in {name} were never calculated. Open the file in a spreadsheet, "
                "and save it."
            )
            raise ValueError(problem.format(name=quote(waiting.idxmax())))
        absent = self.typed.isna().set_axis(self.tidy.columns, axis=1)
        cut = (absent[columns] & ~absent[columns].all()).any(axis=1)
        left_out = _("Rows with too few cells were left out: {rows}. Give each gap its separator.")
        kept = _("Rows with too few cells: {rows}. Check that no value is in the wrong column.")
        self.warnings += about_rows(left_out, cut) + about_rows(kept, self.short & ~cut)
        return self.tidy[~cut]

    def original(self, read: pd.DataFrame) -> pd.DataFrame:
        """Return the cells as typed. A column gives way to its numbers if they print the same."""
        columns = [typed for _name, typed in self.typed.items()]
        for j in np.flatnonzero(read.dtypes == "float64"):
            numbers = read.iloc[:, j].reindex(self.typed.index)
            if ["" if np.isnan(x) else f"{x:.15g}" for x in numbers] == list(columns[j]):
                columns[j] = numbers
        return pd.concat(columns, axis=1).set_axis(self.typed.columns, axis=1)


def read_rows(path: str | Path, form: Format, wanted: list[str]) -> Rows:
    """Return the rows under the header, which must have the wanted names."""
    path, notes, warnings = Path(path).expanduser(), list[str](), []
    if not path.is_file():
        problem = _("There is no file {name} in the folder {folder}. Check the path.")
        raise FileNotFoundError(problem.format(name=quote(path.name), folder=path.resolve().parent))
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise ValueError(_("Save {name} as .xlsx or .csv first.").format(name=quote(path.name)))
    read = read_workbook if path.suffix.lower() in (".xlsx", ".xlsm") else read_text
    with explained(notes):
        typed = read(path, form, wanted[0], notes)
        tidy = np.frompyfunc(_tidied, 1, 1)(typed)
        rows, columns = (tidy != "").any(axis=1), (tidy != "").any(axis=0)
        if rows.sum() < 2:
            raise ValueError(_("{name} has no rows of data.").format(name=quote(path.name)))
        absent = typed[rows].iloc[1:].isna()  # A spare separator after the names shortens no row.
        short = absent.loc[:, columns | ~absent.all()].any(axis=1)
        typed, tidy = typed.loc[rows, columns], tidy.loc[rows, columns]
        names = [str(name) or f"Unnamed: {i}" for i, name in tidy.iloc[0].items()]
        check_distinct(names)
        found = find(wanted, names, _why_absent(names, form))

    changed = typed.to_numpy()[(typed != tidy) & (tidy != "")]
    if any(isinstance(cell, str) and cell != cell.strip() for cell in changed):
        notes.append(_("Spaces around names or values were removed."))
    notes += about_rows(_("Empty rows were skipped: {rows}."), ~rows.loc[typed.index[0] :])
    if read is read_text:
        joined = pd.Series(["".join(filter(None, row)) for row in typed.to_numpy()], typed.index)
        broken = joined.str.contains("[\r\n]")
        # A name may wrap, but one that has swallowed a row holds separators too.
        broken.iloc[0] = any("\n" in name and set(name) & set(",;\t|") for name in names)
        warning = _(
            "Rows with a cell that runs over several lines: {rows}. If a stray quote opens that "
            "cell, it has swallowed the rows below: remove the quote."
        )
        warnings += about_rows(warning, broken)
    header = pd.Index([getattr(cell, "value", cell) for cell in typed.iloc[0]], dtype=object)
    typed = typed.iloc[1:].set_axis(header, axis=1)
    return Rows(typed, tidy.iloc[1:].set_axis(names, axis=1), found, short, notes, warnings)


def _why_absent(names: list[str], form: Format) -> str:
    if form.encoding != Format.encoding and not "".join(names).isascii():
        return _(
            'If those names look garbled, the encoding is wrong. Chinese needs encoding="gbk".'
        )
    return _("Use a name that is in the first row of the file.")


def _tidied(cell: object) -> object:
    if isinstance(cell, Formatted):
        cell = {"e": "", "f": UNCALCULATED}.get(cell.data_type, cell.value)
    if isinstance(cell, str):  # Unicode has two ways to write é, which look the same.
        return unicodedata.normalize("NFC", cell.strip())
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return int(cell)
    # A workbook's numbers stay numbers, so that no decimal mark applies to them.
    return "" if pd.isna(cell) else cell if type(cell) in (int, float) else str(cell)
