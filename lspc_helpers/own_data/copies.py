"""Rows that are copies of one another. Rows that are alike by nature are not."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors


def exact_copies(X: pd.DataFrame, y: np.ndarray) -> np.ndarray:
    """Give one number to rows that agree in every column, or in all but one, beyond chance."""
    rng, y = np.random.default_rng(0), pd.factorize(y)[0]
    # Each value gets a random number, so rows that have the same sum have the same values.
    tokens = np.array([rng.integers(2**62, size=len(X) + 1)[pd.factorize(X[j])[0]] for j in X])
    shuffled = rng.permuted(tokens, axis=1)
    best, most, sums = np.arange(len(X)), -np.inf, (tokens.sum(axis=0), shuffled.sum(axis=0))
    for left_out in [(0, 0), *zip(tokens, shuffled, strict=True)]:
        real, chance = (pd.factorize(s - t)[0] for s, t in zip(sums, left_out, strict=True))
        if (excess := chance.max() - real.max()) > most and _beyond_chance(real, chance, y):
            best, most = real, excess
        most = max(most, 0.15 * len(X))  # A few rows may well agree in all columns but one.
    return best


def _beyond_chance(real: np.ndarray, chance: np.ndarray, y: np.ndarray) -> bool:
    """Compare the rows' repeats with those of the same table with each column shuffled."""
    sizes, n = np.bincount(real), len(y)
    if len(sizes) >= 50 and sizes.mean() <= 4 and np.mean(sizes == 1) < 0.02:
        return True  # The whole table was pasted again, whatever became of its labels.
    # Count each class's matches. Copies have them within it, and nature also across classes.
    alike = pd.Series(y).groupby([real, y]).transform("size").to_numpy()
    rows, within = np.bincount(y), np.bincount(y, alike - 1)
    across = np.bincount(y, sizes[real] - alike)
    shuffled = rows * np.mean(np.bincount(chance)[chance] - 1)
    # Nature's matches within it: those not found across, its fair share, or at the rate across.
    estimates = shuffled - 2 * across, shuffled * rows / n, across * rows / (n - rows + 1)
    expected = np.max(estimates, axis=0)
    luck = 2 + 0.02 * rows + np.minimum(6, 10 * expected)
    return len(sizes) >= 10 and any(within > 3 * expected + luck)


def all_copies(X: pd.DataFrame, y: np.ndarray) -> np.ndarray:
    """Give one number to exact copies, and to those that were rounded or slightly changed."""
    numbers = X.select_dtypes("number").astype(float).loc[:, lambda table: table.nunique() > 10]
    exact = exact_copies(pd.DataFrame(dict(X.items()) | dict(numbers.apply(_coarse).items())), y)
    Z = ((numbers - numbers.mean()) / numbers.std()).fillna(0)
    points, point_of = np.unique(Z, axis=0, return_inverse=True)
    if len(points) < 30:
        return exact
    search = NearestNeighbors(n_neighbors=11).fit(points)
    distances = search.kneighbors(points[:: 1 + len(points) // 1000])[0]
    # Among scattered points in m dimensions, (distance j / distance j + 1)^(j m) is uniform.
    m = sum(1 / j for j in range(5, 10)) / np.log(distances[:, 10] / distances[:, 5]).mean()

    def too_close(d: np.ndarray) -> np.ndarray:
        return (d[:, 1:4] / d[:, 2:5]) ** (m * np.arange(1, 4)) < 0.01

    if too_close(distances).any(axis=1).sum() < 10 + 0.2 * len(distances):
        return exact
    distances, neighbors = search.kneighbors(points)
    # Once there are copies, any row's nearest neighbor may be one.
    point, rank = np.nonzero(too_close(distances) | [True, False, False])
    point_of = point_of.ravel()  # NumPy 2.0.0 gives it a second axis.
    links = np.r_[point, point_of], np.r_[neighbors[point, rank + 1], len(points) + exact]
    graph = coo_array((np.ones(len(links[0])), links), shape=[len(points) + len(X)] * 2)
    return pd.factorize(connected_components(graph, directed=False)[1][point_of])[0]


def _coarse(values: pd.Series) -> pd.Series:
    """Round to the fewest decimals that a third of the values already have."""
    options = (values.round(decimals) for decimals in range(-3, 7))
    return next((r for r in options if np.mean((r == values) & (r != 0)) > 1 / 3), values)
