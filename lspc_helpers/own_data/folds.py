"""Folds in which no held-out row has a copy, a neighbor in time or its group to learn from."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import PredefinedSplit, StratifiedGroupKFold, StratifiedKFold

from ..language import _
from .copies import all_copies
from .leaks import in_order

Splits = list[tuple[np.ndarray, np.ndarray]]


def plain_folds(y: np.ndarray, folds: int, groups: ArrayLike | None = None) -> Splits:
    """Return each fold's training rows and held-out rows, taking the table at face value."""
    if groups is None:
        return list(StratifiedKFold(folds, shuffle=True, random_state=0).split(y, y))
    # We shuffle the groups, since scikit-learn before 1.8 does not stratify if it shuffles.
    names, codes = np.unique(groups, return_inverse=True)
    shuffled = np.random.RandomState(0).permutation(len(names)).argsort()[codes]
    return list(StratifiedGroupKFold(folds).split(y, y, shuffled))


def careful_folds(
    X: pd.DataFrame, y: np.ndarray, folds: int, groups: ArrayLike | None
) -> tuple[Splits, list[str]]:
    """Return the folds, and the reasons for which they differ from the plain ones."""
    splits, reasons, copy_of = plain_folds(y, folds, groups), [], all_copies(X, y)
    firsts = np.unique(copy_of, return_index=True)[1]
    copied = any(np.isin(copy_of[train], copy_of[test]).any() for train, test in splits)
    if copied:
        reasons.append(_("Some rows look like copies, so those are held out together."))
    if groups is None and _drifts(X, y):
        reasons.append(_("The rows seem to be in time order, so whole stretches are held out."))
        splits = list(PredefinedSplit(_stretches(y, folds)).split())
    elif groups is None and copied and pd.Series(y[firsts]).value_counts().max() >= folds:
        held_out = (np.isin(copy_of, test) for _train, test in plain_folds(y[firsts], folds))
        splits = [(np.flatnonzero(~test), np.flatnonzero(test)) for test in held_out]
    return [(a[~np.isin(copy_of[a], copy_of[b])], b) for a, b in splits], reasons


def _drifts(X: pd.DataFrame, y: np.ndarray) -> bool:
    """Whether labels come in runs, and a feature that does not sort the file changes slowly."""
    shares = pd.Series(y).value_counts(normalize=True)
    if np.mean(y[1:] != y[:-1]) > (1 - sum(shares**2)) / 2:
        return False
    numbers = X.select_dtypes("number").astype(float)
    varied = [j for j, x in numbers.items() if x.nunique() > 10 and not in_order(x.dropna())]
    rest = (numbers - numbers.groupby(y).transform("mean"))[varied]
    return len(y) >= 50 and any((rest.diff(1) ** 2).mean() < 0.4 * (rest.diff(10) ** 2).mean())


def _stretches(y: np.ndarray, folds: int) -> np.ndarray:
    """Cut each class into stretches, between its runs, unless one run is most of the class."""
    place = pd.Series(range(len(y))).groupby(y).rank(pct=True)
    runs = place.groupby(np.cumsum(np.r_[True, y[1:] != y[:-1]]))
    short = runs.transform("max") - runs.transform("min") < 0.5
    return np.ceil(folds * runs.transform("mean").where(short, place)).to_numpy(int)
