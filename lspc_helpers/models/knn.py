"""k nearest neighbors: the k closest training rows vote. Chapter 2."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import gen_batches

from .checks import check_count, query_data, training_data

DISTANCES_AT_ONCE = 1_000_000


class KNN(ClassifierMixin, BaseEstimator):
    """Classify a point by a vote among its nearest training rows.

    Equal distances keep the training order. On equal votes, the tied class whose member
    is nearest wins.

    Parameters
    ----------
    k : int
        How many neighbors vote.
    """

    def __init__(self, k: int = 3) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Remember the training rows."""
        check_count("k", self.k)
        X, codes = training_data(self, X, y)
        if self.k > len(X):
            raise ValueError(
                f"k={self.k} is more than the number of training rows (n_samples={len(X)}). "
                f"Choose k <= {len(X)}, or give more rows."
            )
        self._X, self._codes = X.copy(), codes
        return self

    def neighbors(self, X: ArrayLike) -> np.ndarray:
        """Return the row numbers of each point's k neighbors, nearest first."""
        return np.concatenate([self._nearest(batch) for batch in self._batches(X)])

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return each class's share of the vote."""
        return np.concatenate([self._vote(self._nearest(batch)) for batch in self._batches(X)])

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the class that wins the vote."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def _batches(self, X: ArrayLike) -> list[np.ndarray]:
        X = query_data(self, X)
        size = max(1, DISTANCES_AT_ONCE // len(self._X))
        return [X[rows] for rows in gen_batches(len(X), size)]

    def _nearest(self, X: np.ndarray) -> np.ndarray:
        # Subtracting coordinates, unlike the matrix-product shortcut, keeps ties exact.
        distance = cdist(X, self._X, "sqeuclidean")
        # Sorting whole rows is wasteful. Sort only what lies within the k-th distance.
        kth = np.partition(distance, self.k - 1, axis=1)[:, [self.k - 1]]
        point, neighbor = np.nonzero(distance <= kth)
        order = np.lexsort((neighbor, distance[point, neighbor], point))
        first = np.searchsorted(point, np.arange(len(X)))
        return neighbor[order][first[:, None] + np.arange(self.k)]

    def _vote(self, neighbors: np.ndarray) -> np.ndarray:
        ballots = self._codes[neighbors]
        point = np.arange(len(ballots))
        votes = np.zeros((len(ballots), len(self.classes_)))
        np.add.at(votes, (point[:, None], ballots), 1)
        # The winner is the class of the nearest neighbor whose class has the most votes.
        winner = ballots[point, votes[point[:, None], ballots].argmax(axis=1)]
        shares = votes / self.k
        # Raise a tied winner by one rounding step, so that the largest share is the prediction.
        tied = shares.argmax(axis=1) != winner
        shares[tied, winner[tied]] = np.nextafter(shares[tied, winner[tied]], 1)
        return shares
