"""The soft-margin SVM: minimize ½|w|² + C Σ max(0, 1 - y·g(x)). Chapter 4.

The solution is g(x) = Σ αᵢyᵢ k(xᵢ, x) + b, in which only the support vectors have α > 0.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import Tags

from ._base import Classifier, count, one_of, positive
from ._least_squares import Design
from ._svm_solvers import check_problem, solve_by_pairs, solve_linear
from .kernel import gaussian_kernel


class SVM(Classifier):
    """A support vector machine for two classes. For more, use ``OneVsRestClassifier(SVM())``.

    Parameters
    ----------
    C : float
        The price of each unit by which a row falls short of its margin.
    kernel, h
        "linear", or "rbf" for the Gaussian kernel with bandwidth h.
    tol, max_iter
        The solver warns unless the objective ends within this fraction of its minimum (linear),
        or every row within this much of its margin condition (Gaussian), in so many steps.

    Attributes
    ----------
    support_, support_vectors_, dual_coef_ : the numbers of the rows with α > 0, the rows, and αy
    w_, b_ : the weights of the features (linear kernel only), and the bias
    """

    _rules = {"C": positive, "h": positive, "tol": positive, "max_iter": count}
    _rules["kernel"] = one_of(["linear", "rbf"])

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "linear",
        h: float = 1.0,
        tol: float = 1e-7,
        max_iter: int = 500_000,
    ) -> None:
        self.C, self.kernel, self.h, self.tol, self.max_iter = C, kernel, h, tol, max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the α of each row, and keep the rows for which it is not 0."""
        X, codes = self._training_data(X, y, needs_two_classes=True)
        check_problem(len(X), len(self.classes_))
        self._forget("w_")
        signs, stop = 2.0 * codes - 1, (self.tol, self.max_iter)
        if self.kernel == "linear":
            alpha_y, self.w_, self.b_, self.n_iter_ = solve_linear(X, signs, self.C, *stop)
        else:
            K = gaussian_kernel(X, X, self.h)
            alpha_y, self.b_, self.n_iter_ = solve_by_pairs(K, signs, self.C, *stop)
        self.support_ = np.flatnonzero(alpha_y)
        self.support_vectors_, self.dual_coef_ = X[self.support_], alpha_y[self.support_]
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return g(x), which is -1 or +1 on the margin. A positive score means ``classes_[1]``."""
        X = self._query_data(X)
        if self.kernel == "linear":
            return X @ self.w_ + self.b_
        return Design(X, self.support_vectors_, self.h) @ self.dual_coef_ + self.b_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the class on whose side of the boundary each point lies."""
        side = self.decision_function(X) > 0
        return self.classes_[side.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
