"""Chapter 1's general claims, on fresh draws of its data."""

import numpy as np
from redraw import holds
from sklearn.linear_model import LinearRegression

from lspc_helpers import LogisticRegression


def bands(seed):
    """Return the opening picture's points, with +1 for A and -1 for B."""
    rng = np.random.default_rng(seed)
    y, x2 = np.repeat([1, -1], 15), rng.uniform(-3, 4, 30)
    return np.column_stack([(x2 + 1) / 2 + y * rng.uniform(0.4, 2.5, 30), x2]), y


def with_cluster(seed, push):
    X, y = bands(seed)
    cluster = np.random.default_rng(seed).normal([2.5 + push, -1], 0.4, (10, 2))
    return np.vstack([X, cluster]), np.append(y, [1] * 10)


def test_a_positive_score_means_the_class_that_sorts_second():
    def claim(seed):
        X, y = bands(seed)
        model = LogisticRegression(lam=1).fit(X, np.where(y > 0, "A", "B"))
        return model.decision_function([[2, 1]])[0] < 0 and model.predict([[2, 1]])[0] == "A"

    holds(claim)


def test_a_tiny_move_of_the_line_usually_leaves_the_count_of_mistakes():
    def claim(seed):
        X, y = bands(seed)
        before, after = (np.sum(y * (X @ [0.5, -1] + b) < 0) for b in (1, 1.001))
        return before == after

    holds(claim)


def test_a_far_cluster_of_as_drags_the_line_through_the_other_as():
    def wrong_as(X, y):
        return np.sum(LinearRegression().fit(X, y).predict(X[y > 0]) < 0)

    holds(lambda seed: wrong_as(*with_cluster(seed, 12)) > wrong_as(*with_cluster(seed, 0)))


def test_the_line_moves_to_bring_the_far_clusters_score_down():
    def claim(seed):
        X, y = with_cluster(seed, 12)
        old, new = (LinearRegression().fit(X[:n], y[:n]).predict(X[30:]).mean() for n in (30, 40))
        return old > new > 0

    holds(claim)


def test_scaling_the_weights_and_the_bias_changes_no_decision():
    def claim(seed):
        X, y = bands(seed)
        line = LinearRegression().fit(X, y)
        scaled = X @ (100 * line.coef_) + 100 * line.intercept_
        return np.array_equal(scaled >= 0, line.predict(X) >= 0)

    holds(claim)


def test_numbering_three_classes_in_another_order_ruins_the_fit():
    def share(seed, codes):
        place = np.repeat([0, 1, 2], 50)
        x = np.random.default_rng(seed).normal(3 * place - 3, 0.5)[:, None]
        coded = np.array(codes)[place]
        return np.mean(LinearRegression().fit(x, coded).predict(x).round().clip(1, 3) == coded)

    holds(lambda seed: share(seed, [1, 2, 3]) > 0.95 and share(seed, [1, 3, 2]) < 0.5)
