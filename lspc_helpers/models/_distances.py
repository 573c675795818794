"""Distances between many rows: quickly, in little memory, and with exact ties."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist, pdist
from sklearn.utils import gen_batches

from ..language import _

DISTANCES_AT_ONCE = 1_000_000
ROUNDING = 1e-10  # Distances that differ by less than this share are equal: 0.3 - 0.2 and 0.1.


def kernel_exponent(X: ArrayLike, Z: ArrayLike, h: float) -> np.ndarray:
    """Return -|x - z|² / (2h²) for every row x of X and z of Z."""
    X, Z = np.asarray(X, dtype=float), np.asarray(Z, dtype=float)
    if X.ndim != 2 or X.shape[1:] != Z.shape[1:]:
        problem = _("X and Z must be 2D, with the same number of columns, not {X} and {Z}.")
        raise ValueError(problem.format(X=X.shape, Z=Z.shape))
    # -|x - z|²/2 = x·z - |x|²/2 - |z|²/2 is one matrix product. Its terms cancel, which
    # costs digits in proportion to |x|², so first move the origin in among the points.
    origin = Z.mean(axis=0)
    x, z = (X - origin) / h, (Z - origin) / h
    half_x, half_z = np.einsum("ij,ij->i", x, x) / 2, np.einsum("ij,ij->i", z, z) / 2
    if half_z.max() > 1e6:  # Spread over thousands of bandwidths: no one origin will do.
        exponent = cdist(X, Z, "sqeuclidean") / (-2 * h) / h
    else:
        left = np.column_stack([x, -half_x, np.ones(len(X))])
        right = np.column_stack([z, np.ones(len(Z)), -half_z])
        exponent = left @ right.T
    # exp(-300) is zero for every purpose, and products of smaller numbers are very slow.
    return exponent.clip(-300, 0, out=exponent)


def median_distance(X: np.ndarray) -> float:
    """Return the median distance between different rows, or 1 if all are equal."""
    distances = pdist(X)
    return float(np.median(distances[distances > 0])) if distances.any() else 1.0


def in_batches(f: Callable[[np.ndarray], np.ndarray], X: np.ndarray, width: int) -> np.ndarray:
    """Return f(X), a few rows at a time, for an f that holds `width` distances per row."""
    batches = gen_batches(len(X), max(1, DISTANCES_AT_ONCE // width))
    return np.concatenate([f(X[rows]) for rows in batches])


def k_smallest(distance: np.ndarray, k: int) -> np.ndarray:
    """Return the first k columns of a stable argsort of each row, without sorting the rest."""
    if 8 * k > distance.shape[1]:  # Then there is little to save, and one plain sort is faster.
        return np.argsort(distance, axis=1, kind="stable")[:, :k]
    kth = np.partition(distance, k - 1, axis=1)[:, [k - 1]]
    row, column = np.nonzero(distance <= kth)
    order = np.lexsort((column, distance[row, column], row))
    first = np.searchsorted(row, np.arange(len(distance)))
    return column[order][first[:, None] + np.arange(k)]


def settle_ties(shares: np.ndarray, distance: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Among equal top shares, raise that of the class with the nearest row by one rounding step."""
    top = shares == shares.max(axis=1, keepdims=True)
    tied = np.flatnonzero(top.sum(axis=1) > 1)
    to_top = np.where(top[tied][:, codes], distance[tied], np.inf)
    nearest = to_top <= to_top.min(axis=1, keepdims=True) * (1 + ROUNDING)
    winner = np.where(nearest, codes, codes.max()).min(axis=1)
    shares[tied, winner] = np.nextafter(shares[tied, winner], 1)
    return shares
