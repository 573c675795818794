"""The Gaussian kernel, k(x, z) = exp(-|x - z|² / (2h²)). Chapter 4."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from .checks import check_positive


def gaussian_kernel(X: ArrayLike, Z: ArrayLike, h: float) -> np.ndarray:
    """Return the similarity of every row of X to every row of Z.

    Parameters
    ----------
    X, Z : arrays of shape (n, d) and (m, d)
    h : float
        The bandwidth. scikit-learn's ``gamma`` is 1 / (2h²).

    Returns
    -------
    array of shape (n, m)
    """
    check_positive("h", h)
    X, Z = np.asarray(X, dtype=float), np.asarray(Z, dtype=float)
    if X.ndim != 2 or X.shape[1:] != Z.shape[1:]:
        raise ValueError(
            f"X and Z must be 2D, with the same number of columns, not {X.shape} and {Z.shape}."
        )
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
    return np.exp(exponent.clip(-300, 0, out=exponent), out=exponent)
