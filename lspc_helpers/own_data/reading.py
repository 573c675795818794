"""One reading of a file: its rows as typed, a tidied copy, and an account of every row."""

import operator
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ..language import _
from .files import Format, Formatted, read_text, read_workbook, too_many_cells
from .names import about_rows, explained, find, key, quote

UNCALCULATED = "#UNCALCULATED!"


@dataclass
class Rows:
    """``tidy`` lacks the empty rows of ``typed``. ``found`` has the names that were asked for."""

    typed: pd.DataFrame
    tidy: pd.DataFrame
    found: list[str]
    ragged: pd.Series  # Whether each row has another number of cells than it should.
    notes: list[str]
    warnings: list[str]

    def reaching(self, columns: list[str]) -> pd.DataFrame:
        """Return the tidy rows that have a cell in each of these columns, and name the others."""
        if (waiting := self.tidy[columns].isin([UNCALCULATED]).any()).any():
            problem = _(
                "The formulas in {name} were never calculated. Open the file in a spreadsheet, "
                "and save it."
            )
            raise ValueError(problem.format(name=quote(waiting.idxmax())))
        absent = self.typed.isna().loc[self.tidy.index].set_axis(self.tidy.columns, axis=1)
        cut = (absent[columns] & ~absent[columns].all()).any(axis=1)
        left_out = _("Rows with too few cells were left out: {rows}. Give each gap its separator.")
        kept = _("Rows with too few or too many cells: {rows}. Check their columns.")
        self.warnings += about_rows(left_out, cut) + about_rows(kept, self.ragged & ~cut)
        return self.tidy[~cut]

    def original(self, read: pd.DataFrame, decimal: str) -> pd.DataFrame:
        """Return the cells as typed. A column gives way to its numbers if they print the same."""
        original = self.typed.copy()
        for j in np.flatnonzero(read.dtypes == "float64"):
            numbers = read.iloc[:, j].reindex(original.index)
            printed = ("" if np.isnan(x) else f"{x:.15g}".replace(".", decimal) for x in numbers)
            if all(map(operator.eq, printed, original.iloc[:, j].fillna(""))):
                original.isetitem(j, numbers)
        original.attrs["decimal"] = decimal
        return original


def read_rows(path: str | Path, form: Format, wanted: list[str]) -> Rows:
    """Return the rows under the header, which must have the wanted names."""
    path, notes = Path(path).expanduser(), list[str]()
    if not path.is_file():
        problem = _("There is no file {name} in the folder {folder}. Check the path.")
        raise FileNotFoundError(problem.format(name=quote(path.name), folder=path.resolve().parent))
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise ValueError(_("Save {name} as .xlsx or .csv first.").format(name=quote(path.name)))
    read = read_workbook if path.suffix.lower() in (".xlsx", ".xlsm") else read_text
    with explained(notes):
        typed = read(path, form, set(map(key, wanted)), notes)
        layout, typed.attrs = typed.attrs, {}
        tidied = np.frompyfunc(_tidied, 1, 1)(typed.to_numpy())
        tidy = pd.DataFrame(tidied, typed.index, typed.columns, dtype=object)
        filled = pd.DataFrame(tidied.astype(bool), typed.index, typed.columns)
        rows, columns = filled.any(axis=1), filled.any(axis=0)
        if rows.sum() < 2:
            raise ValueError(_("{name} has no rows of data.").format(name=quote(path.name)))
        changed = typed.to_numpy()[(typed.to_numpy() != tidied) & filled.to_numpy()]
        if (top := typed.index[0]) > 1:
            notes.append(_("The column names are in row {row}.").format(row=top))
        notes += about_rows(_("Empty rows were skipped: {rows}."), ~rows)
        lengths = typed.notna().sum(axis=1)[rows]
        # Rows may all end in a spare separator, and so may the names.
        usual = max(lengths.iloc[1:].mode().max(), np.flatnonzero(columns)[-1] + 1)
        ragged = (lengths.iloc[1:] < usual) | (lengths.iloc[1:] > max(usual, lengths[top]))
        if usual > lengths[top] and not columns.iloc[-1]:
            notes.append(_("The separator at the end of each row was ignored."))
        typed, tidy = typed.loc[:, columns], tidy.loc[rows, columns]
        if _has_row_names(typed, tidy, wanted):
            notes.append(_("The rows start with a name, so the column names were moved right."))
            for cells in (typed, tidy):
                cells.iloc[0] = cells.iloc[0].shift(fill_value="")
        elif typed.iloc[0, -1] is None:
            raise too_many_cells(tidy.iloc[:, -1].ne("").idxmax())
        names = pd.Index([str(name) or f"Unnamed: {i}" for i, name in tidy.iloc[0].items()])
        if names.has_duplicates:
            problem = _("Two columns are named {name}. Rename or delete one in the file.")
            raise ValueError(problem.format(name=quote(names[names.duplicated()][0])))
        found = find(wanted, names, _why_absent(names, form))

    if any(isinstance(cell, str) and cell != cell.strip() for cell in changed):
        notes.append(_("Spaces around names or values were removed."))
    warning = _(
        "Rows with a cell that runs over several lines: {rows}. If a stray quote opens that "
        "cell, it has swallowed the rows below: remove the quote."
    )
    wrapped = pd.Series(True, layout.pop("wrapped", []), bool)
    warnings = about_rows(warning, wrapped)
    header = pd.Index([getattr(cell, "value", cell) for cell in typed.iloc[0]], dtype=object)
    widths = [layout.get("widths", {}).get(j) for j in typed]
    typed = typed.iloc[1:].set_axis(header, axis=1)
    typed.attrs = layout | {"widths": widths}
    return Rows(typed, tidy.iloc[1:].set_axis(names, axis=1), found, ragged, notes, warnings)


def _has_row_names(typed: pd.DataFrame, tidy: pd.DataFrame, wanted: list[str]) -> bool:
    """Whether the names are one short, as R writes them, over rows that start with a name."""
    names, first = [key(name) for name in tidy.iloc[0]], tidy.iloc[1:, 0].astype(str)
    if names[-1] or not all(names[:-1]) or not first.is_unique:
        return False
    if first.str.fullmatch(r"-?\d*[.,]\d+").any() or tidy.iloc[1:, -1].eq("").mean() > 0.5:
        return False
    if typed.iloc[0, -1] is None or names[0] in map(key, wanted):
        return True
    # A spreadsheet pads the names, so the last column may just lack one. A label's values repeat.
    if len(wanted) == 1 and key(wanted[0]) in names:
        at = names.index(key(wanted[0]))
        here, beside = tidy.iloc[:, [at, at + 1]].nunique() <= len(tidy) / 2
        if here != beside:
            return beside
    raise ValueError(
        _("The last column has no name. Name it, or move the names right if the first has none.")
    )


def _why_absent(names: pd.Index, form: Format) -> str:
    if form.encoding != Format.encoding and not "".join(names).isascii():
        return _(
            'If those names look garbled, the encoding is wrong. Chinese needs encoding="gbk".'
        )
    if len(names) == 1:
        return _("The names were read as one. Separate them by commas, or correct sep.")
    return _("Use a column's name. If over 100 rows stand above the names, set skiprows.")


def _tidied(cell: object) -> object:
    if isinstance(cell, str):  # Unicode has two ways to write é, which look the same.
        return unicodedata.normalize("NFC", cell.strip())
    if isinstance(cell, Formatted):
        value = cell.value if isinstance(cell.value, float) else str(cell)
        return _tidied({"e": "", "f": UNCALCULATED}.get(cell.data_type, value))
    if isinstance(cell, float):  # A workbook's fractions stay numbers.
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e15 else cell
    return "" if cell is None else str(cell)
