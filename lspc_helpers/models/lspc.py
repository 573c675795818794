"""The least-squares probabilistic classifier. Chapter 7.

Θ = (KᵀK + lam I)⁻¹ KᵀY, where K holds kernels and Y has one 0/1 column per class. The
scores KΘ are clipped and normalized.
"""

from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_array, validate_data

from . import least_squares as ls
from .checks import check_positive, class_codes, query_data, training_data


class LSPC(ClassifierMixin, BaseEstimator):
    """Fit each class's 0/1 indicator with Gaussian kernels, in one linear solve.

    Parameters
    ----------
    h : float
        The bandwidth of the kernels.
    lam : float
        The ridge penalty on every weight, the intercept included. With 0 the whole design
        matrix is held in memory.
    n_centers : int
        How many training rows, drawn at random, carry a kernel. With fewer rows, all do.
    intercept : bool
        Whether the design starts with a column of ones.
    floor : float
        Scores are raised to this before they are normalized. A row whose scores are all
        clipped gets equal probabilities.
    random_state : int or None
        The seed of the draw of centers.
    centers : array of shape (m, d) or None
        Centers to use in place of a draw.

    Attributes
    ----------
    centers_ : array of shape (m, d)
    theta_ : array with one row per design column and one column per class
    """

    classes_: np.ndarray

    def __init__(
        self,
        h: float = 1.0,
        lam: float = 0.01,
        n_centers: int = 500,
        intercept: bool = False,
        floor: float = 1e-12,
        random_state: int | None = 0,
        centers: ArrayLike | None = None,
    ) -> None:
        self.h = h
        self.lam = lam
        self.n_centers = n_centers
        self.intercept = intercept
        self.floor = floor
        self.random_state = random_state
        self.centers = centers

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Choose the centers and solve for the weights."""
        self._check_settings()
        X, codes = training_data(self, X, y)
        self._start(X)
        if self.lam > 0:
            return self._add(X, codes)
        self.theta_ = ls.fit_ridge(self._design(X), np.eye(len(self.classes_))[codes], lam=0)
        return self

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Add rows. The result equals one ``fit`` to all rows so far, on the same centers.

        The first call fixes the centers (``centers``, or a draw from its rows) and the
        classes (``classes``, or those in its y). It needs ``lam > 0``.
        """
        self._check_settings()
        first = not hasattr(self, "theta_")
        if self.lam == 0 or not (first or self._summed_with == (self.h, self.intercept)):
            raise ValueError(
                "partial_fit needs lam > 0, and the same h and intercept, in every call. "
                "Use fit to start again."
            )
        if first:
            X, codes = training_data(self, X, y)
            if classes is not None:
                present, self.classes_ = self.classes_, np.unique(classes)
                codes = class_codes(self.classes_, present.tolist())[codes]
            self._start(X)
            return self._add(X, codes)
        if classes is not None and not np.array_equal(np.unique(classes), self.classes_):
            raise ValueError(f"classes must stay {self.classes_.tolist()}, as in the first call.")
        rows, labels = validate_data(self, X, y, dtype=np.float64, reset=False)
        return self._add(rows, class_codes(self.classes_, labels.tolist()))

    def raw_scores(self, X: ArrayLike) -> np.ndarray:
        """Return one score per class, before clipping."""
        return ls.expand(self._design(query_data(self, X)), self.theta_)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the clipped and normalized scores."""
        return ls.clip_and_normalize(self.raw_scores(X), self.floor)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the most probable class, or the first of several."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def _check_settings(self) -> None:
        check_positive("h", self.h)
        check_positive("lam", self.lam, or_zero=True)
        check_positive("floor", self.floor, or_zero=True)

    def _start(self, X: np.ndarray) -> None:
        if self.centers is None:
            self.centers_ = ls.pick_centers(X, self.n_centers, self.random_state)
        else:
            self.centers_ = check_array(self.centers, dtype=float, copy=True, input_name="centers")
            ls.check_center_count(len(self.centers_))
            if self.centers_.shape[1] != X.shape[1]:
                raise ValueError(f"centers must have {X.shape[1]} columns, as X does.")
        self._KtK = self._KtY = np.zeros(())
        self._summed_with: tuple[float, bool] | None = None

    def _add(self, X: np.ndarray, codes: np.ndarray) -> Self:
        KtK, KtY = ls.normal_sums(self._design(X), np.eye(len(self.classes_))[codes])
        self._KtK, self._KtY = self._KtK + KtK, self._KtY + KtY
        self._summed_with = (self.h, self.intercept)
        self.theta_ = ls.solve_ridge(self._KtK, self._KtY, self.lam)
        return self

    def _design(self, X: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        return ls.design_chunks(X, self.centers_, self.h, self.intercept)
