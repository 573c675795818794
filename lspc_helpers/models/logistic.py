"""Logistic regression: minimize Σ -ln P(y | x) + lam/2 |w|², by Newton's method. Chapter 6.

With two classes P(classes_[1] | x) = sigmoid(w·x + b). With more, each class has its own
w and b, and the probabilities are the softmax of the scores.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax, softmax

from ._base import Classifier, Count, NonNegative
from ._newton import shortened, solve_hessian, steady_mean, warn_if_unsettled


@dataclass(eq=False, repr=False)
class LogisticRegression(Classifier):
    """A linear classifier fitted to the summed log loss.

    Parameters
    ----------
    lam : float
        The penalty on the weights. The bias is free. scikit-learn's ``C`` is 1 / lam.
    max_iter : int
        The most Newton steps. The fit warns if the scores are still moving.

    Attributes
    ----------
    w_, b_ : a vector and a number for two classes, otherwise a column and an entry per class
    n_iter_ : the Newton steps taken
    """

    lam: NonNegative = 1.0
    max_iter: Count = 100

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Repeat θ ← θ - Hessian⁻¹ gradient from θ = 0, until the scores stop moving.

        The gradient is Aᵀ(P - Y) + lam w, where A is X with a column of ones. P holds the
        probabilities and Y the 0/1 labels, a column for each class: the chapter's p and u.
        """
        X, codes = self._training_data(X, y, needs_two_classes=True)
        mean = steady_mean(X)  # Centering spares digits, and the bias makes up for it at the end.
        A, Y = np.column_stack([X - mean, np.ones(len(X))]), self._indicators(codes)
        penalty = np.append(np.full(X.shape[1], self.lam), 0)[:, None]  # None on the bias.

        def loss(theta: np.ndarray) -> float:
            return -(Y * log_softmax(A @ theta, axis=1)).sum() + (penalty * theta**2).sum() / 2

        theta = np.zeros((len(penalty), len(self.classes_)))
        self.n_iter_, moving = 0, True
        while moving and self.n_iter_ < self.max_iter:
            P = softmax(A @ theta, axis=1)
            gradient = A.T @ (P - Y) + penalty * theta
            step = solve_hessian(A, P, penalty, gradient)  # Hessian = Aᵀ diag(p(1 - p)) A + lam
            step = shortened(step, theta, loss)  # Halved until the loss falls.
            theta -= step
            self.n_iter_, moving = self.n_iter_ + 1, np.abs(A @ step).max() > 1e-9
            if self.lam == 0 and loss(theta) < 1e-8:  # Separable: there is no minimum to find.
                break
        warn_if_unsettled(moving, self.n_iter_, self.lam)
        # Of two columns the first stays 0, which makes the softmax a sigmoid.
        weights = theta[:, 1] if len(self.classes_) == 2 else theta
        self.w_, self.b_ = weights[:-1], weights[-1] - mean @ weights[:-1]
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return w·x + b: one score for two classes, otherwise one per class."""
        return self._query_data(X) @ self.w_ + self.b_

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the probability of each class."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            scores = np.column_stack([np.zeros(len(scores)), scores])
        return softmax(scores, axis=1)
