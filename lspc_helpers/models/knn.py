"""k nearest neighbors: the k closest training rows vote. Chapter 2."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from ._base import Classifier, count
from ._distances import in_batches, k_smallest


class KNN(Classifier):
    """Classify a point by a vote among its ``k`` nearest training rows.

    Equal distances keep the training order. On equal votes, the tied class whose member
    is nearest wins.
    """

    _rules = {"k": count}

    def __init__(self, k: int = 3) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the training rows."""
        X, codes = self._training_data(X, y)
        if self.k > len(X):
            raise ValueError(
                f"k={self.k} is more than the number of training rows (n_samples={len(X)}). "
                f"Choose k <= {len(X)}, or give more rows."
            )
        self._X, self._codes = X.copy(), codes
        return self

    def _nearest(self, X: np.ndarray) -> np.ndarray:
        return k_smallest(cdist(X, self._X, "sqeuclidean"), self.k)

    def _vote(self, X: np.ndarray) -> np.ndarray:
        ballots, point = self._codes[self._nearest(X)], np.arange(len(X))
        votes = np.zeros((len(X), len(self.classes_)))
        np.add.at(votes, (point[:, None], ballots), 1)
        shares = votes / self.k
        # The winner is the class of the nearest neighbor whose class has the most votes.
        winner = ballots[point, votes[point[:, None], ballots].argmax(axis=1)]
        # Raise a tied winner by one rounding step, so that the largest share is the prediction.
        tied = shares.argmax(axis=1) != winner
        shares[tied, winner[tied]] = np.nextafter(shares[tied, winner[tied]], 1)
        return shares

    def neighbors(self, X: ArrayLike) -> np.ndarray:
        """Return the row numbers of each point's k neighbors, nearest first."""
        return in_batches(self._nearest, self._query_data(X), len(self._X))

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return each class's share of the vote."""
        return in_batches(self._vote, self._query_data(X), len(self._X))
