"""The least-squares probabilistic classifier. Chapter 7.

Θ = (KᵀK + lam I)⁻¹ KᵀY, where K holds kernels and Y has one 0/1 column per class. The
scores KΘ are clipped and normalized.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..language import _
from ._base import Classifier, NonNegative, Positive, Whole
from ._centers import checked_centers, draw_centers
from ._least_squares import Design, solve


@dataclass(eq=False, repr=False)
class LSPC(Classifier):
    """Fit each class's 0/1 indicator with Gaussian kernels, in one linear solve.

    Parameters
    ----------
    h, lam : float
        The bandwidth, and the ridge penalty on every weight, the intercept included.
    n_centers, random_state : int
        How many training rows carry a kernel, and the seed of their draw.
    intercept : bool
        Whether K starts with a column of ones.
    floor : float
        Scores are raised to this before they are normalized.
    centers : array of shape (m, d) or None
        Centers to use in place of a draw.
    kmeans_steps : int
        How many times each drawn center moves to the mean of its class's rows that are nearest
        to it. With many rows per center, a few steps give the same accuracy with fewer centers.

    Attributes
    ----------
    centers_, theta_ : the centers, and Θ, with one column per class
    """

    h: Positive = 1.0
    lam: NonNegative = 0.01
    n_centers: int = 500
    intercept: bool = False
    floor: NonNegative = 1e-12
    random_state: int | None = 0
    centers: ArrayLike | None = None
    kmeans_steps: Whole = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Solve (KᵀK + lam I) Θ = KᵀY.

        K holds each row's kernel with each center, and Y has one 0/1 column per class.
        """
        X, codes = self._training_data(X, y)
        self._choose_centers(X, codes)
        K, Y = Design(X, self.centers_, self.h, self.intercept), self._indicators(codes)
        if self.lam == 0:  # With no penalty, KᵀK loses too many digits. Work on K itself.
            self.theta_ = np.linalg.lstsq(K.whole(), Y)[0]
        else:
            self._KtK, self._KtY = K.sums(Y)  # KᵀK and KᵀY
            self.theta_ = solve(self._KtK + self.lam * np.eye(len(self._KtK)), self._KtY)
        return self

    def raw_scores(self, X: ArrayLike) -> np.ndarray:
        """Return KΘ: one score per class, before clipping."""
        return Design(self._query_data(X), self.centers_, self.h, self.intercept) @ self.theta_

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the clipped and normalized scores."""
        return clip_and_normalize(self.raw_scores(X), self.floor)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Add rows. The result equals one ``fit`` to all rows so far, on the same centers.

        The first call fixes the centers (``centers``, or a draw from its rows) and the
        classes (``classes``, or those in its y). It needs ``lam > 0``.
        """
        first = not hasattr(self, "theta_")
        if self.lam == 0 or not (first or self._summed_with == (self.h, self.intercept)):
            problem = _("partial_fit needs lam > 0, and the same h and intercept, in every call.")
            raise ValueError(f"{problem} {_('Use fit to start again.')}")
        X, codes = self._batch_data(X, y, classes, first)
        if first:
            self._choose_centers(X, codes)
        KtK, KtY = Design(X, self.centers_, self.h, self.intercept).sums(self._indicators(codes))
        self._KtK, self._KtY = self._KtK + KtK, self._KtY + KtY
        self.theta_ = solve(self._KtK + self.lam * np.eye(len(KtK)), self._KtY)
        return self

    def _choose_centers(self, X: np.ndarray, codes: np.ndarray) -> None:
        """Fix the kernels, and empty the sums, which hold for these kernels alone."""
        if self.centers is None:
            centers = draw_centers(X, codes, self.n_centers, self.random_state, self.kmeans_steps)
        else:
            centers = checked_centers(self.centers, X)
        self.centers_, self._KtK, self._KtY = centers, np.zeros(()), np.zeros(())
        self._summed_with = (self.h, self.intercept) if self.lam else None


def clip_and_normalize(scores: np.ndarray, floor: float) -> np.ndarray:
    """Raise the scores to the floor and make each row sum to 1."""
    clipped = np.maximum(scores, floor)
    # With nothing left, no class is preferred. Far away the kernel stops at 1e-130, short of 0.
    clipped[clipped.sum(axis=1) < 1e-100] = 1
    return clipped / clipped.sum(axis=1, keepdims=True)
