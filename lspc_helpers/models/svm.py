"""The soft-margin SVM: minimize ½|w|² + C Σ max(0, 1 - y·g(x)). Chapter 4.

The solution is g(x) = Σ αᵢyᵢ k(xᵢ, x) + b, in which only the support vectors have α > 0.
"""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.svm import SVC
from sklearn.utils import Tags

from ..language import _
from ._base import Classifier, Count, Positive
from ._least_squares import Design
from ._linear_svm import solve_linear
from .kernel import gaussian_kernel

MAX_ROWS = 10_000  # Their kernel matrix takes 800 MB.


@dataclass(eq=False, repr=False)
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

    C: Positive = 1.0
    kernel: Literal["linear", "rbf"] = "linear"
    h: Positive = 1.0
    tol: Positive = 1e-7
    max_iter: Count = 500_000

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Minimize ½‖w‖² + C Σ max(0, 1 - y·g(x)), where g(x) = Σ αᵢyᵢ k(xᵢ, x) + b.

        A solver finds each row's α. The rows with α > 0 are the support vectors.
        """
        X, codes = self._training_data(X, y, needs_two_classes=True)
        self._check_size(X)
        signs = 2.0 * codes - 1  # The labels y, as -1 and +1.
        if self.kernel == "linear":  # Then w = Σ αᵢyᵢ xᵢ.
            solution = solve_linear(X, signs, self.C, self.tol, self.max_iter)
            alpha_y, self.w_, self.b_, self.n_iter_ = solution
        else:
            K = gaussian_kernel(X, X, self.h)  # exp(-‖x - z‖² / (2h²)), for every pair of rows.
            solver = SVC(C=self.C, kernel="precomputed", tol=self.tol, max_iter=self.max_iter)
            solver.fit(K, signs)
            alpha_y = np.bincount(solver.support_, solver.dual_coef_[0], len(X))
            self.b_, self.n_iter_ = float(solver.intercept_[0]), int(solver.n_iter_[0])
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

    def _check_size(self, X: np.ndarray) -> None:
        if len(self.classes_) > 2:
            problem = _(
                "Only binary classification is supported. y has {c} classes: "
                "use sklearn.multiclass.OneVsRestClassifier(SVM())."
            )
            raise ValueError(problem.format(c=len(self.classes_)))
        if len(X) > MAX_ROWS:
            problem = _(
                "SVM takes at most {most:,} rows, not {n:,}. "
                "Fit it on a sample, or use LSPC or LogisticRegression."
            )
            raise ValueError(problem.format(most=MAX_ROWS, n=len(X)))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
