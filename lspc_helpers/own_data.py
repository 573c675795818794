"""Check a reader's table, and compare classifiers on it. Chapter 11."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from .metrics import log_loss

READING_ADVICE = (
    'Tell read_csv the separator, as in sep=";" or sep="\\t", '
    "or skip any title above the header, as in skiprows=1."
)


def split_table(
    table: pd.DataFrame, label: str, ignore: Iterable[str] = (), folds: int = 5
) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the features and the labels, as text, or raise a ValueError that lists the problems.

    Every column but ``label`` and those in ``ignore`` is a feature, and every row is kept.
    Each class needs at least ``folds`` rows.
    """
    ignore = [ignore] if isinstance(ignore, str) else list(ignore)
    if table.shape[1] == 1:
        raise ValueError(f"The file was read as one column, {table.columns[0]!r}. {READING_ADVICE}")
    if not table.columns.is_unique:
        repeated = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"Two columns are named {repeated!r}. Rename one.")
    # Given rows that are longer than the header, pandas moves their first fields to the index.
    if table.index.names[0] is None and not table.index.equals(pd.RangeIndex(len(table))):
        raise ValueError(
            f"The rows seem to have more fields than the header, {list(table.columns)}. Give every "
            f"column a name, and end no row with a separator. {READING_ADVICE} If you removed or "
            "reordered rows yourself, add table = table.reset_index(drop=True)."
        )
    for name in [label, *ignore]:
        if name not in table.columns:
            spellings = {str(column).lower(): column for column in table.columns}
            close = [spellings[s] for s in get_close_matches(str(name).lower(), spellings)]
            advice = (
                f"Did you mean {close[0]!r}?" if close else f"Correct the name. {READING_ADVICE}"
            )
            raise ValueError(f"There is no column {name!r} among {list(table.columns)}. {advice}")
    X = table.drop(columns=[label, *ignore])
    if X.empty:
        raise ValueError(f"The table has {len(X)} rows and {X.shape[1]} features. It needs both.")
    problems = [_column_problem(X[name]) for name in X] + [_label_problem(table[label], folds)]
    if any(problems):
        raise ValueError("\n".join(filter(None, problems)))
    return X.astype(float), table[label].to_numpy(dtype=str)


def _rows(flags: pd.Series) -> str:
    first = flags.to_numpy().argmax() + 1
    return f"{flags.sum()} of {len(flags)} rows (the first is data row {first})"


def _column_problem(column: pd.Series) -> str:
    name = column.name
    if str(name).startswith("Unnamed: "):  # Often row numbers, which can give the label away.
        return f"Column {name!r} has no name in the file. Name it, or add {name!r} to ignore."
    if column.dtype.kind in "mM":
        return f"Column {name!r} holds dates or times. Make them numbers or add {name!r} to ignore."
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    if (text := numbers.isna() & column.notna()).any():
        return (
            f"Column {name!r} holds text, such as {column[text].iloc[0]!r}, in {_rows(text)}. "
            'If these are numbers with a decimal comma, pass decimal="," to read_csv. Otherwise '
            f"correct them, add {name!r} to ignore, or encode the categories with "
            f"table = pd.get_dummies(table, columns=[{name!r}])."
        )
    if (missing := column.isna() | np.isinf(numbers)).any():
        return (
            f"Column {name!r} has missing or infinite values in {_rows(missing)}. Fill them in, "
            f"add {name!r} to ignore, or drop the rows with "
            f"table = table.dropna(subset=[{name!r}], ignore_index=True)."
        )
    return ""


def _label_problem(column: pd.Series, folds: int) -> str:
    name = column.name
    if (missing := column.isna() | (column.astype(str).str.strip() == "")).any():
        return (
            f"The label column {name!r} has missing values in {_rows(missing)}. Label those rows, "
            f"or drop them with table = table.dropna(subset=[{name!r}], ignore_index=True). "
            'If a class is really called "NA" or "None", pass keep_default_na=False to read_csv.'
        )
    counts = column.astype(str).value_counts()
    spellings = counts.index.str.strip()
    if spellings.has_duplicates:
        return (
            f"The label column {name!r} has classes that differ only by spaces: "
            f"{counts.index[spellings.duplicated(keep=False)].tolist()}. "
            f"Join them with table[{name!r}] = table[{name!r}].str.strip()."
        )
    if len(counts) == 1:
        return f"The label column {name!r} has only one class, {counts.index[0]!r}. It needs two."
    if len(rare := counts[counts < folds]):
        examples = ", ".join(f"{label!r} has {n}" for label, n in rare.head(5).items())
        return (
            f"In the label column {name!r}, {len(rare)} of {len(counts)} classes have too few "
            f"rows for {folds} folds: {examples}. Check their spelling, add rows, merge or "
            "remove those classes, or lower folds. "
            "If the column is a measurement, choose another label."
        )
    return ""


@dataclass
class Result:
    """One method's score in each fold, and its prediction for each row when held out."""

    accuracy: list[float] = field(default_factory=list)
    log_loss: list[float] = field(default_factory=list)
    predicted: np.ndarray | None = None
    note: str = ""


def compare(
    models: Mapping[str, BaseEstimator], X: pd.DataFrame, y: np.ndarray, folds: int = 5
) -> dict[str, Result]:
    """Cross-validate each model on the same folds, standardizing inside each, and print progress.

    Returns
    -------
    dict
        For each name: ``accuracy`` and ``log_loss`` (lists, one entry per fold), ``predicted``
        (one label per row) and ``note`` (any warning). A model with no probabilities has an
        empty ``log_loss``. One that cannot take the data has only a ``note``, which says why.
    """
    rows, y = np.asarray(X), np.asarray(y)
    splits = list(StratifiedKFold(folds, shuffle=True, random_state=0).split(rows, y))
    results = {}
    for number, (name, model) in enumerate(models.items(), 1):
        print(f"{number} of {len(models)}: {name} ", end="", flush=True)
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                results[name] = _cross_validate(model, rows, y, splits)
            results[name].note = str(caught[0].message) if caught else ""
        except (ValueError, MemoryError) as error:
            results[name] = Result(note=f"Could not run: {error}")
        print()
    return results


def _cross_validate(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, splits: list[tuple[np.ndarray, np.ndarray]]
) -> Result:
    result, predicted = Result(), np.empty_like(y)
    for train, test in splits:
        fitted = make_pipeline(StandardScaler(), clone(model)).fit(X[train], y[train])
        predicted[test] = fitted.predict(X[test])
        result.accuracy.append(float(np.mean(predicted[test] == y[test])))
        if hasattr(fitted, "predict_proba"):
            result.log_loss.append(
                log_loss(y[test], fitted.predict_proba(X[test]), fitted.classes_)
            )
        print(".", end="", flush=True)
    result.predicted = predicted
    return result
