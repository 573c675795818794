"""Multi-task LSPC: the scores of task t are k(x - μ_t) (Θ + Δ_t). Chapters 8 and 10.

μ_t is the task's mean. Θ is fitted to all tasks, and then Δ_t to what Θ gets wrong in task t.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.metrics import accuracy_score

from ..language import _
from ._base import Model, NonNegative, Positive
from ._centers import draw_centers
from ._least_squares import Design, ridge
from .checks import check_new_task, labeled_rows, rows_by_task
from .lspc import clip_and_normalize


@dataclass(eq=False, repr=False)
class MultiTaskLSPC(ClassifierMixin, Model):
    """LSPC for several small, related tasks. ``task`` holds one hashable id per row.

    Parameters
    ----------
    h, n_centers, random_state
        As in ``LSPC``. The centers are aligned rows, from all tasks.
    lam, shared_lam : float
        The ridge penalties on the private and the shared weights. A larger ``lam`` shares more.
    align, private : bool
        Whether to subtract each task's training mean, and whether it has weights of its own.

    Attributes
    ----------
    centers_, theta_ : the centers, in aligned coordinates, and the shared weights
    means_, deltas_ : dicts of what is subtracted from each task's rows, and its private weights
    """

    h: Positive = 0.5
    lam: NonNegative = 1.0
    n_centers: int = 24
    align: bool = True
    private: bool = True
    random_state: int | None = 7
    shared_lam: NonNegative = 1e-6

    def fit(self, X: ArrayLike, y: ArrayLike, task: Iterable[Hashable]) -> Self:
        """Align the tasks, and fit the scores K (Θ + Δ) in two stages of ridge regression.

        The shared Θ is fitted to all rows. Each task's Δ is then fitted to its residuals, Y - KΘ.
        """
        X, codes = self._training_data(X, y)
        Y, groups = self._indicators(codes), rows_by_task(task, len(X))
        self.means_ = {name: self._mean(X[rows]) for name, rows in groups.items()}
        aligned = X.copy()
        for name, rows in groups.items():
            aligned[rows] -= self.means_[name]
        self.centers_ = draw_centers(aligned, codes, self.n_centers, self.random_state)
        K = Design(aligned, self.centers_, self.h)
        self.theta_ = ridge(K, Y, self.shared_lam)  # (KᵀK + shared_lam I)⁻¹ KᵀY
        self.deltas_ = {name: self._delta(aligned[rows], Y[rows]) for name, rows in groups.items()}
        return self

    def _mean(self, X: np.ndarray) -> np.ndarray:
        return X.mean(axis=0) if self.align else np.zeros(X.shape[1])

    def _delta(self, aligned: np.ndarray, Y: np.ndarray) -> np.ndarray:
        """Return the Δ that minimizes ‖KΔ - R‖² + lam ‖Δ‖², where R = Y - KΘ."""
        if not (self.private and len(Y)):
            return np.zeros_like(self.theta_)
        K = Design(aligned, self.centers_, self.h)
        return ridge(K, Y - K @ self.theta_, self.lam)

    def add_task(self, task: Hashable, X: ArrayLike, y: Iterable[Any] | None = None) -> Self:
        """Take on one new task, leaving the shared weights and the other tasks as they are.

        All rows of X go into the task's mean. Those with a label also fit its private
        weights. Leave y out if no row has one, or put None or NaN where one is missing.
        """
        X = self._query_data(X)
        check_new_task(task, self.means_)
        rows, codes = labeled_rows(y, len(X), self.classes_)
        self.means_[task] = self._mean(X)
        self.deltas_[task] = self._delta(X[rows] - self.means_[task], self._indicators(codes))
        return self

    def raw_scores(self, X: ArrayLike, task: Iterable[Hashable]) -> np.ndarray:
        """Return one score per class, before clipping."""
        X = self._query_data(X)
        scores = np.empty((len(X), len(self.classes_)))
        for name, rows in rows_by_task(task, len(X)).items():
            if name not in self.means_:
                problem = _("Unknown task {name!r}. Pass it to fit or add_task first.")
                raise ValueError(problem.format(name=name))
            K = Design(X[rows] - self.means_[name], self.centers_, self.h)
            scores[rows] = K @ (self.theta_ + self.deltas_[name])
        return scores

    def predict_proba(self, X: ArrayLike, task: Iterable[Hashable]) -> np.ndarray:
        """Return the clipped and normalized scores."""
        return clip_and_normalize(self.raw_scores(X, task), floor=1e-12)

    def predict(self, X: ArrayLike, task: Iterable[Hashable]) -> np.ndarray:
        """Return the most probable class, or the first of several."""
        winners = self.predict_proba(X, task).argmax(axis=1)
        return self.classes_[winners]

    def score(self, X: ArrayLike, y: ArrayLike, task: Iterable[Hashable]) -> float:
        """Return the accuracy, over the rows of all tasks."""
        return float(accuracy_score(y, self.predict(X, task)))
