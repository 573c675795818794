"""LSPC that tunes and calibrates itself. Chapter 9.

On fixed centers, the score that row i gets from a fit to all the other rows is
(sᵢ - Hᵢᵢ yᵢ) / (1 - Hᵢᵢ). Probabilities are softmax(t · scores), with t fitted to those.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import pdist
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin

from . import least_squares as ls
from .checks import check_positive, query_data, training_data

H_MULTIPLES = 2.0 ** np.arange(-3, 2.5, 0.5)  # Of the median distance between centers.
LAMS = 10.0 ** np.arange(-6, 2.5, 0.5)


class LSPCCV(ClassifierMixin, BaseEstimator):
    """Pick ``h``, ``lam`` and a temperature by exact leave-one-out, on training data alone.

    Each pair (h, lam) gets the temperature that minimizes the log loss of its leave-one-out
    scores against smoothed targets, and the pair for which that same loss is least wins. A
    row's smoothed target moves 1 / (N + 2) to its rival, the wrong class with the top score,
    where N is the size of its own class. Standardize the features first if their units differ.

    Parameters
    ----------
    hs : array or None
        Bandwidths to try. None takes 1/8 to 4 times the median distance between centers.
    lams : array or None
        Penalties to try, all above 0. None takes 1e-6 to 100.
    n_centers, random_state
        As in ``LSPC``.

    Attributes
    ----------
    h_, lam_, temperature_ : float
        The choices. The scores are multiplied by ``temperature_``.
    hs_, lams_, losses_ : arrays
        The grid, and that loss for each h (row) and lam (column). It is measured against the
        smoothed targets, so it is not the plain log loss of the labels.
    loo_scores_ : array of shape (n, n_classes)
        The leave-one-out scores at the chosen pair.
    centers_, theta_
        As in ``LSPC``.
    """

    def __init__(
        self,
        hs: ArrayLike | None = None,
        lams: ArrayLike | None = None,
        n_centers: int = 500,
        random_state: int | None = 0,
    ) -> None:
        self.hs = hs
        self.lams = lams
        self.n_centers = n_centers
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Score every pair on the grid, and keep the best."""
        X, codes = training_data(self, X, y)
        if len(self.classes_) == 1:
            raise ValueError("y has only one class. Give rows from at least two.")
        self.centers_ = ls.pick_centers(X, self.n_centers, self.random_state)
        self.hs_ = _grid("hs", self.hs, H_MULTIPLES * _median_distance(self.centers_))
        self.lams_ = _grid("lams", self.lams, LAMS)
        Y = np.eye(len(self.classes_))[codes]
        own, doubt = Y.T.astype(bool, order="C"), 1 / (np.bincount(codes)[codes] + 2)
        self.losses_ = np.full((len(self.hs_), len(self.lams_)), np.inf)
        for i, h in enumerate(self.hs_):
            thetas, loo = _lam_path(X, Y, self.centers_, h, self.lams_)
            t = 1.0
            for j, lam in enumerate(self.lams_):
                t, loss = _fit_temperature(loo[j], own, doubt, start=t)
                if loss < self.losses_.min() - 1e-12:
                    self.h_, self.lam_, self.temperature_ = float(h), float(lam), t
                    self.theta_, self.loo_scores_ = thetas[j].T.copy(), loo[j].T.copy()
                self.losses_[i, j] = loss
        return self

    def raw_scores(self, X: ArrayLike) -> np.ndarray:
        """Return one score per class, before the softmax."""
        X = query_data(self, X)
        return ls.expand(ls.design_chunks(X, self.centers_, self.h_), self.theta_)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return softmax(temperature · scores)."""
        return softmax(self.raw_scores(X) * self.temperature_, axis=1)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the most probable class, which is the one with the top score."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]


def _grid(name: str, given: ArrayLike | None, default: np.ndarray) -> np.ndarray:
    values = np.array(default if given is None else given, dtype=float).ravel()
    if not len(values):
        raise ValueError(f"{name} is empty. Give at least one value, or None.")
    for value in values.tolist():
        check_positive(f"Each of {name}", value)
    return values


def _median_distance(centers: np.ndarray) -> float:
    distances = pdist(centers)
    return float(np.median(distances[distances > 0])) if distances.any() else 1.0


def _lam_path(
    X: np.ndarray, Y: np.ndarray, centers: np.ndarray, h: float, lams: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the weights (lam, class, center) and leave-one-out scores (lam, class, row)."""
    KtK, KtY = ls.normal_sums(ls.design_chunks(X, centers, h), Y)
    # With KᵀK = V diag(e) Vᵀ, each lam only changes the diagonal 1 / (e + lam).
    e, V = np.linalg.eigh(KtK)
    shrink = 1 / (np.maximum(e, 0) + lams[:, None])
    thetas = (shrink[:, None, :] * (KtY.T @ V)).reshape(-1, len(e)) @ V.T
    loo = np.empty((len(lams), Y.shape[1], len(X)))
    for rows, K in ls.design_chunks(X, centers, h):
        scores = (thetas @ K.T).reshape(len(lams), Y.shape[1], -1)
        leverage = np.minimum(shrink @ ((K @ V) ** 2).T, 1 - 1e-12)[:, None, :]
        loo[:, :, rows] = (scores - leverage * Y[rows].T) / (1 - leverage)
    return thetas.reshape(len(lams), Y.shape[1], -1), loo


def _fit_temperature(
    scores: np.ndarray, own: np.ndarray, doubt: np.ndarray, start: float
) -> tuple[float, float]:
    """Return the t with the least smoothed log loss, and that loss. Arrays are (class, row)."""
    scores = scores - scores.max(axis=0)
    # With no doubt, t has no limit. Doubt spread over far-off classes would hold t too low.
    rival = np.where(own, -np.inf, scores).max(axis=0)
    wanted = (1 - doubt) @ (own * scores).sum(axis=0) + doubt @ rival
    # The loss is convex in t: take Newton steps, and bisect when one leaves the bracket.
    low, high, proposal = 1e-3, 1e4, start
    for _ in range(60):
        t = proposal
        weights = np.exp(t * scores)
        total = weights.sum(axis=0)
        weights *= scores
        mean = weights.sum(axis=0) / total
        variance = (weights * scores).sum(axis=0) / total - mean**2
        slope = mean.sum() - wanted
        low, high = (t, high) if slope < 0 else (low, t)
        proposal = t - slope / max(variance.sum(), 1e-100)
        if not low <= proposal <= high:
            proposal = np.sqrt(low * high)
        if abs(proposal - t) < 1e-6 * t:
            break
    return float(t), float((np.log(total).sum() - t * wanted) / len(total))
