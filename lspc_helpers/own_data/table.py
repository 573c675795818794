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
from .copies import exact_copies
from .files import Format
from .labels import checked_groups, checked_labels
from .leaks import why_it_leaks
from .names import about_rows, explained, find, first_lines, how_to_correct, quote, some, twins
from .new_rows import like_table
from .notation import read_numbers, without_gaps
from .reading import Rows, read_rows
from .remarks import remark_rows

MOST_LISTED = 30


@dataclass
class Table:
    """What ``load_table`` returns.

    Attributes
    ----------
    X : a DataFrame whose columns hold floats or text, with NaN for a gap
    y, groups : arrays of text. ``groups`` may be None.
    doubtful : a DataFrame of the columns that were left out as leaks, for ``compare``
    notes, warnings : lists of what was tidied, and of what was left out or looks suspect
    """

    X: pd.DataFrame
    y: np.ndarray
    groups: np.ndarray | None
    notes: list[str]
    warnings: list[str]
    form: Format
    doubtful: pd.DataFrame
    marks: dict[str | None, str]  # The decimal mark that went with the file's separator.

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

        Both are indexed by the file's row numbers. The second also has the rows left out, and
        its ``attrs`` tell ``save_predictions`` the file's separator, decimal mark and widths.
        """
        where = _(
            "This is about the new file, which needs every feature. Its own reading options "
            'go in new_options, as in {"sheet": 0, "encoding": "utf-8"}.'
        )
        with explained([where]):
            file = read_rows(path, form := self.form.but(options), list(self.X))
            sep = file.typed.attrs.get("sep")
            rows, mark = like_table(file, self.X, replace(form, sep=sep), self.marks.get(sep, ""))
        size = _("New rows: {rows}. Cells missing among their features: {gaps}.")
        size = size.format(rows=len(rows), gaps=rows[self.X.columns].isna().sum().sum())
        _print_remarks([size, *file.notes], file.warnings)
        # Semicolons go with decimal commas.
        return rows, file.original(rows, mark or ("," if sep == ";" else "."))


def load_table(
    path: str | Path,
    label: str,
    ignore: Iterable[str] = (),
    groups: str | None = None,
    folds: int = 5,
    *,
    categories: Iterable[str] = (),
    relabel: Mapping[str, str | None] | None = None,
    keep: Iterable[str] = (),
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
    keep : column names
        Columns to use even if they look like an id, or seem to give the label away.
    **options
        ``sep``, ``decimal``, ``thousands``, ``skiprows`` and ``encoding``, as in pandas, though
        the first four are seldom needed; ``sheet``, a name or a position; and ``missing``, a list
        of more marks for a gap.
    """
    form = Format().but(options)
    file = read_rows(path, form, [label])
    (name,), notes, warnings = file.found, file.notes, file.warnings
    ignored = find(ignore, file.tidy, how_to_correct("ignore", []))
    forced = find(categories, file.tidy, how_to_correct("categories", []))
    kept = find(keep, file.tidy, how_to_correct("keep", []))
    group = find(groups, file.tidy, how_to_correct("groups", None))
    if name != str(label):
        notes.append(_("The label is the column {name}.").format(name=quote(name)))
    if ignored:
        notes.append(_("Ignored: {names}.").format(names=some(ignored)))

    candidates = file.tidy.columns.difference([name, *group, *ignored], sort=False)
    rows = file.reaching([name, *group, *candidates])
    remarks = remark_rows(rows, [name, *candidates], rows, least=3)
    notes += about_rows(_("Rows of notes, units or totals were skipped: {rows}."), remarks)
    rows = rows[~remarks]
    with explained(warnings):
        y = checked_labels(rows[name], relabel or {}, form, folds)
    unlabeled = pd.Series(~rows.index.isin(y.index), rows.index)
    warnings += about_rows(_("Rows with no label were left out: {rows}."), unlabeled)
    rows, members = rows.loc[y.index], None
    if group:
        members = checked_groups(rows[group[0]], y, folds).to_numpy(dtype=str)
        note = _("The {count} groups in {name} are held out whole.")
        notes.append(note.format(count=len(set(members)), name=quote(group[0])))

    sep, codes = file.typed.attrs.get("sep"), pd.factorize(y)[0]
    X, mark = _features(rows[candidates], set(forced), set(kept), replace(form, sep=sep), file)
    unsure = X.columns.difference([*forced, *kept], sort=False)
    leaks = {name: why for name in unsure if (why := why_it_leaks(X[name], codes))}
    warnings += leaks.values()
    X, doubtful = X.drop(columns=list(leaks)), X[list(leaks)]
    if X.empty:
        raise ValueError(first_lines([_("No feature is left."), *warnings]))
    warning = _("Rows that look like copies of earlier ones: {rows}. If they are, delete them.")
    warnings += about_rows(warning, pd.Series(exact_copies(X, codes), y.index).duplicated())
    return Table(X, y.to_numpy(dtype=str), members, notes, warnings, form, doubtful, {sep: mark})


def _features(
    rows: pd.DataFrame, forced: set[str], kept: set[str], form: Format, file: Rows
) -> tuple[pd.DataFrame, str]:
    """Return the usable columns, as numbers or categories, and the decimal mark."""
    amounts, features = {}, {}
    for name, cells in rows.items():
        values = (columns.as_categories if name in forced else without_gaps)(cells, form)
        numeric = name not in forced and columns.holds_numbers(values)
        why = columns.why_unusable(values, numeric)
        if why and (values.empty or name not in forced | kept):
            file.warnings.append(why)
        elif numeric:
            features[name] = amounts[name] = values
        else:
            values = columns.as_categories(cells, form)
            features[name] = values if name in forced else columns.one_spelling(values, file.notes)
            file.warnings += _about_categories(features[name])
    numbers, mark = read_numbers(amounts, form, "", file.notes)
    return pd.DataFrame(features | numbers, index=rows.index).reset_index(drop=True), mark


def _about_categories(feature: pd.Series) -> list[str]:
    found, values = [], feature.unique()
    if len(values) > columns.MOST_CATEGORIES:
        found.append(
            _(
                "{name} has {count} categories, so all but the {kept} commonest are merged. So "
                "many can mislead KNN and the Gaussian classifiers: try it in ignore too."
            )
        )
    if pair := twins(values):
        found.append(_("{name} has the spellings {pair}, which count as different."))
    facts = {"name": quote(feature.name), "count": len(values), "kept": columns.MOST_CATEGORIES - 1}
    return [warning.format(pair=some(pair), **facts) for warning in found]


def _print_remarks(notes: list[str], warnings: list[str]) -> None:
    if lines := notes + [_("Warning: {text}").format(text=text) for text in warnings]:
        print(first_lines(lines, MOST_LISTED))


def _describe(feature: pd.Series) -> str:
    if feature.dtype == float:
        return _("numbers from {low:g} to {high:g}").format(low=feature.min(), high=feature.max())
    values = feature.value_counts().index
    return _("categories ({count}): {values}").format(count=len(values), values=some(values, 4))
