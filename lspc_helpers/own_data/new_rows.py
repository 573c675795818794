"""Rows to predict, read as the table was, with a warning for whatever is unlike it."""

import re

import numpy as np
import pandas as pd

from ..language import _
from .columns import as_categories, checked_numbers, without_gaps
from .files import Format
from .names import about_rows, key, quote, some
from .reading import Rows

TOTAL = r"(?i)((grand |sub)?totals?|sum|average|mean|[合总小]计|平均值?)[:：]?"


def like_table(file: Rows, X: pd.DataFrame, y: np.ndarray, form: Format) -> pd.DataFrame:
    """Return the file's rows, with the features named and typed as in X."""
    rows = file.reaching(file.found).rename(columns=dict(zip(file.found, X, strict=True)))
    extra = _totals_or_units(rows, X, y, form)
    warning = _("Rows that look like totals or units get no prediction: {rows}.")
    file.warnings += about_rows(warning, extra)
    if (rows := rows[~extra]).empty:
        raise ValueError("\n".join([_("No row is left."), *file.warnings]))
    columns = dict(rows.items())
    for name, known in X.items():
        like = _like_numbers if known.dtype == float else _like_categories
        columns[name] = like(known, columns[name], form, file.warnings)
    return pd.DataFrame(columns, index=rows.index)


def _totals_or_units(rows: pd.DataFrame, X: pd.DataFrame, y: np.ndarray, form: Format) -> pd.Series:
    """Look in the first row and the last three. A known category or class marks a true example."""
    numeric = X.select_dtypes(float).columns
    known, found = {*y, *X.drop(columns=numeric).to_numpy().flat}, pd.Series(False, rows.index)
    for number, row in rows.drop(rows.index[1:-3]).iterrows():
        amounts, first = without_gaps(row[numeric], form), row.ne("").idxmax()
        units = len(amounts) and not any(re.match(r"\W*\d", str(cell)) for cell in amounts)
        total = re.fullmatch(TOTAL, str(row[first])) and rows[first].eq(row[first]).sum() == 1
        found[number] = bool(units or total) and known.isdisjoint(row)
    return found


def _like_numbers(known: pd.Series, cells: pd.Series, form: Format, said: list[str]) -> pd.Series:
    values = checked_numbers(without_gaps(cells, form), form)
    low, high = known.min(), known.max()
    far = (values - values.clip(low, high)).abs() > (high - low) / 2
    tiny = (values > 0) & (values < low / 10)  # Such as kilograms among grams.
    warning = _(
        "Rows whose {name} lies far outside the training range, {low:g} to {high:g}: {rows}. "
        "Check their units, decimal and thousands before you trust their predictions."
    )
    said += about_rows(warning, far | tiny, name=quote(known.name), low=low, high=high)
    return values


def _like_categories(
    known: pd.Series, cells: pd.Series, form: Format, said: list[str]
) -> pd.Series:
    seen = set(known.dropna())
    spelling = {key(value): value for value in sorted(seen)}
    values = as_categories(cells, form).map(lambda v: v if v in seen else spelling.get(key(v), v))
    if unseen := [value for value in values.unique() if value not in seen]:
        warning = _("{name} has categories that the model never saw, and will not use: {unseen}.")
        said.append(warning.format(name=quote(known.name), unseen=some(unseen)))
    return values.astype(object)
