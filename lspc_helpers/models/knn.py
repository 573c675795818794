"""k nearest neighbors: P(c | x) is class c's share of the k closest rows' votes. Chapter 2."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ..language import _
from ._base import Classifier, Count
from ._distances import ROUNDING, in_batches, k_smallest, settle_ties


@dataclass(eq=False, repr=False)
class KNN(Classifier):
    """Classify a point by a vote among its ``k`` nearest training rows.

    Rows at the k-th distance share the votes that are left. On equal votes, the tied class whose
    member is nearest wins, and after that the first class. The rows' order never matters.
    """

    k: Count = 3

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the training rows. All the work is put off until a query asks for a vote."""
        X, codes = self._training_data(X, y)
        if self.k > len(X):
            problem = _(
                "k={k} is more than the number of training rows (n_samples={n}). "
                "Choose k <= {n}, or give more rows."
            )
            raise ValueError(problem.format(k=self.k, n=len(X)))
        self._X, self._codes = X.copy(), codes
        return self

    def _vote(self, X: np.ndarray) -> np.ndarray:
        k, Y = self.k, self._indicators(self._codes)
        distance = cdist(X, self._X, "sqeuclidean")  # |x - z|², from each query to each row.
        kth = np.partition(distance, k - 1, axis=1)[:, [k - 1]]
        # Count each class's rows that are nearer than the k-th distance, and those just at it.
        nearer = (distance < kth * (1 - ROUNDING)) @ Y
        at_kth = (distance <= kth * (1 + ROUNDING)) @ Y - nearer
        # A nearer row has one vote. The n rows at the k-th distance share those that are left.
        left, n = k - nearer.sum(axis=1, keepdims=True), at_kth.sum(axis=1, keepdims=True)
        votes = (n * nearer + left * at_kth) / n  # One division, so that equal votes stay equal.
        return settle_ties(votes / k, distance, self._codes)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return each class's share of the vote."""
        return in_batches(self._vote, self._query_data(X), len(self._X))

    def neighbors(self, X: ArrayLike) -> np.ndarray:
        """Return the numbers of each point's k nearest rows, nearest first.

        Of the rows that share the last votes, this lists the earliest.
        """

        def nearest(X: np.ndarray) -> np.ndarray:
            return k_smallest(cdist(X, self._X, "sqeuclidean"), self.k)

        return in_batches(nearest, self._query_data(X), len(self._X))
