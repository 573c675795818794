"""A reader's table as features and labels, with an account of how it was understood."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..drawing.text import show_table
from ..language import _
from . import columns
from .files import Format
from .folds import first_copies
from .labels import checked_groups, checked_labels
from .names import about_rows, explained, find, first_lines, how_to_correct, quote, some
from .new_rows import like_table
from .reading import read_rows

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
        _print_remarks(self.notes, self.warnings)

    def features(self, names: Iterable[str]) -> list[str]:
        """Return the features' names as the file spells them."""
        return find(names, self.X, how_to_correct("two_features", None))

    def read_new(self, path: str | Path, **options: Any) -> pd.DataFrame:
        """Read unlabeled rows as the table was read, but for the ``options``, and print any notes.

        Returns all their columns, in order, with the features named and typed as in ``X``.
        """
        return self.read_with_original(path, **options)[0].reset_index(drop=True)

    def read_with_original(
        self, path: str | Path, **options: Any
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return the rows of ``read_new``, and the file's own cells for ``save_predictions``.

        Both are indexed by the file's row numbers. The second also has the rows left out.
        """
        where = _(
            "This is about the new file, which needs every feature. Its own reading options "
            'go in new_options, as in {"skiprows": 0, "encoding": "utf-8"}.'
        )
        with explained([where]):
            form = replace(self.form, **options)
            file = read_rows(path, form, list(self.X))
            rows = like_table(file, self.X, self.y, form)
        size = _("New rows: {rows}. Cells missing among their features: {gaps}.")
        size = size.format(rows=len(rows), gaps=rows[self.X.columns].isna().sum().sum())
        _print_remarks([size, *file.notes], file.warnings)
        return rows, file.original(rows)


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
    file = read_rows(path, form, [label])
    (name,), notes, warnings = file.found, file.notes, file.warnings
    ignored = find(ignore, file.tidy, how_to_correct("ignore", []))
    forced = find(categories, file.tidy, how_to_correct("categories", []))
    group = find(groups, file.tidy, how_to_correct("groups", None))
    if name != str(label):
        notes.append(_("The label is the column {name}.").format(name=quote(name)))
    if ignored:
        notes.append(_("Ignored: {names}.").format(names=some(ignored)))

    candidates = file.tidy.columns.difference([name, *group, *ignored], sort=False)
    rows = file.reaching([name, *group, *candidates])
    with explained(warnings):
        y = checked_labels(rows[name], relabel or {}, form, folds)
    unlabeled = pd.Series(~rows.index.isin(y.index), rows.index)
    warnings += about_rows(_("Rows with no label were left out: {rows}."), unlabeled)
    rows, members = rows.loc[y.index], None
    if group:
        members = checked_groups(rows[group[0]], y, folds).to_numpy(dtype=str)
        note = _("The {count} groups in {name} are held out whole.")
        notes.append(note.format(count=len(set(members)), name=quote(group[0])))

    X = _features(rows[candidates], y, set(forced), form, warnings)
    warning = _(
        "Rows that repeat an earlier one, in every feature and the label: {rows}. Copies can "
        "flatter a score. If they were pasted twice, delete them."
    )
    warnings += about_rows(warning, pd.Series(first_copies(X, y), y.index).duplicated())
    return Table(X.reset_index(drop=True), y.to_numpy(dtype=str), members, notes, warnings, form)


def _features(
    rows: pd.DataFrame, y: pd.Series, forced: set[str], form: Format, warnings: list[str]
) -> pd.DataFrame:
    """Return the usable columns, as numbers or categories, and add to the warnings."""
    features, problems = {}, []
    for name, cells in rows.items():
        values = (columns.as_categories if name in forced else columns.without_gaps)(cells, form)
        if (values.empty or name not in forced) and (why := columns.why_unusable(values, form)):
            warnings.append(why)
            continue
        try:
            if name not in forced and columns.holds_numbers(values, form):
                features[name] = columns.checked_numbers(values, form)
            else:
                features[name] = columns.as_categories(cells, form)
            warnings += columns.doubts(features[name], values, y)
        except ValueError as error:
            problems.append(str(error))
    if problems or not features:
        raise ValueError(first_lines(problems or [_("No feature is left."), *warnings]))
    return pd.DataFrame(features, index=y.index)


def _print_remarks(notes: list[str], warnings: list[str]) -> None:
    if lines := notes + [_("Warning: {text}").format(text=text) for text in warnings]:
        print(first_lines(lines, MOST_LISTED))


def _describe(feature: pd.Series) -> str:
    if feature.dtype == float:
        return _("numbers from {low:g} to {high:g}").format(low=feature.min(), high=feature.max())
    values = feature.value_counts().index
    return _("categories ({count}): {values}").format(count=len(values), values=some(values, 4))
