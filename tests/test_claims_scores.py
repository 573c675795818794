"""General claims of chapters 1 to 4 and the first interlude, at seeds that they don't use."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lspc_helpers import KNN, SVM, DecisionTree, two_blobs, two_moons

SEEDS = range(100, 110)
X_VALID, Y_VALID = two_moons(250, seed=99, noise=0.3)


def variance_and_bias(model):
    P = np.array([model.fit(*two_moons(50, seed, 0.3)).predict(X_VALID) for seed in SEEDS])
    return P.var(axis=0).mean() / 4, np.mean((P.mean(axis=0) - Y_VALID) ** 2) / 4


@pytest.mark.parametrize(
    ("rigid", "flexible"),
    [(KNN(75), KNN(1)), (SVM(kernel="rbf", h=4), SVM(kernel="rbf", h=0.1))],
)
def test_flexibility_trades_bias_for_variance(rigid, flexible):
    rigid_variance, rigid_bias = variance_and_bias(rigid)
    variance, bias = variance_and_bias(flexible)
    assert variance > 2 * rigid_variance
    assert rigid_bias > 1.5 * bias


def test_more_rows_help_a_rigid_knn_but_not_a_tree_of_depth_one():
    def gain(model):
        few, many = [
            np.mean([model.fit(*two_moons(n, seed, 0.3)).score(X_VALID, Y_VALID) for seed in SEEDS])
            for n in (50, 320)
        ]
        return many - few

    assert gain(KNN(75)) > 0.1
    assert gain(DecisionTree(max_depth=1)) < 0.03


def test_standardizing_faint_noise_hurts_knn():
    for seed in SEEDS:
        X, y = two_moons(150, seed, 0.35)
        X = np.hstack([X, np.random.default_rng(seed).normal(0, 0.01, (300, 10))])
        raw = KNN(9).fit(X[::3], y[::3])
        scaled = make_pipeline(StandardScaler(), KNN(9)).fit(X[::3], y[::3])
        held = np.arange(300) % 3 > 0
        assert raw.score(X[held], y[held]) > scaled.score(X[held], y[held])


def test_a_tree_asks_about_noise_seldom_but_not_never():
    about_noise = []
    for seed in range(100, 140):
        X = np.random.default_rng(seed).uniform(-2, 2, (120, 10))
        tree = DecisionTree().fit(X, (X[:, :2] > -0.8).all(axis=1))
        about_noise += [node.feature >= 2 for node in tree.nodes_ if node.children]
    assert 0 < np.mean(about_noise) < 0.2


def test_only_points_on_or_past_their_edge_push_on_the_street():
    for seed in SEEDS:
        X, y = two_blobs(20, seed)
        model = SVM(C=1).fit(X, y)
        alpha = np.zeros(len(y))
        alpha[model.support_] = abs(model.dual_coef_)
        yg = y * model.decision_function(X)
        assert np.allclose(alpha[yg > 1.01], 0)
        assert np.allclose(alpha[yg < 0.99], 1, atol=1e-3)


def test_bagging_beats_one_tree_and_random_features_beat_bagging():
    X, digit = load_digits(return_X_y=True)
    y, errors = digit % 2, []
    for seed in SEEDS:
        train, test = np.split(np.random.default_rng(seed).permutation(len(y)), [150])
        forests = [RandomForestClassifier(15, max_features=m, random_state=seed) for m in (64, 8)]
        models = [model.fit(X[train], y[train]) for model in [DecisionTree(), *forests]]
        errors.append([1 - model.score(X[test], y[test]) for model in models])
    tree, bagged, forest = np.mean(errors, axis=0)
    assert forest < bagged < 0.8 * tree
