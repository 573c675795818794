"""The strict way in, for a DataFrame that holds only numbers and a label."""

import warnings
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..language import _
from .names import as_list, first_lines, no_column, quote, some, twins


def split_table(
    table: pd.DataFrame, label: str, ignore: Iterable[str] = (), folds: int = 5
) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the features and the labels, as text, or raise a ValueError that lists the problems.

    Every column but ``label`` and those in ``ignore`` must hold numbers, with no gaps, and every
    row is kept. Each class needs at least ``folds`` rows. ``load_table`` takes other tables.
    """
    ignore = as_list(ignore)
    if problem := _layout_problem(table, label, ignore):
        raise ValueError(problem)
    X = table.drop(columns=[label, *ignore])
    if X.empty:
        problem = _("The table has {rows} rows and {features} features. It needs both.")
        raise ValueError(problem.format(rows=len(X), features=X.shape[1]))
    found = [*(_column_problem(X[name]) for name in X), _label_problem(table[label], folds)]
    if problems := list(filter(None, found)):
        raise ValueError(first_lines(problems))
    y = table[label].to_numpy(dtype=str)
    if pair := twins(np.unique(y).tolist()):
        warning = _("The labels include both {a!r} and {b!r}, which count as two classes.")
        warnings.warn(warning.format(a=pair[0], b=pair[1]), stacklevel=2)
    return X.astype(float), y


def _layout_problem(table: pd.DataFrame, label: str, ignore: list[str]) -> str:
    names = table.columns
    if len(names) == 1:
        return _(
            "The file was read as one column, {name}. Tell read_csv the separator, as in "
            'sep=";" or sep="\\t", or skip any title above the header, as in skiprows=1.'
        ).format(name=quote(names[0]))
    copied = [label] if f"{label}.1" in names.difference(ignore, sort=False) else []  # By pandas.
    if repeated := [*names[names.duplicated()], *copied]:
        return _("Two columns are named {name}. Rename one.").format(name=quote(repeated[0]))
    # Given rows that are longer than the header, pandas moves their first fields to the index.
    if table.index.names[0] is None and not table.index.equals(pd.RangeIndex(len(table))):
        return _(
            "The rows are not numbered from 0. If you removed or reordered some, add table = "
            "table.reset_index(drop=True). If not, they have more fields than the header, {names}: "
            "name every column, end no row with a separator, and skip a title with skiprows=1."
        ).format(names=some(names))
    if absent := [name for name in [label, *ignore] if name not in names]:
        if absent[0] != label:
            remedy = _("Correct ignore, or set ignore = [].")
        elif names.astype(str).str.startswith("Unnamed: ").any():
            remedy = _("If there is a title above the header, pass skiprows=1 to read_csv.")
        else:
            remedy = _("Correct label, or the encoding if the names look garbled.")
        return f"{no_column(absent[0], names)} {remedy}"
    return ""


def _column_problem(column: pd.Series) -> str:
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    bad = numbers.isna() & column.notna()
    if str(column.name).startswith("Unnamed: "):  # Often row numbers, which can leak the label.
        problem = _("Column {name} has no name in the file. Name it, or add {name} to ignore.")
    elif column.dtype.kind in "mM":
        problem = _(
            "Column {name} holds dates or times. Make them numbers or add {name} to ignore."
        )
    elif bad.any() and column[bad].astype(str).str.fullmatch(r"[-+\d.]*\d,\d[\d.,]*").all():
        problem = _(
            "Column {name} holds text, such as {value}. If the comma marks decimals, pass "
            'decimal="," to read_csv. If it marks thousands, pass thousands=",".'
        )
    elif bad.any():
        problem = _(
            "Column {name} holds text, such as {value}, in {count} of {rows} rows (the first is "
            "data row {row}). Add {name} to ignore, or use load_table, which takes gaps and text."
        )
    elif (bad := numbers.isna()).any() and not bad.all():
        problem = _(
            "Column {name} has missing values in {count} of {rows} rows (the first is data row "
            "{row}). Use load_table, which takes gaps and text, or drop the rows with "
            "table = table.dropna(subset=[{name}], ignore_index=True)."
        )
    elif (bad := ~np.isfinite(numbers)).any():
        problem = _(
            "Column {name} has missing or infinite values in {count} of {rows} rows (the first is "
            "data row {row}). Add {name} to ignore, or use load_table, which takes gaps and text."
        )
    else:
        return ""
    return problem.format(**_facts(column, bad))


def _label_problem(column: pd.Series, folds: int) -> str:
    counts = column.astype(str).value_counts()
    padded = counts.index[counts.index.str.strip().duplicated(keep=False)]
    few = counts[counts < folds].head().items()
    rare = ", ".join(_("{name} has {count}").format(name=quote(name), count=n) for name, n in few)
    if (bad := column.isna() | (column.astype(str).str.strip() == "")).any():
        problem = _(
            "The label column {name} has missing values in {count} of {rows} rows (the first is "
            "data row {row}). Label those rows, or drop them with table = table.dropna(subset="
            '[{name}], ignore_index=True). If a class is really called "NA" or "None", pass '
            "keep_default_na=False to read_csv."
        )
    elif len(padded):
        problem = _(
            "The label column {name} has classes that differ only by spaces: {padded}. "
            "Join them with table[{name}] = table[{name}].str.strip()."
        )
    elif len(counts) == 1:
        problem = _("The label column {name} has only one class, {value}. It needs two.")
    elif rare:
        problem = _(
            "In the label column {name}, some classes have too few rows for {folds} folds: {rare}. "
            "Check their spelling, add rows, merge or remove those classes, or lower folds. "
            "If the column is a measurement, choose another label."
        )
    else:
        return ""
    return problem.format(padded=some(padded), rare=rare, folds=folds, **_facts(column, bad))


def _facts(column: pd.Series, bad: pd.Series) -> dict[str, object]:
    first = bad.to_numpy().argmax()
    name, value = quote(column.name), quote(column.iloc[first])
    return {"name": name, "value": value, "count": bad.sum(), "rows": len(bad), "row": first + 1}
