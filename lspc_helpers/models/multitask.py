"""Multi-task LSPC: the scores of task t are k(x - μ_t) (Θ + Δ_t). Chapters 8 and 10.

μ_t is the task's mean. Θ is fitted to all tasks, and then Δ_t to what Θ gets wrong in task t.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from . import least_squares as ls
from .checks import check_positive, class_codes, query_data, training_data

FLOOR = 1e-12


class MultiTaskLSPC(BaseEstimator):
    """LSPC for several small, related tasks, with shared and private weights.

    ``task`` holds one id per row, of any hashable type, in any order.

    Parameters
    ----------
    h : float
        The bandwidth of the kernels.
    lam : float
        The ridge penalty on the private weights. A larger one shares more.
    n_centers : int
        How many aligned training rows, from all tasks, carry a kernel.
    align : bool
        Whether to subtract each task's training mean from its rows.
    private : bool
        Whether each task has weights of its own.
    random_state : int or None
        The seed of the draw of centers.
    shared_lam : float
        The ridge penalty on the shared weights.

    Attributes
    ----------
    centers_, theta_ : arrays
        The centers, in aligned coordinates, and the shared weights.
    means_, deltas_ : dicts
        For each task, what is subtracted from its rows, and its private weights.
    """

    def __init__(
        self,
        h: float = 0.5,
        lam: float = 1.0,
        n_centers: int = 24,
        align: bool = True,
        private: bool = True,
        random_state: int | None = 7,
        shared_lam: float = 1e-6,
    ) -> None:
        self.h = h
        self.lam = lam
        self.n_centers = n_centers
        self.align = align
        self.private = private
        self.random_state = random_state
        self.shared_lam = shared_lam

    def fit(self, X: ArrayLike, y: ArrayLike, task: Iterable[Hashable]) -> Self:
        """Fit the shared weights to all rows, then each task's private weights."""
        check_positive("h", self.h)
        check_positive("lam", self.lam, or_zero=True)
        check_positive("shared_lam", self.shared_lam, or_zero=True)
        X, codes = training_data(self, X, y)
        groups = _rows_by_task(task, len(X))
        self.means_ = {name: self._mean(X[rows]) for name, rows in groups.items()}
        aligned = X.copy()
        for name, rows in groups.items():
            aligned[rows] -= self.means_[name]
        self.centers_ = ls.pick_centers(aligned, self.n_centers, self.random_state)
        Y = np.eye(len(self.classes_))[codes]
        self.theta_ = ls.fit_ridge(self._design(aligned), Y, self.shared_lam)
        self.deltas_ = {name: self._delta(aligned[rows], Y[rows]) for name, rows in groups.items()}
        return self

    def add_task(self, task: Hashable, X: ArrayLike, y: Iterable[Any] | None = None) -> Self:
        """Take on one new task, leaving the shared weights and the other tasks as they are.

        All rows of X go into the task's mean. Those with a label also fit its private
        weights. Leave y out if no row has one, or put None or NaN where one is missing.
        """
        X = query_data(self, X)
        if not isinstance(task, Hashable) or pd.isna(task):
            raise ValueError(f"add_task takes one task id, not {task!r}.")
        if task in self.means_:
            raise ValueError(f"Task {task!r} is already in the model. Choose a new id.")
        labels = [None] * len(X) if y is None else list(y)
        if len(labels) != len(X):
            raise ValueError(f"X has {len(X)} rows but y has {len(labels)} labels.")
        known = [i for i, label in enumerate(labels) if not pd.isna(label)]
        Y = np.eye(len(self.classes_))[class_codes(self.classes_, [labels[i] for i in known])]
        mean = self._mean(X)
        self.deltas_[task], self.means_[task] = self._delta(X[known] - mean, Y), mean
        return self

    def raw_scores(self, X: ArrayLike, task: Iterable[Hashable]) -> np.ndarray:
        """Return one score per class, before clipping."""
        X = query_data(self, X)
        scores = np.empty((len(X), len(self.classes_)))
        for name, rows in _rows_by_task(task, len(X)).items():
            if name not in self.means_:
                raise ValueError(f"Unknown task {name!r}. Pass it to fit or add_task first.")
            design = self._design(X[rows] - self.means_[name])
            scores[rows] = ls.expand(design, self.theta_ + self.deltas_[name])
        return scores

    def predict_proba(self, X: ArrayLike, task: Iterable[Hashable]) -> np.ndarray:
        """Return the clipped and normalized scores."""
        return ls.clip_and_normalize(self.raw_scores(X, task), FLOOR)

    def predict(self, X: ArrayLike, task: Iterable[Hashable]) -> np.ndarray:
        """Return the most probable class, or the first of several."""
        winners = self.predict_proba(X, task).argmax(axis=1)
        return self.classes_[winners]

    def _mean(self, X: np.ndarray) -> np.ndarray:
        return X.mean(axis=0) if self.align else np.zeros(X.shape[1])

    def _delta(self, aligned: np.ndarray, Y: np.ndarray) -> np.ndarray:
        if not (self.private and len(Y)):
            return np.zeros_like(self.theta_)
        residuals = Y - ls.expand(self._design(aligned), self.theta_)
        return ls.fit_ridge(self._design(aligned), residuals, self.lam)

    def _design(self, aligned: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        return ls.design_chunks(aligned, self.centers_, self.h)


def _rows_by_task(task: Iterable[Hashable], n: int) -> dict[Hashable, np.ndarray]:
    if isinstance(task, str) or not isinstance(task, Iterable):
        raise ValueError(f"task must hold one id per row. For one task, pass [{task!r}] * len(X).")
    ids = pd.Series(task if isinstance(task, np.ndarray) else list(task))
    if len(ids) != n:
        raise ValueError(f"X has {n} rows but task has {len(ids)} ids.")
    if ids.isna().any():
        raise ValueError("task contains NaN or None. Give every row an id.")
    codes, names = ids.factorize()
    return {name: np.flatnonzero(codes == code) for code, name in enumerate(names.tolist())}
