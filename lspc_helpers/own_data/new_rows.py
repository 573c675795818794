"""Rows to predict, read as the table was, with a warning for whatever is unlike it."""

import pandas as pd

from ..language import _
from .columns import as_categories
from .files import Format
from .names import about_rows, quote, some, spelling
from .notation import read_numbers, without_gaps
from .reading import Rows
from .remarks import remark_rows


def like_table(file: Rows, X: pd.DataFrame, form: Format, usual: str) -> tuple[pd.DataFrame, str]:
    """Return the file's rows, with the features named and typed as in X, and its decimal mark."""
    rows = file.reaching(file.found).rename(columns=dict(zip(file.found, X, strict=True)))
    numeric = X.select_dtypes(float).columns
    body = rows[~remark_rows(rows, list(X), X.drop(columns=numeric), least=1)]
    values = {name: without_gaps(body[name], form) for name in numeric}
    features, mark = read_numbers(values, form, usual, file.notes)
    for name, known in X.items():
        if name in numeric:
            file.warnings += _far_outside(known, features[name])
        else:
            features[name] = _like_categories(known, as_categories(body[name], form), file.warnings)
    read = pd.DataFrame(dict(rows.items()) | features, index=rows.index)
    blank = read[X.columns].isna().all(axis=1)
    warning = _("Rows of notes or totals, or with no feature, get no prediction: {rows}.")
    file.warnings += about_rows(warning, blank)
    if blank.all():
        raise ValueError("\n".join([_("No row is left."), *file.warnings]))
    return read[~blank], mark if form.sep else ""  # A workbook has no mark of its own.


def _far_outside(known: pd.Series, values: pd.Series) -> list[str]:
    low, high = known.min(), known.max()
    far = (values - values.clip(low, high)).abs() > (high - low) / 2
    tiny = (values > 0) & (values < low / 10)  # Such as kilograms among grams.
    warning = _(
        "Rows whose {name} lies far outside the training range, {low:g} to {high:g}: {rows}. "
        "Check their units, decimal and thousands before you trust their predictions."
    )
    return about_rows(warning, far | tiny, name=quote(known.name), low=low, high=high)


def _like_categories(known: pd.Series, values: pd.Series, said: list[str]) -> pd.Series:
    seen = set(known.dropna())
    ours = {spelling(value): value for value in sorted(seen)}
    values = values.map(lambda value: value if value in seen else ours.get(spelling(value), value))
    if unseen := [value for value in values.unique() if value not in seen]:
        warning = _("{name} has categories that the model never saw, and will not use: {unseen}.")
        said.append(warning.format(name=quote(known.name), unseen=some(unseen)))
    return values.astype(object)
