"""Where the LSPC family puts its kernels."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array

from .checks import check_count

MAX_CENTERS = 10_000  # Their KᵀK takes 800 MB.


def draw_centers(
    X: np.ndarray, codes: np.ndarray, n_centers: int, random_state: int | None
) -> np.ndarray:
    """Return n_centers random rows of X, or all rows if there are no more than that."""
    check_count("n_centers", n_centers)
    _check_limit(min(n_centers, len(X)))
    if len(X) <= n_centers:
        return X.copy()
    return X[np.random.default_rng(random_state).choice(len(X), n_centers, replace=False)]


def checked_centers(given: ArrayLike, X: np.ndarray) -> np.ndarray:
    centers = check_array(given, dtype=float, copy=True, input_name="centers")
    _check_limit(len(centers))
    if centers.shape[1] != X.shape[1]:
        raise ValueError(f"centers must have {X.shape[1]} columns, as X does.")
    return centers


def _check_limit(m: int) -> None:
    if m > MAX_CENTERS:
        raise ValueError(
            f"{m:,} centers are too many: the limit is {MAX_CENTERS:,}. "
            "Use fewer centers; a few hundred usually do."
        )
