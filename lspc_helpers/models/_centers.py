"""Where the LSPC family puts its kernels."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_array

from .checks import check_count

MAX_CENTERS = 10_000  # Their KᵀK takes 800 MB.


def draw_centers(
    X: np.ndarray, codes: np.ndarray, n_centers: int, random_state: int | None
) -> np.ndarray:
    """Return n_centers random rows of X, or all rows if there are no more than that.

    A class with no center near it is never predicted. So each class that the draw missed takes
    a center from the class with the most, as long as that has one to spare.
    """
    check_count("n_centers", n_centers)
    _check_limit(min(n_centers, len(X)))
    if len(X) <= n_centers:
        return X.copy()
    rng = np.random.default_rng(random_state)
    rows = rng.choice(len(X), n_centers, replace=False)
    held = np.bincount(codes[rows], minlength=codes.max() + 1)
    for missed in np.flatnonzero(held == 0):
        richest = held.argmax()
        if held[richest] > 1:
            held[richest] -= 1
            rows[np.argmax(codes[rows] == richest)] = rng.choice(np.flatnonzero(codes == missed))
    return X[rows]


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
