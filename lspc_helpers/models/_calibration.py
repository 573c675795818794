"""Fitting the map from LSPC's leave-one-out scores to probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from .checks import check_positive


def checked_grid(name: str, given: ArrayLike | None, default: np.ndarray) -> np.ndarray:
    values = np.array(default if given is None else given, dtype=float).ravel()
    if not len(values):
        raise ValueError(f"{name} is empty. Give at least one value, or None.")
    for value in values.tolist():
        check_positive(f"Each of {name}", value)
    return values


def fit_temperature(
    scores: np.ndarray, Y: np.ndarray, doubt: np.ndarray, start: float
) -> tuple[float, float]:
    """Return the t with the least smoothed log loss, and that loss.

    A row's target gives its doubt to the wrong class with the top score. With no doubt, t has
    no limit. Doubt spread over far-off classes would hold t too low.
    """
    # Sums over classes are several times faster with the classes first.
    scores, own = np.ascontiguousarray(scores.T), Y.T.astype(bool, order="C")
    scores = scores - scores.max(axis=0)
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
