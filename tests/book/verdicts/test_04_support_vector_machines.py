"""Chapter 4's general claims, on fresh draws."""

from functools import cache

import numpy as np
import pytest
from redraw import DRAWS, count, holds, holds_about
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lspc_helpers import KNN, SVM, DecisionTree, two_blobs, two_moons

GRIDS = {
    "KNN": [KNN(k) for k in (1, 5, 15, 45)],
    "Tree": [DecisionTree(depth) for depth in (2, 4, 8)],
    "SVM": [SVM(C, "rbf", h) for C in (1, 10) for h in (0.3, 1, 3)],
}


def margin(model):
    return 1 / np.linalg.norm(model.w_)


def clusters(seed):
    X, y = two_blobs(15, seed)
    return X * 0.6 + 0.6 * y[:, None], y


@cache
def with_stray(seed, C):
    X, y = clusters(seed)
    return SVM(C).fit(np.vstack([X, [1.6, -0.3]]), np.append(y, -1))


@cache
def bent(seed, h, C=1):
    """Return the number of support vectors, and the training and validation accuracies."""
    train, valid = two_moons(50, seed, 0.3), two_moons(500, seed + 100, 0.3)
    model = SVC(C=C, gamma=1 / (2 * h**2)).fit(*train)  # SVM's solution, found faster.
    return len(model.support_), model.score(*train), model.score(*valid)


def make_data(data, n, seed):
    if data == "moons":
        return two_moons(n // 2, seed)
    X = np.random.default_rng(seed).uniform(-2, 2, (n, 10 if data == "box and noise" else 2))
    return X, X.sum(axis=1) > 0 if data == "slant" else (X[:, :2] > -0.8).all(axis=1)


@cache
def tuned(seed, data, method):
    """Return the test accuracy of the best setting. One validation set stands in for the folds."""
    train, valid = make_data(data, 120, seed), make_data(data, 120, seed + 200)
    best = max(
        GRIDS[method], key=lambda model: np.mean(model.fit(*train).predict(valid[0]) == valid[1])
    )
    return best.score(*make_data(data, 2000, seed + 100))


def test_only_points_on_or_past_their_edge_push_on_the_street():
    def claim(seed):
        X, y = two_blobs(20, seed)
        model, alpha = SVM(C=1).fit(X, y), np.zeros(len(y))
        alpha[model.support_] = abs(model.dual_coef_)
        yg = y * model.decision_function(X)
        return np.allclose(alpha[yg > 1.01], 0) and np.allclose(alpha[yg < 0.99], 1, atol=1e-3)

    assert all(map(claim, DRAWS))


def test_only_the_support_vectors_matter():
    def claim(seed):
        X, y = two_blobs(20, seed)
        model = SVM().fit(X, y)
        return np.allclose(SVM().fit(X[model.support_], y[model.support_]).w_, model.w_, atol=1e-2)

    holds(claim)


def test_a_large_c_narrows_the_street():
    holds(lambda seed: margin(with_stray(seed, 1000)) < margin(with_stray(seed, 0.1)))


def test_a_large_c_leaves_fewer_support_vectors():
    holds(lambda seed: len(with_stray(seed, 1000).support_) < len(with_stray(seed, 0.1).support_))


def test_narrow_bumps_make_nearly_every_point_a_support_vector():
    holds(lambda seed: bent(seed, 0.1)[0] >= 90)


def test_narrow_bumps_fit_the_training_set_better_and_new_points_worse():
    holds(lambda s: bent(s, 0.1)[1] > bent(s, 0.5)[1] and bent(s, 0.1)[2] < bent(s, 0.5)[2])


def test_broad_bumps_do_worse():
    holds(lambda seed: bent(seed, 3)[2] < bent(seed, 0.5)[2])


def test_a_large_c_bends_broad_bumps_again():
    holds(lambda seed: bent(seed, 3, 1000)[2] > bent(seed, 3)[2])


def test_a_larger_c_costs_accuracy_on_three_samples_in_four():
    holds_about(3 / 4, lambda seed: bent(seed, 0.5, 100)[2] < bent(seed, 0.5)[2])


@pytest.mark.slow
def test_the_tree_comes_last_on_the_slant():
    holds(lambda seed: min(GRIDS, key=lambda method: tuned(seed, "slant", method)) == "Tree")


@pytest.mark.slow
def test_the_tree_wins_on_the_box():
    holds(lambda seed: max(GRIDS, key=lambda method: tuned(seed, "box", method)) == "Tree")


@pytest.mark.slow
def test_with_noise_the_tree_is_first_and_knn_last():
    def claim(seed):
        knn, tree, svm = (tuned(seed, "box and noise", method) for method in GRIDS)
        return knn < svm < tree

    holds(claim)


@pytest.mark.slow
def test_useless_features_hurt_knn_and_the_svm_and_hardly_the_tree():
    def claim(seed):
        knn, tree, svm = (tuned(seed, "box", m) - tuned(seed, "box and noise", m) for m in GRIDS)
        return abs(tree) < 0.05 < min(knn, svm)

    holds(claim)


@pytest.mark.slow
def test_knn_and_the_svm_change_places_on_the_moons():
    assert 4 < count(lambda seed: tuned(seed, "moons", "KNN") > tuned(seed, "moons", "SVM")) < 36


def test_a_tree_asks_about_noise_seldom_but_not_never():
    trees = [DecisionTree().fit(*make_data("box and noise", 120, seed)) for seed in DRAWS]
    about_noise = [node.feature >= 2 for tree in trees for node in tree.nodes_ if node.children]
    assert 0 < np.mean(about_noise) < 0.2


@pytest.mark.slow
def test_standardizing_mends_a_stretched_feature():
    def claim(seed):
        (X, y), (X_new, y_new) = two_moons(50, seed, 0.3), two_moons(100, seed + 100, 0.3)
        broken, mended = (
            model.fit(X * [1, 1000], y).score(X_new * [1, 1000], y_new)
            for model in (SVM(1, "rbf", 0.5), make_pipeline(StandardScaler(), SVM(1, "rbf", 0.5)))
        )
        return mended > broken + 0.2

    holds(claim)
