import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import rbf_kernel

from lspc_helpers import gaussian_kernel


def by_subtraction(X, Z, h):
    return np.exp(-((X[:, None] - Z) ** 2).sum(axis=2) / (2 * h**2))


def test_by_hand():
    assert_allclose(gaussian_kernel([[0, 0]], [[0, 0], [3, 4]], h=5), [[1, np.exp(-0.5)]])


@pytest.mark.parametrize("h", [0.3, 1, 10])
def test_gamma_is_one_over_two_h_squared(h):
    X, Z = np.split(np.random.default_rng(0).normal(size=(50, 4)), [30])
    expected = rbf_kernel(X, Z, gamma=1 / (2 * h**2))
    assert_allclose(gaussian_kernel(X, Z, h), expected, rtol=0, atol=1e-12)


@pytest.mark.parametrize("shift", [1e4, 1e8, 1e12])
def test_accurate_far_from_the_origin(shift):
    X, Z = np.split(np.random.default_rng(0).normal(size=(50, 4)) + shift, [30])
    assert_allclose(gaussian_kernel(X, Z, 0.7), by_subtraction(X, Z, 0.7), rtol=0, atol=1e-12)


@pytest.mark.parametrize("gap", [1e2, 1e3, 1e4, 1e8, 1e12])
def test_accurate_for_clusters_far_from_each_other(gap):
    X = np.random.default_rng(0).normal(size=(40, 3))
    X[::2, 0] += gap
    assert_allclose(gaussian_kernel(X, X, 0.7), by_subtraction(X, X, 0.7), rtol=0, atol=1e-9)


@pytest.mark.parametrize("h", [1e-9, 1e-2, 1, 1e9])
def test_values_lie_between_zero_and_one(h):
    X = np.random.default_rng(0).normal(size=(40, 3))
    K = gaussian_kernel(X, X, h)
    assert ((K >= 0) & (K <= 1)).all()
    assert_allclose(np.diag(K), 1, rtol=1e-9)


@pytest.mark.parametrize("h", [0, -1, np.nan, np.inf, "1"])
def test_bad_bandwidth(h):
    with pytest.raises(ValueError, match="h must be a finite number > 0"):
        gaussian_kernel([[0]], [[1]], h)


@pytest.mark.parametrize("X", [[[0], [1]], [[0, 1, 2]], [0, 1]])
def test_mismatched_columns(X):
    with pytest.raises(ValueError, match="same number of columns"):
        gaussian_kernel(X, [[0, 1], [2, 3]], h=1)
