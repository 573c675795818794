"""The steps that the LSPC family shares: centers, sums over rows, ridge, and clipping."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve
from sklearn.utils import gen_batches

from .checks import check_count
from .kernel import gaussian_kernel

MAX_CENTERS = 10_000  # Their KᵀK takes 800 MB.
ROWS_AT_ONCE = 1024


def check_center_count(m: int) -> None:
    if m > MAX_CENTERS:
        raise ValueError(
            f"{m:,} centers are too many: the limit is {MAX_CENTERS:,}. "
            "Use fewer centers; a few hundred usually do."
        )


def pick_centers(X: np.ndarray, n_centers: int, random_state: int | None) -> np.ndarray:
    """Return n_centers random rows of X, or all rows if there are no more than that."""
    check_count("n_centers", n_centers)
    check_center_count(min(n_centers, len(X)))
    if len(X) <= n_centers:
        return X.copy()
    return X[np.random.default_rng(random_state).choice(len(X), n_centers, replace=False)]


def design_chunks(
    X: np.ndarray, centers: np.ndarray, h: float, intercept: bool = False
) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield the design matrix K a few rows at a time, so that it is never all in memory."""
    for rows in gen_batches(len(X), ROWS_AT_ONCE):
        K = gaussian_kernel(X[rows], centers, h)
        yield rows, np.column_stack([np.ones(len(K)), K]) if intercept else K


def normal_sums(
    chunks: Iterator[tuple[slice, np.ndarray]], Y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return KᵀK and KᵀY, each summed over the chunks."""
    rows, K = next(chunks)
    KtK, KtY = K.T @ K, K.T @ Y[rows]
    for rows, K in chunks:
        KtK += K.T @ K
        KtY += K.T @ Y[rows]
    return KtK, KtY


def solve_ridge(KtK: np.ndarray, KtY: np.ndarray, lam: float) -> np.ndarray:
    """Solve (KᵀK + lam I) Θ = KᵀY, for all classes at once."""
    A = KtK.copy()
    A[np.diag_indices_from(A)] += lam
    try:
        return cho_solve(cho_factor(A), KtY)
    except LinAlgError:  # lam is so small that rounding swallowed it.
        return np.linalg.lstsq(A, KtY)[0]


def fit_ridge(chunks: Iterator[tuple[slice, np.ndarray]], Y: np.ndarray, lam: float) -> np.ndarray:
    """Return the Θ that minimizes |KΘ - Y|² + lam |Θ|²."""
    if lam > 0:
        return solve_ridge(*normal_sums(chunks, Y), lam)
    # KᵀK has the square of K's condition number. With no penalty that loses too many digits.
    return np.linalg.lstsq(np.vstack([K for _, K in chunks]), Y)[0]


def expand(chunks: Iterator[tuple[slice, np.ndarray]], theta: np.ndarray) -> np.ndarray:
    """Return the scores KΘ."""
    return np.vstack([K @ theta for _, K in chunks])


def clip_and_normalize(scores: np.ndarray, floor: float) -> np.ndarray:
    """Raise the scores to the floor and make each row sum to 1."""
    clipped = np.maximum(scores, floor)
    # With nothing left, no class is preferred. Far away the kernel stops at 1e-130, short of 0.
    clipped[clipped.sum(axis=1) < 1e-100] = 1
    return clipped / clipped.sum(axis=1, keepdims=True)
