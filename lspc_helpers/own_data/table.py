"""A reader's table as features and labels, with an account of how it was understood."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from warnings import warn

import numpy as np
import pandas as pd

from ..drawing.text import show_table
from ..language import _
from .columns import (
    checked_numbers,
    doubts,
    holds_numbers,
    not_a_number,
    why_unusable,
    without_gaps,
)
from .labels import checked_groups, checked_labels
from .names import as_list, check_distinct, find, first_lines, key, no_column, quote, some, twins
from .reading import Format, check_header, is_workbook, read_rows

MOST_LISTED = 30


@dataclass
class Table:
    """What ``load_table`` returns.

    Attributes
    ----------
    X : a DataFrame whose columns hold floats or text, with NaN for a gap
    y, groups : arrays of text. ``groups`` may be None.
    notes, warnings : lists of what was tidied, and of what was left out or looks suspect
    """

    X: pd.DataFrame
    y: np.ndarray
    groups: np.ndarray | None
    notes: list[str]
    warnings: list[str]
    form: Format

    def report(self) -> None:
        """Show how each column was understood, then the notes and the warnings."""
        size = _("{rows} rows, {features} features and {classes} classes.")
        print(size.format(rows=len(self.X), features=self.X.shape[1], classes=len(set(self.y))))
        rows = [(name, _describe(self.X[name]), self.X[name].isna().sum()) for name in self.X]
        show_table([_("Feature"), _("Read as"), _("Missing")], rows[:MOST_LISTED])
        if len(rows) > MOST_LISTED:
            rest = _(
                "Of the other {count} features, {text} hold categories. Cells missing: {gaps}."
            )
            X = self.X.iloc[:, MOST_LISTED:]
            text, gaps = (X.dtypes != "float64").sum(), X.isna().sum().sum()
            print(rest.format(count=X.shape[1], text=text, gaps=gaps))
        warnings = [_("Warning: {text}").format(text=text) for text in self.warnings]
        if lines := self.notes + warnings:
            print(first_lines(lines, MOST_LISTED))

    def features(self, names: Iterable[str]) -> list[str]:
        """Return the features' names as the file spells them."""
        return [_column(name, self.X, "two_features", None) for name in as_list(names)]

    def read_new(self, path: str | Path, **options: Any) -> pd.DataFrame:
        """Read unlabeled rows as the table was read, but for the ``options``, and print any notes.

        Returns all their columns, in order, with the features named and typed as in ``X``.
        """
        form = replace(self.form, **options)
        try:
            rows, notes = read_rows(Path(path).expanduser(), form, self.X.columns[0])
            found = {name: find(name, rows) for name in self.X}
            if absent := [no_column(name, rows) for name in found if found[name] is None]:
                raise ValueError(first_lines(absent))
            rows = rows.rename(columns={theirs: ours for ours, theirs in found.items()})
            for name, known in self.X.items():
                rows[name] = _like(known, without_gaps(rows[name], form), form, notes)
        except ValueError as error:
            where = _(
                "This is about the new file, which needs every feature. Its own reading options "
                'go in new_options, as in {"skiprows": 0, "encoding": "utf-8"}.'
            )
            raise ValueError(f"{error}\n{where}") from None
        size = _("New rows: {rows}. Cells missing among their features: {gaps}.")
        gaps = rows[self.X.columns].isna().sum().sum()
        print(first_lines([size.format(rows=len(rows), gaps=gaps), *notes], MOST_LISTED))
        return rows.reset_index(drop=True)


def load_table(
    path: str | Path,
    label: str,
    ignore: Iterable[str] = (),
    groups: str | None = None,
    folds: int = 5,
    *,
    categories: Iterable[str] = (),
    relabel: Mapping[str, str | None] | None = None,
    **options: Any,
) -> Table:
    """Read a CSV file or an .xlsx workbook, or raise a ValueError that says what to change.

    Parameters
    ----------
    label, ignore, groups : column names, in any case and spacing
        The column to predict, those not to use, and the one whose groups are held out whole.
    folds : int
        Each class needs this many rows.
    categories : column names
        Columns to take as categories whatever they look like, such as postal codes.
    relabel : dict
        New names for classes. None leaves a class's rows out.
    **options
        ``sep``, ``decimal``, ``thousands``, ``skiprows`` and ``encoding``, as in pandas;
        ``sheet``, a name or a position; and ``missing``, a list of more marks for a gap.
    """
    form = Format(**options)
    rows, notes = read_rows(Path(path).expanduser(), form, label)
    if (name := find(label, rows)) is None:
        raise ValueError("\n".join([no_column(label, rows), _cause(rows, form, path), *notes]))
    ignored = [_column(other, rows, "ignore", []) for other in as_list(ignore)]
    forced = [_column(other, rows, "categories", []) for other in as_list(categories)]
    group = None if groups is None else _column(groups, rows, "groups", None)
    if name != str(label):
        notes.append(_("The label is the column {name}.").format(name=quote(name)))
    if ignored:
        notes.append(_("Ignored: {names}.").format(names=some(ignored)))

    y, warnings = checked_labels(rows[name], relabel or {}, form, folds), []
    if len(unlabeled := rows.index.difference(y.index)):
        warning = _("Rows with no label were left out: {count}. The first is row {row}.")
        warnings.append(warning.format(count=len(unlabeled), row=unlabeled[0]))
    rows, members = rows.loc[y.index], None
    if group is not None:
        members = checked_groups(rows[group], y, folds).to_numpy(dtype=str)
        note = _("The {count} groups in {name} are held out whole.")
        notes.append(note.format(count=len(set(members)), name=quote(group)))

    features, problems = {}, []
    for column in rows.columns.difference([name, group, *ignored], sort=False):
        values = without_gaps(rows[column], form)
        if (values.empty or column not in forced) and (warning := why_unusable(values, form)):
            warnings.append(warning)
            continue
        try:
            numeric = column not in forced and holds_numbers(values, form)
            features[column] = checked_numbers(values, form) if numeric else _as_text(values)
            warnings += doubts(features[column], values, y)
        except ValueError as error:
            problems.append(str(error))
    if problems or not features:
        raise ValueError(first_lines(problems or [_("No feature is left."), *warnings]))
    X = pd.DataFrame(features, index=y.index).reset_index(drop=True)
    return Table(X, y.to_numpy(dtype=str), members, notes, warnings, form)


def split_table(
    table: pd.DataFrame, label: str, ignore: Iterable[str] = (), folds: int = 5
) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the features and the labels, as text, or raise a ValueError that lists the problems.

    Every column but ``label`` and those in ``ignore`` must hold numbers, with no gaps, and every
    row is kept. Each class needs at least ``folds`` rows. ``load_table`` takes other tables.
    """
    ignore = as_list(ignore)
    _check_layout(table, label, ignore)
    X = table.drop(columns=[label, *ignore])
    if X.empty:
        problem = _("The table has {rows} rows and {features} features. It needs both.")
        raise ValueError(problem.format(rows=len(X), features=X.shape[1]))
    rows = table.set_axis(range(2, len(table) + 2))
    problems = [problem for name in X if (problem := _why_not_numbers(rows[name]))]
    try:
        _check_labels(rows[label], folds)
    except ValueError as error:
        problems.append(str(error))
    if problems:
        where = _(
            "The names count as row 1. To drop rows with gaps, add table = table.dropna("
            "ignore_index=True). decimal and thousands go to read_csv. missing, categories and "
            "relabel go to load_table, which reads the file itself, and takes gaps and text."
        )
        raise ValueError(f"{first_lines(problems)}\n{where}")
    y = table[label].to_numpy(dtype=str)
    if pair := twins(np.unique(y).tolist()):
        warning = _("The labels include both {a!r} and {b!r}, which count as two classes.")
        warn(warning.format(a=pair[0], b=pair[1]), stacklevel=2)
    return X.astype(float), y


def _check_layout(table: pd.DataFrame, label: str, ignore: list[str]) -> None:
    """Stop at the signs that pandas took the file for something else."""
    if label not in table:
        check_header([table.columns, *table.head(20).to_numpy()], range(1, 22), label)
        raise ValueError(f"{no_column(label, table)}\n{_cause(table, Format(), '')}")
    if absent := [name for name in ignore if name not in table]:
        raise ValueError(f"{no_column(absent[0], table)} {_remedy('ignore', [])}")
    # pandas renames a second column of labels, and makes an index of fields that have no name.
    check_distinct(label if name == f"{label}.1" and name not in ignore else name for name in table)
    if table.index.names[0] is None and not table.index.equals(pd.RangeIndex(len(table))):
        problem = _(
            "The rows are not numbered from 0. If you removed or reordered some, add table = "
            "table.reset_index(drop=True). If not, they have more fields than the header, {names}: "
            "name every column, end no row with a separator, and skip a title with skiprows=1."
        )
        raise ValueError(problem.format(names=some(table)))


def _why_not_numbers(column: pd.Series) -> str:
    if str(column.name).startswith("Unnamed: "):  # Often row numbers, which can leak the label.
        problem = _("Column {name} has no name in the file. Name it, or add {name} to ignore.")
        return problem.format(name=quote(column.name))
    is_time = column.dtype.kind in "mM"  # pandas would turn these into numbers.
    bad = ~np.isfinite(pd.to_numeric(column, errors="coerce").astype(float)) | is_time
    return not_a_number(_as_text(column), bad.idxmax(), Format()) if bad.any() else ""


def _check_labels(column: pd.Series, folds: int) -> None:
    """Take every spelling as meant, but for those that ``load_table`` would drop or trim."""
    text = column.astype(str)
    trimmed = text.str.strip()
    padded = (text != trimmed) & (text.groupby(trimmed).transform("nunique") > 1)
    if (bad := column.isna() | (trimmed == "") | padded).any():
        problem = _(
            "In row {row}, {name} is empty, or differs from a class only by spaces. Correct it, or "
            'use load_table. If a class is "NA" or "None", pass keep_default_na=False to read_csv.'
        )
        raise ValueError(problem.format(name=quote(column.name), row=bad.idxmax()))
    checked_labels(text, {name: name for name in text.unique()}, Format(), folds)


def _column(name: str, rows: pd.DataFrame, setting: str, nothing: object) -> str:
    if (found := find(name, rows)) is None:
        raise ValueError(f"{no_column(name, rows)} {_remedy(setting, nothing)}")
    return found


def _remedy(setting: str, nothing: object) -> str:
    remedy = _("Correct {setting}, or set {setting} = {nothing}.")
    return remedy.format(setting=setting, nothing=nothing)


def _cause(rows: pd.DataFrame, form: Format, path: str | Path) -> str:
    """Say why the label may not be among the names."""
    names = "".join(map(str, rows))
    inside = re.search(r"[;\t|]" if rows.shape[1] > 1 else r"[;\t|,: ]", names)
    if inside and not is_workbook(Path(path)):
        return _("If {sep!r} separates the columns, set sep={sep!r}.").format(sep=inside[0])
    if form.encoding != Format.encoding and not names.isascii():
        return _(
            'If those names look garbled, the encoding is wrong. Chinese needs encoding="gbk".'
        )
    return _("Set label to a name in the first row of the file.")


def _as_text(values: pd.Series) -> pd.Series:
    return values.map(str).astype(object)


def _like(known: pd.Series, values: pd.Series, form: Format, notes: list[str]) -> pd.Series:
    """Read a new file's values as those of a known feature, and note any new categories."""
    if known.dtype == float:
        return checked_numbers(values, form)
    seen = set(known.dropna())
    spelling = {key(value): value for value in sorted(seen)}
    values = _as_text(values.map(lambda v: v if v in seen else spelling.get(key(v), v)))
    if unseen := [value for value in values.unique() if value not in seen]:
        note = _("{name} has categories that the model never saw, and will not use: {unseen}.")
        notes.append(note.format(name=quote(known.name), unseen=some(unseen)))
    return values


def _describe(feature: pd.Series) -> str:
    if feature.dtype == float:
        return _("numbers from {low:g} to {high:g}").format(low=feature.min(), high=feature.max())
    values = feature.value_counts().index
    return _("categories ({count}): {values}").format(count=len(values), values=some(values, 4))
