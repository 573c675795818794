"""Columns that give the label away, as no column of a new row will."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array

from ..language import _
from .names import quote


def why_it_leaks(feature: pd.Series, y: np.ndarray) -> str:
    """Return the warning for a feature that is left out, or nothing. y numbers the classes."""
    filled = feature.notna().to_numpy()
    if feature.dtype == float and _tells_the_place(feature.to_numpy()[filled], y[filled]):
        warning = _("{name} runs with the rows, like a row number or a time, and was left out.")
    elif _fills_one_class(filled, y) or _decides(feature, y):
        warning = _("{name} gives the label away, by its values or its gaps, and was left out.")
    else:
        return ""
    remedy = _("If it is a measurement that new rows will have, set keep=[{name}].")
    return f"{warning} {remedy}".format(name=quote(feature.name, 200))


def in_order(values: np.ndarray) -> bool:
    """Whether nearly every step from one row to the next goes the same way."""
    moves = np.sign(np.diff(values))
    return bool(abs(moves.sum()) >= 0.9 * abs(moves).sum())


def _tells_the_place(values: np.ndarray, y: np.ndarray) -> bool:
    """Whether the values count the rows, or follow their order while the classes take turns."""
    steps = np.diff(np.unique(values))
    if len(steps) < 10:
        return False
    distinct = len(steps) >= max(19, 0.9 * len(values))
    if distinct and np.median(steps) == steps.min() and not np.any(values % 1):
        return True
    if not in_order(values) and abs(np.corrcoef(values.argsort(), range(len(values)))[0, 1]) < 0.99:
        return False
    # A file may be sorted by a true measurement. Then the classes mingle where they meet.
    labels = y[values.argsort(kind="stable")]
    runs = np.diff(np.flatnonzero(np.diff(labels, prepend=-1, append=-1)))
    return bool(np.mean(runs < 3) < 0.4 and runs.mean() >= 5)


def _fills_one_class(filled: np.ndarray, y: np.ndarray) -> bool:
    """Whether only one class has values, beyond chance, or nearly all of just one has gaps."""
    rows, values = np.bincount(y), np.bincount(y, filled)
    most, gaps = values.argmax(), rows - values
    chance = (rows[most] / len(y)) ** values[most]
    if values[most] >= 0.98 * values.sum() and chance < 1e-4 and not filled.all():
        return True
    return bool(gaps.max() >= 0.9 * max(gaps.sum(), rows[gaps.argmax()]))


def _decides(feature: pd.Series, y: np.ndarray) -> bool:
    """Whether a few values, each given its commonest class, remove 95% of the baseline's mistakes.

    A measurement may do so honestly. It has many values, and each class takes one range of them.
    """
    codes, values = pd.factorize(feature, sort=True, use_na_sentinel=False)
    if len(values) > len(y) / 4:
        return False
    counts = coo_array((np.ones(len(y)), (codes, y))).toarray()
    in_ranges = np.count_nonzero(np.diff(counts.argmax(axis=1))) <= 2 * y.max() + 1
    if feature.dtype == float and len(values) > 10 and in_ranges:
        return False
    return len(y) - counts.max(axis=1).sum() < 0.05 * (len(y) - counts.sum(axis=0).max())
