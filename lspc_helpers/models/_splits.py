"""Trying every split of a tree's node at once."""

from collections.abc import Callable

import numpy as np
from sklearn.utils import gen_batches

COUNTS_AT_ONCE = 2_000_000


def best_split(
    X: np.ndarray, codes: np.ndarray, cost_of: Callable[..., np.ndarray], min_leaf: int
) -> tuple[int, float] | None:
    """Return the feature and threshold of the cheapest cut between two neighboring values.

    cost_of takes the class counts and the size of the left side, then those of the right.
    """
    n, d = X.shape
    order = np.argsort(X.T, axis=1)
    values = np.take_along_axis(X.T, order, axis=1)
    n_left = np.arange(1, n)
    n_right = n - n_left
    classes = np.unique(codes)[:, None, None]
    cost = np.empty((d, n - 1))
    for features in gen_batches(d, max(1, COUNTS_AT_ONCE // (n * len(classes)))):
        running = np.cumsum(codes[order[features]] == classes, axis=2)  # class, feature, cut
        left, right = running[..., :-1], running[..., -1:] - running[..., :-1]
        cost[features] = cost_of(left, n_left, right, n_right)
    cost[values[:, 1:] == values[:, :-1]] = np.inf
    cost[:, np.minimum(n_left, n_right) < min_leaf] = np.inf
    if cost.min() == np.inf:
        return None
    # The small allowance keeps rounding from deciding a tie.
    feature, cut = np.argwhere(cost <= cost.min() + 1e-12 * n)[0]
    low, high = values[feature, cut : cut + 2]
    middle = low / 2 + high / 2  # Between adjacent floats this may round up to high.
    return int(feature), float(middle if middle < high else low)
