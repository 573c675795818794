"""Least squares on a design matrix that is never all in memory."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import LinAlgError, cho_factor, cho_solve
from sklearn.utils import gen_batches

from .kernel import gaussian_kernel

ROWS_AT_ONCE = 1024


@dataclass
class Design:
    """K, with a row for each row of X and a column for each center, made a few rows at a time."""

    X: np.ndarray
    centers: np.ndarray
    h: float
    intercept: bool = False

    def chunks(self) -> Iterator[tuple[slice, np.ndarray]]:
        for rows in gen_batches(len(self.X), ROWS_AT_ONCE):
            K = gaussian_kernel(self.X[rows], self.centers, self.h)
            yield rows, np.column_stack([np.ones(len(K)), K]) if self.intercept else K

    def whole(self) -> np.ndarray:
        return np.vstack([K for _, K in self.chunks()])

    def __matmul__(self, theta: np.ndarray) -> np.ndarray:
        return np.concatenate([K @ theta for _, K in self.chunks()])

    def sums(self, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return KᵀK and KᵀY."""
        m = len(self.centers) + bool(self.intercept)
        KtK, KtY = np.zeros((m, m)), np.zeros((m, Y.shape[1]))
        for rows, K in self.chunks():
            KtK += K.T @ K
            KtY += K.T @ Y[rows]
        return KtK, KtY


def solve(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return A⁻¹B, for A = KᵀK + lam I."""
    try:
        return cho_solve(cho_factor(A), B)
    except LinAlgError:  # lam is so small that rounding swallowed it.
        return np.linalg.lstsq(A, B)[0]


def ridge(K: Design, Y: np.ndarray, lam: float) -> np.ndarray:
    """Return the Θ that minimizes |KΘ - Y|² + lam |Θ|², as ``LSPC.fit`` does."""
    if lam == 0:
        return np.linalg.lstsq(K.whole(), Y)[0]
    KtK, KtY = K.sums(Y)
    return solve(KtK + lam * np.eye(len(KtK)), KtY)


def ridge_path(
    K: Design, Y: np.ndarray, lams: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield for each lam the weights Θ, the scores KΘ, and a column of the leverages Hᵢᵢ."""
    KtK, KtY = K.sums(Y)
    # With KᵀK = V diag(e) Vᵀ, each lam only changes the diagonal 1 / (e + lam).
    e, V = np.linalg.eigh(KtK)
    shrink = 1 / (np.maximum(e, 0) + lams[:, None])
    thetas = (shrink[:, None, :] * (KtY.T @ V)).reshape(-1, len(e)) @ V.T
    scores, leverages = np.empty((len(thetas), len(Y))), np.empty((len(lams), len(Y)))
    for rows, chunk in K.chunks():
        scores[:, rows] = thetas @ chunk.T
        leverages[:, rows] = np.minimum(shrink @ ((chunk @ V) ** 2).T, 1 - 1e-12)
    for j, leverage in enumerate(leverages):
        classes = slice(j * Y.shape[1], (j + 1) * Y.shape[1])
        yield thetas[classes].T, scores[classes].T, leverage[:, None]
