"""A decision tree: keep taking the split whose children have the least impurity. Chapter 3.

Gini impurity is 1 - Σp², entropy is -Σp log₂ p, and children are weighted by their size.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from ..language import _
from ._base import Classifier, Count, CountOrNone
from ._splits import best_split

Array = np.ndarray
# Each takes class shares along the first axis.
IMPURITY: dict[str, Callable[[Array], Array]] = {
    "gini": lambda p: 1 - (p**2).sum(axis=0),
    "entropy": lambda p: entr(p).sum(axis=0) / np.log(2),
}


@dataclass(eq=False, repr=False)
class DecisionTree(Classifier):
    """Classify a point by a chain of yes-or-no questions, each about one feature.

    Among equally good splits, the first feature and then the lowest threshold wins. A leaf
    with equal counts predicts the first of the tied classes.

    Parameters
    ----------
    max_depth, min_samples_leaf : int
        The most questions on any path (None sets no limit), and the fewest rows in a leaf.
    criterion : "gini" or "entropy"

    Attributes
    ----------
    nodes_ : a list of ``Node``, the root first
    depth_, n_leaves_ : int
    """

    max_depth: CountOrNone = None
    min_samples_leaf: Count = 1
    criterion: Literal["gini", "entropy"] = "gini"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep splitting each group where its children's impurity, weighted by size, is least.

        Gini impurity is 1 - Σp², and entropy is -Σp log₂ p, where p holds the classes' shares.
        """
        X, codes = self._training_data(X, y)
        impurity = IMPURITY[self.criterion]

        def cost(left: Array, n_left: Array, right: Array, n_right: Array) -> Array:
            """Weigh a split. left and right hold the counts of each class on its two sides."""
            return n_left * impurity(left / n_left) + n_right * impurity(right / n_right)

        # A flat list and a to-do list, because recursion would limit the depth.
        self.nodes_ = [self._node(codes, depth=0)]
        to_do = [(self.nodes_[0], np.arange(len(X)))]
        while to_do:
            node, rows = to_do.pop()
            if node.impurity == 0 or node.depth == self.max_depth:
                continue
            if split := best_split(X[rows], codes[rows], cost, self.min_samples_leaf):
                node.feature, node.threshold = split
                node.children = (len(self.nodes_), len(self.nodes_) + 1)
                yes = X[rows, node.feature] <= node.threshold
                for side in (rows[yes], rows[~yes]):
                    self.nodes_.append(self._node(codes[side], node.depth + 1))
                    to_do.append((self.nodes_[-1], side))
        self.depth_ = max(node.depth for node in self.nodes_)
        self.n_leaves_ = sum(not node.children for node in self.nodes_)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the class shares of the leaf that each point reaches."""
        X = self._query_data(X)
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

    def path(self, x: ArrayLike) -> list[int]:
        """Return the positions in ``nodes_`` that one point visits, from root to leaf."""
        point = np.asarray(x, dtype=float).ravel()
        if len(point) != self.n_features_in_ or not np.isfinite(point).all():
            problem = _("x must be {d} finite number(s), not {x!r}.")
            raise ValueError(problem.format(d=self.n_features_in_, x=x))
        path = [0]
        while (node := self.nodes_[path[-1]]).children:
            path.append(node.children[0 if point[node.feature] <= node.threshold else 1])
        return path

    def _node(self, codes: Array, depth: int) -> "Node":
        counts = np.bincount(codes, minlength=len(self.classes_))
        return Node(counts, float(IMPURITY[self.criterion](counts / len(codes))), depth)


@dataclass
class Node:
    """A question, "is x[feature] <= threshold?", or a leaf if it has no children."""

    counts: Array
    impurity: float
    depth: int
    feature: int = -1
    threshold: float = 0.0
    children: tuple[int, ...] = ()  # Positions in nodes_: yes, then no.
