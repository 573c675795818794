"""Inverting covariances that may be singular, or whose features have very different units.

A diagonal matrix is held as a vector, so that naive Bayes never makes a d × d array.
"""

import numpy as np
from numpy.typing import ArrayLike

# No class is thinner, in any direction, than this fraction of the whole data's variance.
MIN_VARIANCE = 1e-10


def times(X: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    return X * matrix if matrix.ndim == 1 else X @ matrix


def invert(sigmas: list[np.ndarray], X: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """Return each Σ⁻¹ and ln|Σ|, within the directions in which X varies.

    The logarithms are all off by one constant, which Bayes' rule cancels.
    """
    axes = _unit_axes(X, diagonal=sigmas[0].ndim == 1)
    distinct = {id(sigma): sigma for sigma in sigmas}  # A shared Σ is inverted once.
    done = {key: _invert(sigma, axes) for key, sigma in distinct.items()}
    inverses, log_dets = zip(*(done[id(sigma)] for sigma in sigmas), strict=True)
    return list(inverses), np.array(log_dets)


def _unit_axes(X: np.ndarray, diagonal: bool) -> np.ndarray:
    """Return axes along which X has variance 1, without the directions in which it has none.

    Along them, "too thin to invert" means the same whatever the units of the features.
    """
    varies = np.ptp(X, axis=0) > 1e-14 * np.abs(X).max(axis=0)
    scale = 1 / np.where(varies, X.std(axis=0), np.inf)
    if diagonal:  # Naive Bayes keeps the features as its axes.
        return scale
    standardized = (X - X.mean(axis=0)) * scale
    variances, axes = np.linalg.eigh(standardized.T @ standardized / len(X))
    keep = variances > 1e-12
    return scale[:, None] * axes[:, keep] / np.sqrt(variances[keep])


def _invert(sigma: np.ndarray, axes: np.ndarray) -> tuple[np.ndarray, float]:
    variances = times(times(axes.T, sigma), axes)
    if sigma.ndim == 2:
        variances, rotation = np.linalg.eigh(variances)
        axes = axes @ rotation
    variances = np.maximum(variances, MIN_VARIANCE)
    return times(axes / variances, axes.T), np.log(variances).sum()


def checked_priors(given: ArrayLike, classes: np.ndarray) -> np.ndarray:
    priors = np.array(given, dtype=float)
    if priors.shape != classes.shape or priors.min() < 0 or not np.isclose(priors.sum(), 1):
        raise ValueError(
            f"priors must be a distribution, not {given!r}. Give one number >= 0 for "
            f"each of {classes.tolist()}, with a sum of 1."
        )
    return priors
