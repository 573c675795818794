"""The general claims of the interlude on bias and variance, on fresh draws.

A draw has five training sets where the interlude has twenty, so the parts are corrected for that.
"""

from functools import cache

import numpy as np
import pytest
from redraw import DRAWS, holds, holds_on_average
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from lspc_helpers import KNN, SVM, DecisionTree, gaussian_kernel, two_moons

X_VALID, Y_VALID = two_moons(500, seed=99, noise=0.3)
ANGLES = np.pi * (np.arange(40) + 0.5) / 40
ARC = np.column_stack([np.cos(ANGLES) - 0.5, np.sin(ANGLES) - 0.25])
PLUS, MINUS = (gaussian_kernel(X_VALID, arc, 0.3).sum(axis=1) for arc in (-ARC, ARC))
BEST = np.mean(np.sign(PLUS - MINUS) != Y_VALID)
SOME = slice(None, None, 5)  # The validation points over which the parts are averaged.
P_TRUE = (PLUS / (PLUS + MINUS))[SOME]
DIGITS = load_digits(return_X_y=True)
STUMP, FULL_TREE = DecisionTree(1), DecisionTree()
WIDE, NARROW = SVM(kernel="rbf", h=4), SVM(kernel="rbf", h=0.1)
KNNS = {k: KNN(k) for k in (1, 9, 75)}


def training_sets(seed, rows=100):
    return [two_moons(rows // 2, 5 * seed + i, 0.3) for i in range(5)]


def split(answers):
    """Return the variance and the squared bias."""
    variance = np.var(answers, axis=0, ddof=1).mean()
    return variance, np.mean((np.mean(answers, axis=0) - P_TRUE) ** 2) - variance / len(answers)


def probability(model):
    if isinstance(model, SVM):
        return 1.0 * (model.predict(X_VALID[SOME]) > 0)
    return model.predict_proba(X_VALID[SOME])[:, 1]


@cache
def parts(seed, model, rows=100):
    return split([probability(model.fit(X, y)) for X, y in training_sets(seed, rows)])


def bag(X, y, n_trees, seed, depth=None):
    """Bag scikit-learn's trees, which grow several times faster than the book's."""
    samples, X = (
        np.random.default_rng(seed).integers(len(X), size=(n_trees, len(X))),
        X.astype(np.float32),
    )
    trees = [DecisionTreeClassifier(max_depth=depth, random_state=0) for _ in samples]
    return [
        tree.fit(X[rows], y[rows], check_input=False)
        for tree, rows in zip(trees, samples, strict=True)
    ]


@cache
def bagged_parts(seed, depth):
    bags = [bag(X, y, 11, [seed, i], depth) for i, (X, y) in enumerate(training_sets(seed))]
    return split([np.mean([probability(tree) for tree in trees], axis=0) for trees in bags])


@cache
def errors(seed, depth, rows):
    """Return the mean training and validation errors."""
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
    wrong = [
        [np.mean(tree.fit(X, y).predict(X) != y), np.mean(tree.predict(X_VALID) != Y_VALID)]
        for X, y in training_sets(seed, rows)
    ]
    return np.mean(wrong, axis=0)


def gain_from_rows(seed, depth):
    return errors(seed, depth, 80)[1] - errors(seed, depth, 640)[1]


@cache
def crowd(seed):
    """Return the validation errors of the first 1, 3, 5... of 51 bagged trees."""
    votes = [tree.predict(X_VALID) for tree in bag(*two_moons(50, seed, 0.3), 51, seed)]
    return np.mean(np.sign(np.cumsum(votes, axis=0)[::2]) != Y_VALID, axis=1)


@cache
def digit_errors(seed):
    """Return the errors of one tree, of bagging and of a forest."""
    X, digit = DIGITS
    y, (train, test) = digit % 2, np.split(np.random.default_rng(seed).permutation(len(X)), [150])
    forests = [RandomForestClassifier(25, max_features=m, random_state=seed) for m in (64, 8)]
    return [1 - m.fit(X[train], y[train]).score(X[test], y[test]) for m in [FULL_TREE, *forests]]


def test_the_error_of_one_neighbor_is_variance_and_hardly_bias():
    holds(lambda seed: parts(seed, KNNS[1])[1] < 0.2 * parts(seed, KNNS[1])[0])


def test_the_error_of_many_neighbors_is_bias_and_hardly_variance():
    holds(lambda seed: parts(seed, KNNS[75])[0] < 0.02 * parts(seed, KNNS[75])[1])


def test_nine_neighbors_beat_both_ends_and_leave_mostly_noise():
    def claim(seed):
        one, nine, many = (sum(parts(seed, model)) for model in KNNS.values())
        return nine < min(one, many, np.mean(P_TRUE * (1 - P_TRUE)))

    holds(claim)


@pytest.mark.slow
@pytest.mark.parametrize(("rigid", "flexible"), [(STUMP, FULL_TREE), (WIDE, NARROW)])
def test_flexibility_trades_bias_for_variance(rigid, flexible):
    holds(lambda s: np.all(np.sign(np.subtract(parts(s, flexible), parts(s, rigid))) == [1, -1]))


@pytest.mark.slow
def test_a_tree_of_depth_one_has_more_of_both_than_nine_neighbors():
    holds(lambda seed: np.all(np.greater(parts(seed, STUMP), parts(seed, KNNS[9]))))


@pytest.mark.slow
def test_more_rows_help_a_tree_of_depth_five_more_than_one_of_depth_one():
    holds(lambda seed: gain_from_rows(seed, 5) > gain_from_rows(seed, 1))


@pytest.mark.slow
def test_more_rows_leave_a_tree_of_depth_one_far_above_the_best_error():
    holds(lambda seed: errors(seed, 1, 640)[1] > BEST + 0.08 and gain_from_rows(seed, 1) < 0.03)


@pytest.mark.slow
def test_more_rows_narrow_the_gap_at_depth_five():
    holds(lambda seed: np.ptp(errors(seed, 5, 640)) < np.ptp(errors(seed, 5, 80)))


@pytest.mark.slow
def test_a_very_deep_tree_still_needs_a_limit():
    holds(lambda seed: errors(seed, 16, 640)[1] > errors(seed, 5, 640)[1])


@pytest.mark.slow
def test_more_rows_lower_the_bias_of_knn():
    holds(lambda seed: parts(seed, KNNS[75], 640)[1] < parts(seed, KNNS[75])[1] / 2)


@pytest.mark.slow
def test_a_crowd_beats_its_first_tree_but_not_the_best_boundary():
    holds(lambda seed: BEST < crowd(seed)[-1] < crowd(seed)[0])


@pytest.mark.slow
def test_a_crowd_varies_less_between_draws_than_its_first_tree():
    first, *_, last = np.std([crowd(seed) for seed in DRAWS], axis=0)
    assert last < first / 2


@pytest.mark.slow
def test_more_trees_steady_the_vote():
    holds(lambda seed: np.ptp(crowd(seed)[13:]) < np.ptp(crowd(seed)[:13]))


@pytest.mark.slow
def test_bagging_cuts_the_variance_of_full_trees_but_not_to_nothing():
    holds(lambda seed: 0.2 < bagged_parts(seed, None)[0] / parts(seed, FULL_TREE)[0] < 0.7)


@pytest.mark.slow
def test_bagged_trees_of_depth_one_keep_their_bias():
    holds(lambda seed: bagged_parts(seed, 1)[1] > 0.75 * parts(seed, STUMP)[1])


@pytest.mark.slow
def test_bagging_beats_one_tree_on_the_digits():
    holds(lambda seed: digit_errors(seed)[1] < digit_errors(seed)[0])
    tree, bagged, _ = np.mean([digit_errors(seed) for seed in DRAWS], axis=0)
    assert 0.25 < 1 - bagged / tree < 0.42  # "About a third."


@pytest.mark.slow
def test_random_features_help_a_little_more_on_average():
    holds_on_average(lambda seed: digit_errors(seed)[1] - digit_errors(seed)[2])


@pytest.mark.slow
def test_the_winner_of_a_search_is_flattered_on_average():
    def luck(seed):
        X, y = two_moons(50, seed, 0.3)[0], np.random.default_rng(seed).choice([-1, 1], 100)
        folds = list(StratifiedKFold(5).split(X, y))
        scores = [
            np.mean([KNN(k).fit(X[a], y[a]).predict(X[b]) == y[b] for a, b in folds])
            for k in (1, 3, 5, 9, 15, 25)
        ]
        return max(scores) - 0.5

    holds_on_average(luck)


@pytest.mark.slow
def test_the_curves_nearly_meet_at_depth_one_and_stay_apart_at_depth_sixteen():
    holds(lambda s: np.ptp(errors(s, 1, 640)) < 0.03 and np.ptp(errors(s, 16, 640)) > 0.08)


@pytest.mark.slow
def test_a_crowd_stays_about_three_points_above_the_best_boundary():
    assert 0.015 < np.mean([crowd(seed)[-1] for seed in DRAWS]) - BEST < 0.045


@pytest.mark.slow
@pytest.mark.parametrize(("depth", "tree"), [(None, FULL_TREE), (1, STUMP)])
def test_bagging_leaves_the_bias_about_where_it_was(depth, tree):
    holds(lambda seed: abs(bagged_parts(seed, depth)[1] - parts(seed, tree)[1]) < 0.02)
