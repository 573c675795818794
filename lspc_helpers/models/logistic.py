"""Logistic regression: minimize Σ -ln P(y | x) + lam/2 |w|², by Newton's method. Chapter 6.

With two classes P(classes_[1] | x) = sigmoid(w·x + b). With more, each class has its own
w and b, and the probabilities are the softmax of the scores.
"""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import pinvh
from scipy.special import log_softmax, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning

from .checks import check_count, check_positive, query_data, training_data


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """A linear classifier fitted to the summed log loss.

    Parameters
    ----------
    lam : float
        The penalty on the weights. The bias is free. scikit-learn's ``C`` is 1 / lam.
    max_iter : int
        The most Newton steps. The fit warns if the scores are still moving.

    Attributes
    ----------
    w_, b_
        A vector and a number for two classes. Otherwise one column of ``w_`` and one entry
        of ``b_`` per class.
    n_iter_ : int
        The Newton steps taken.
    """

    def __init__(self, lam: float = 1.0, max_iter: int = 100) -> None:
        self.lam = lam
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Take Newton steps from zero until the scores stop moving."""
        check_positive("lam", self.lam, or_zero=True)
        check_count("max_iter", self.max_iter)
        X, codes = training_data(self, X, y)
        if len(self.classes_) == 1:
            raise ValueError("y has only one class. Give rows from at least two.")
        # A constant feature must center to exactly 0, or its rounding error gets a huge weight.
        mean = X[0] + (X - X[0]).mean(axis=0)
        design = np.column_stack([X - mean, np.ones(len(X))])
        Y = np.eye(len(self.classes_))[codes]
        penalty = np.append(np.full(X.shape[1], self.lam), 0)[:, None]

        def loss(W: np.ndarray) -> float:
            return -(Y * log_softmax(design @ W, axis=1)).sum() + (penalty * W**2).sum() / 2

        W = np.zeros((len(penalty), len(self.classes_)))
        self.n_iter_, moving = 0, True
        while moving and self.n_iter_ < self.max_iter:
            step = _newton_step(design, Y, W, penalty)
            limit = loss(W) * (1 + 1e-12)
            while loss(W - step) > limit:  # Far from the minimum a full step can overshoot.
                step /= 2
            W -= step
            self.n_iter_ += 1
            moving = np.abs(design @ step).max() > 1e-9
            if self.lam == 0 and loss(W) < 1e-8:
                break
        # If only some classes are separable, their scores grow by about 1 a step, until after 35
        # or so rounding hides the slope and the steps stop. A real minimum is reached sooner.
        if moving or (self.lam == 0 and self.n_iter_ > 30):
            cause = (
                "The classes may be separable: use lam > 0." if self.lam == 0 else "Raise max_iter."
            )
            message = f"The weights had found no minimum after {self.n_iter_} steps. {cause}"
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        weights = W[:, 1] if len(self.classes_) == 2 else W
        self.w_, self.b_ = weights[:-1], weights[-1] - mean @ weights[:-1]
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return w·x + b: one score for two classes, otherwise one per class."""
        return query_data(self, X) @ self.w_ + self.b_

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the probability of each class."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            scores = np.column_stack([np.zeros(len(scores)), scores])
        return softmax(scores, axis=1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the most probable class."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


def _newton_step(
    design: np.ndarray, Y: np.ndarray, W: np.ndarray, penalty: np.ndarray
) -> np.ndarray:
    """Return H⁻¹ times the gradient, shaped like W."""
    d, n_classes = W.shape
    # Of two classes the first keeps a score of 0, which turns the softmax into a sigmoid.
    free = [1] if n_classes == 2 else list(range(n_classes))
    P = softmax(design @ W, axis=1)
    gradient = (design.T @ (P - Y) + penalty * W)[:, free].T.ravel()
    H = np.empty((len(free), d, len(free), d))
    for i, a in enumerate(free):
        for j, c in enumerate(free[: i + 1]):
            curvature = P[:, a] * ((a == c) - P[:, c])
            H[i, :, j] = H[j, :, i] = design.T @ (curvature[:, None] * design)
    hessian = H.reshape(len(gradient), -1) + np.diag(np.tile(penalty.ravel(), len(free)))
    # Scaling removes the features' units. The pseudoinverse skips directions that change
    # no probability, such as adding one number to every bias.
    scale = np.sqrt(np.diag(hessian))
    scale[scale == 0] = np.inf
    solution = pinvh(hessian / scale / scale[:, None]) @ (gradient / scale) / scale
    step = np.zeros_like(W)
    step[:, free] = solution.reshape(len(free), d).T
    return step if n_classes == 2 else step - step.mean(axis=1, keepdims=True)
