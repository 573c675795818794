"""LSPC that tunes and calibrates itself. Chapter 9.

On fixed centers, the score that row i gets from a fit to all the other rows is
(sᵢ - Hᵢᵢ yᵢ) / (1 - Hᵢᵢ). Probabilities are softmax(t·s), or softmax(t·s + s·W + b), with
t, W and b fitted to those scores.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from ._base import Classifier
from ._calibration import best_pair, choose_mu, fit_matrix, fit_temperature
from ._centers import draw_centers
from ._distances import median_distance
from ._least_squares import Design, ridge_path
from .checks import checked_grid

H_MULTIPLES = 2.0 ** np.arange(-3, 2.5, 0.5)  # Of the median distance between centers.
LAMS = 10.0 ** np.arange(-6, 2.5, 0.5)
MUS = np.array([np.inf, 1, 0.1, 0.01])


@dataclass(eq=False, repr=False)
class LSPCCV(Classifier):
    """Pick ``h``, ``lam`` and a calibration by exact leave-one-out, on training data alone.

    Each pair (h, lam) gets the temperature with the least log loss against smoothed targets,
    and the pair for which that loss is least wins, unless it overlooks a rare class that another
    pair finds. Standardize the features first if their units differ.

    Parameters
    ----------
    hs, lams : arrays or None
        The values to try. None takes 1/8 to 4 times the median distance, and 1e-6 to 100.
    n_centers, random_state
        As in ``LSPC``.
    calibration : "temperature" or "matrix"
        "matrix" goes on to fit W and b to the summed log loss plus mu/2 times their squares,
        with mu chosen by five folds. Unlike a temperature, it can change the predicted class.

    Attributes
    ----------
    h_, lam_, temperature_ : the choices
    mu_, W_, b_ : the matrix stage. Where it is off, or does not help, mu is inf and they are 0.
    hs_, lams_, losses_ : the grid, and the smoothed loss for each h (row) and lam (column)
    loo_scores_, centers_, theta_ : the leave-one-out scores, and the LSPC, at the chosen pair
    """

    hs: ArrayLike | None = None
    lams: ArrayLike | None = None
    n_centers: int = 500
    random_state: int | None = 0
    calibration: Literal["temperature", "matrix"] = "temperature"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the h, lam and t for which softmax(t·loo) has the least log loss.

        looᵢ = (sᵢ - Hᵢᵢ yᵢ) / (1 - Hᵢᵢ) is row i's score from a fit to all the other rows.
        """
        X, codes = self._training_data(X, y, needs_two_classes=True)
        self.centers_ = draw_centers(X, codes, self.n_centers, self.random_state)
        self.hs_ = checked_grid("hs", self.hs, H_MULTIPLES * median_distance(self.centers_))
        self.lams_ = checked_grid("lams", self.lams, LAMS)
        Y = np.asfortranarray(self._indicators(codes))  # Laid out as the scores are, for speed.
        doubt = 1 / (np.bincount(codes)[codes] + 2)  # What a target gives to the best wrong class.
        self.losses_, temperatures = np.empty((2, len(self.hs_), len(self.lams_)))
        right = np.empty((*self.losses_.shape, len(self.classes_)))  # Rows, in each class.
        for i, h in enumerate(self.hs_):
            t = 1.0
            for j, (_, loo) in enumerate(self._leave_one_out(X, Y, h, self.lams_)):
                t, self.losses_[i, j] = fit_temperature(loo, Y, doubt, start=t)
                temperatures[i, j], right[i, j] = t, (loo.argmax(axis=1) == codes) @ Y
        i, j = best_pair(self.losses_, right, Y.sum(axis=0))
        self.h_, self.lam_, t = float(self.hs_[i]), float(self.lams_[j]), float(temperatures[i, j])
        self.theta_, loo = next(self._leave_one_out(X, Y, self.h_, self.lams_[[j]]))
        self.loo_scores_, self.temperature_, self.mu_ = loo, t, np.inf
        if self.calibration == "matrix":
            self.mu_ = choose_mu(loo, Y, t, MUS, self.random_state)
        weights = fit_matrix(loo, Y, t, self.mu_)
        self.W_, self.b_ = weights[:-1], weights[-1]
        return self

    def _leave_one_out(
        self, X: np.ndarray, Y: np.ndarray, h: float, lams: np.ndarray
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield for each lam the weights, and the score that each row gets from the others."""
        for theta, scores, leverage in ridge_path(Design(X, self.centers_, h), Y, lams):
            yield theta, (scores - leverage * Y) / (1 - leverage)

    def raw_scores(self, X: ArrayLike) -> np.ndarray:
        """Return one score per class, before the calibration."""
        return Design(self._query_data(X), self.centers_, self.h_) @ self.theta_

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the calibrated probabilities."""
        s = self.raw_scores(X)
        correction = s @ self.W_ + self.b_ if self.calibration == "matrix" else 0
        return softmax(self.temperature_ * s + correction, axis=1)
