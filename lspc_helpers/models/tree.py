"""A decision tree: keep taking the split whose children have the least impurity. Chapter 3.

Gini impurity is 1 - Σp², entropy is -Σp log₂ p, and children are weighted by their size.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import gen_batches

from .checks import check_count, check_option, query_data, training_data

# Each takes class shares along the first axis.
IMPURITY: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "gini": lambda p: 1 - (p**2).sum(axis=0),
    "entropy": lambda p: entr(p).sum(axis=0) / np.log(2),
}
COUNTS_AT_ONCE = 2_000_000


@dataclass
class Node:
    """A question, "is x[feature] <= threshold?", or a leaf if it has no children."""

    counts: np.ndarray
    impurity: float
    depth: int
    feature: int = -1
    threshold: float = 0.0
    children: tuple[int, ...] = ()  # Positions in nodes_: yes, then no.


class DecisionTree(ClassifierMixin, BaseEstimator):
    """Classify a point by a chain of yes-or-no questions, each about one feature.

    Among equally good splits, the first feature and then the lowest threshold wins. A leaf
    with equal counts predicts the first of the tied classes.

    Parameters
    ----------
    max_depth : int or None
        The most questions on any path. None sets no limit.
    min_samples_leaf : int
        The fewest training rows that a leaf may hold.
    criterion : "gini" or "entropy"

    Attributes
    ----------
    nodes_ : list
        The root first. Each has ``counts``, ``impurity``, ``depth``, ``feature``,
        ``threshold`` and ``children`` (positions in this list; empty for a leaf).
    depth_, n_leaves_ : int
    """

    def __init__(
        self, max_depth: int | None = None, min_samples_leaf: int = 1, criterion: str = "gini"
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.criterion = criterion

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the tree."""
        if self.max_depth is not None:
            check_count("max_depth", self.max_depth)
        check_count("min_samples_leaf", self.min_samples_leaf)
        check_option("criterion", self.criterion, list(IMPURITY))
        X, codes = training_data(self, X, y)
        # A flat list and a to-do list, because recursion would limit the depth.
        self.nodes_ = [self._node(codes, depth=0)]
        to_do = [(self.nodes_[0], np.arange(len(X)))]
        while to_do:
            node, rows = to_do.pop()
            if node.impurity == 0 or node.depth == self.max_depth:
                continue
            if split := self._best_split(X[rows], codes[rows]):
                node.feature, node.threshold = split
                node.children = (len(self.nodes_), len(self.nodes_) + 1)
                yes = X[rows, node.feature] <= node.threshold
                for side in (rows[yes], rows[~yes]):
                    self.nodes_.append(self._node(codes[side], node.depth + 1))
                    to_do.append((self.nodes_[-1], side))
        self.depth_ = max(node.depth for node in self.nodes_)
        self.n_leaves_ = sum(not node.children for node in self.nodes_)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the class shares of the leaf that each point reaches."""
        X = query_data(self, X)
        shares = np.empty((len(X), len(self.classes_)))
        to_do = [(self.nodes_[0], np.arange(len(X)))]
        while to_do:
            node, rows = to_do.pop()
            if node.children and len(rows):
                yes = X[rows, node.feature] <= node.threshold
                to_do.append((self.nodes_[node.children[0]], rows[yes]))
                to_do.append((self.nodes_[node.children[1]], rows[~yes]))
            else:
                shares[rows] = node.counts / node.counts.sum()
        return shares

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the commonest class of the leaf that each point reaches."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def path(self, x: ArrayLike) -> list[int]:
        """Return the positions in ``nodes_`` that one point visits, from root to leaf."""
        point = np.asarray(x, dtype=float).ravel()
        if len(point) != self.n_features_in_ or not np.isfinite(point).all():
            raise ValueError(f"x must be {self.n_features_in_} finite number(s), not {x!r}.")
        path = [0]
        while (node := self.nodes_[path[-1]]).children:
            path.append(node.children[0 if point[node.feature] <= node.threshold else 1])
        return path

    def _node(self, codes: np.ndarray, depth: int) -> Node:
        counts = np.bincount(codes, minlength=len(self.classes_))
        return Node(counts, float(IMPURITY[self.criterion](counts / len(codes))), depth)

    def _best_split(self, X: np.ndarray, codes: np.ndarray) -> tuple[int, float] | None:
        """Try a cut between every two neighboring values of every feature."""
        n, d = X.shape
        order = np.argsort(X.T, axis=1)
        values = np.take_along_axis(X.T, order, axis=1)
        n_left = np.arange(1, n)
        n_right = n - n_left
        impurity, classes = IMPURITY[self.criterion], np.unique(codes)[:, None, None]
        cost = np.empty((d, n - 1))
        for features in gen_batches(d, max(1, COUNTS_AT_ONCE // (n * len(classes)))):
            running = np.cumsum(codes[order[features]] == classes, axis=2)  # class, feature, cut
            left, right = running[..., :-1], running[..., -1:] - running[..., :-1]
            cost[features] = n_left * impurity(left / n_left) + n_right * impurity(right / n_right)
        cost[values[:, 1:] == values[:, :-1]] = np.inf
        cost[:, np.minimum(n_left, n_right) < self.min_samples_leaf] = np.inf
        if cost.min() == np.inf:
            return None
        # The small allowance keeps rounding from deciding a tie.
        feature, cut = np.argwhere(cost <= cost.min() + 1e-12 * n)[0]
        low, high = values[feature, cut : cut + 2]
        middle = low / 2 + high / 2  # Between adjacent floats this may round up to high.
        return int(feature), float(middle if middle < high else low)
