"""k nearest neighbors: the k closest training rows vote. Chapter 2."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ..language import _
from ._base import Classifier, Count
from ._distances import in_batches, k_smallest, settle_ties


@dataclass(eq=False, repr=False)
class KNN(Classifier):
    """Classify a point by a vote among its ``k`` nearest training rows.

    Equal distances keep the training order. On equal votes, the tied class whose member
    is nearest wins. So shuffle a table that is sorted by class and has many repeated values,
    or its first class gets every tie. ``fit_model`` and ``compare`` do that for you.
    """

    k: Count = 3

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the training rows."""
        X, codes = self._training_data(X, y)
        if self.k > len(X):
            problem = _(
                "k={k} is more than the number of training rows (n_samples={n}). "
                "Choose k <= {n}, or give more rows."
            )
            raise ValueError(problem.format(k=self.k, n=len(X)))
        self._X, self._codes = X.copy(), codes
        return self

    def _nearest(self, X: np.ndarray) -> np.ndarray:
        return k_smallest(cdist(X, self._X, "sqeuclidean"), self.k)

    def _vote(self, X: np.ndarray) -> np.ndarray:
        ballots = self._codes[self._nearest(X)]  # Each point's neighbors' classes, nearest first.
        shares = [(ballots == c).mean(axis=1) for c in range(len(self.classes_))]
        return settle_ties(np.column_stack(shares), ballots)

    def neighbors(self, X: ArrayLike) -> np.ndarray:
        """Return the row numbers of each point's k neighbors, nearest first."""
        return in_batches(self._nearest, self._query_data(X), len(self._X))

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return each class's share of the vote."""
        return in_batches(self._vote, self._query_data(X), len(self._X))
