"""The strict way in: load_table's checks, on a DataFrame that holds only numbers and a label."""

from collections.abc import Iterable
from warnings import warn

import numpy as np
import pandas as pd

from ..language import _
from .columns import not_a_number
from .files import Format, check_header, check_separator
from .labels import checked_labels
from .names import (
    as_list,
    check_distinct,
    first_lines,
    how_to_correct,
    no_column,
    quote,
    some,
    twins,
)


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
        check_header(dict(enumerate([table.columns, *table.head(20).to_numpy()], 1)), label)
        header = ",".join(map(str, table))
        check_separator(",", header, header, label)
        raise ValueError(no_column(label, table))
    if absent := [name for name in ignore if name not in table]:
        raise ValueError(f"{no_column(absent[0], table)} {how_to_correct('ignore', [])}")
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
    if bad.any() and column.isna()[bad.idxmax()]:
        problem = _("Column {name} has a gap in row {row}. Fill it in, or add {name} to ignore.")
        return problem.format(name=quote(column.name), row=bad.idxmax())
    return not_a_number(column.map(str), bad.idxmax(), Format()) if bad.any() else ""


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
