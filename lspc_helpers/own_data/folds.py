"""Folds in which no held-out row has a copy, or a member of its group, among the training rows."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import PredefinedSplit, StratifiedGroupKFold, StratifiedKFold

from ..language import _


def split(
    X: pd.DataFrame, y: np.ndarray, folds: int, groups: ArrayLike | None
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return each fold's training rows and held-out rows."""
    if groups is not None:
        # We shuffle the groups, since scikit-learn before 1.8 does not stratify if it shuffles.
        names, codes = np.unique(groups, return_inverse=True)
        shuffled = np.random.RandomState(0).permutation(len(names)).argsort()[codes]
        return list(StratifiedGroupKFold(folds).split(X, y, shuffled))
    stratified = StratifiedKFold(folds, shuffle=True, random_state=0)
    distinct, copy_of = np.unique(first_copies(X, y), return_inverse=True)
    # A very few copies hardly move a score, and load_table's warning is enough.
    if len(distinct) >= 0.98 * len(y) or pd.Series(y[distinct]).value_counts().max() < folds:
        return list(stratified.split(X, y))
    print(_("The copies of a row are held out together."))
    fold = np.empty(len(distinct), int)
    for number, (_train, test) in enumerate(stratified.split(distinct, y[distinct])):
        fold[test] = number
    return list(PredefinedSplit(fold[copy_of]).split())


def first_copies(X: pd.DataFrame, y: ArrayLike) -> np.ndarray:
    """Number the rows by their first copy. Rows that repeat by nature count as no copies.

    Copies are far commoner than repeats among shuffled columns, and agree on the label. Or else
    the whole table was pasted again, and of its many rows not one is single.
    """
    rows = pd.DataFrame({"features": _hashes(X), "label": np.asarray(y)})
    _codes, first, copy_of, counts = np.unique(
        _hashes(rows), return_index=True, return_inverse=True, return_counts=True
    )
    if 10 <= len(counts) < len(rows):
        repeats = rows[rows.features.duplicated(keep=False)].groupby("features").label.nunique()
        shuffled = pd.Series(_hashes(X.apply(np.random.default_rng(0).permutation)))
        by_chance = max(3 * shuffled.duplicated().sum(), len(rows) > 100)  # One pair may be twins.
        beyond_chance = len(rows) - len(counts) > by_chance
        pasted = len(counts) >= 50 and counts.min() > 1 and counts.mean() <= 4
        if pasted or (beyond_chance and (repeats > 1).mean() < 0.1):
            return first[copy_of]
    return np.arange(len(rows))


def _hashes(table: pd.DataFrame) -> np.ndarray:
    return pd.util.hash_pandas_object(table, index=False).to_numpy()
