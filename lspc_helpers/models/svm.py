"""The soft-margin SVM: minimize ½|w|² + C Σ max(0, 1 - y·g(x)). Chapter 4."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, gen_batches

from .checks import check_count, check_option, check_positive, query_data, training_data
from .kernel import gaussian_kernel
from .svm_solvers import solve_by_pairs, solve_linear

MAX_ROWS = 10_000  # Their kernel matrix takes 800 MB.


class SVM(ClassifierMixin, BaseEstimator):
    """A support vector machine for two classes. A positive score means ``classes_[1]``.

    For more classes, wrap it in scikit-learn's ``OneVsRestClassifier``.

    Parameters
    ----------
    C : float
        The price of each unit by which a row falls short of its margin.
    kernel : "linear" or "rbf"
    h : float
        The bandwidth of the Gaussian ("rbf") kernel.
    tol : float
        With a linear kernel, the objective ends within this fraction of its minimum. With a
        Gaussian kernel, no row misses its margin condition by more than this.
    max_iter : int
        The solver warns if it stops short of ``tol``.

    Attributes
    ----------
    support_, support_vectors_ : arrays
        The numbers of the training rows that carry weight, and those rows.
    dual_coef_ : array
        Their signed weights, αy.
    w_ : array
        The weights of the features. Linear kernel only.
    b_ : float
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str = "linear",
        h: float = 1.0,
        tol: float = 1e-7,
        max_iter: int = 500_000,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.h = h
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Solve the soft-margin problem."""
        for name in ("C", "h", "tol"):
            check_positive(name, getattr(self, name))
        check_count("max_iter", self.max_iter)
        check_option("kernel", self.kernel, ["linear", "rbf"])
        X, codes = training_data(self, X, y)
        if len(self.classes_) == 1:
            raise ValueError("y has only one class. Give the SVM rows from two classes.")
        if len(self.classes_) > 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} classes: "
                "use sklearn.multiclass.OneVsRestClassifier(SVM())."
            )
        if len(X) > MAX_ROWS:
            raise ValueError(
                f"SVM takes at most {MAX_ROWS:,} rows, not {len(X):,}. "
                "Fit it on a sample, or use LSPC or LogisticRegression."
            )
        signs, limits = 2.0 * codes - 1, (self.C, self.tol, self.max_iter)
        if self.kernel == "linear":
            weights, self.w_, self.b_, converged, self.n_iter_ = solve_linear(X, signs, *limits)
        else:
            self.__dict__.pop("w_", None)  # An earlier, linear fit may have left one.
            K = gaussian_kernel(X, X, self.h)
            weights, self.b_, converged, self.n_iter_ = solve_by_pairs(K, signs, *limits)
        if not converged:
            warnings.warn(
                f"The SVM solver stopped short of tol={self.tol} after {self.n_iter_} steps. "
                "Standardize the features, lower C or raise max_iter.",
                ConvergenceWarning,
                stacklevel=2,
            )
        self.support_ = np.flatnonzero(weights)
        self.support_vectors_, self.dual_coef_ = X[self.support_], weights[self.support_]
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return the score g(x), which is -1 or +1 on the margin."""
        X = query_data(self, X)
        if self.kernel == "linear":
            return X @ self.w_ + self.b_
        scores = [
            gaussian_kernel(X[rows], self.support_vectors_, self.h) @ self.dual_coef_
            for rows in gen_batches(len(X), 1024)
        ]
        return np.concatenate(scores) + self.b_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the class on whose side of the boundary each point lies."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
