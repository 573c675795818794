from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_wine, make_classification
from sklearn.neighbors import KNeighborsClassifier

from lspc_helpers import KNN

FIVE = [[3.2, 3], [2, 3], [3, 2], [1, 1], [5, 5]], list("BAAAB")


@pytest.mark.parametrize("k", [1, 3])
def test_three_points_by_hand(k):
    model = KNN(k).fit([[1, 1], [2, 1], [4, 4]], list("AAB"))
    assert model.neighbors([[2, 2]]).tolist() == [[1, 0, 2][:k]]
    assert model.predict([[2, 2]]).tolist() == ["A"]


@pytest.mark.parametrize(
    "k, label, shares", [(1, "B", [0, 1]), (2, "B", [0.5, 0.5]), (3, "A", [2 / 3, 1 / 3])]
)
def test_five_points_by_hand(k, label, shares):
    model = KNN(k).fit(*FIVE)
    assert model.predict([[3, 3]]).tolist() == [label]
    assert_allclose(model.predict_proba([[3, 3]]), [shares])


def test_scikit_learn_breaks_the_tied_vote_the_other_way():
    assert KNeighborsClassifier(2).fit(*FIVE).predict([[3, 3]]).tolist() == ["A"]


def test_rows_at_the_kth_distance_share_the_votes_that_are_left():
    model = KNN(3).fit([[1], [2], [-2], [2], [3]], list("AABBA"))
    assert_allclose(model.predict_proba([[0]]), [[(1 + 2 / 3) / 3, (2 / 3 + 2 / 3) / 3]])


def test_distances_that_differ_only_by_rounding_are_equal():
    assert_allclose(KNN(1).fit([[0.1], [0.3]], list("AB")).predict_proba([[0.2]]), [[0.5, 0.5]])


def test_a_table_sorted_by_class_gets_each_repeated_rows_commoner_class():
    X = np.repeat([[0], [1], [0], [1]], [30, 10, 10, 30], axis=0)
    assert KNN().fit(X, np.repeat(["A", "B"], 40)).predict([[0], [1]]).tolist() == ["A", "B"]


def test_the_nearest_row_settles_a_tie_only_if_its_class_is_in_it():
    model = KNN(5).fit([[1], [2], [3], [4], [5]], list("ACBBC"))
    assert model.predict([[0]]).tolist() == ["C"]


@pytest.mark.parametrize("k", [1, 2, 4, 7, 40])
def test_follows_the_tie_rules_on_a_grid_full_of_ties(k):
    rng = np.random.default_rng(k)
    X, y, points = rng.integers(4, size=(40, 2)), rng.integers(3, size=40), list(np.ndindex(4, 4))
    model, order = KNN(k).fit(X, y), rng.permutation(40)
    shares = model.predict_proba(points)
    assert_array_equal(KNN(k).fit(X[order], y[order]).predict_proba(points), shares)
    for point, found, label in zip(points, shares, model.predict(points)):
        d = ((X - point) ** 2).sum(axis=1)
        kth = sorted(d)[k - 1]
        each = Fraction(k - int(sum(d < kth)), int(sum(d == kth)))
        votes = [int(sum(d[y == c] < kth)) + each * int(sum(d[y == c] == kth)) for c in range(3)]
        assert_allclose(found, [float(vote / k) for vote in votes])
        assert label == min(range(3), key=lambda c: (-votes[c], d[y == c].min()))
        assert_array_equal(model.neighbors([point])[0], np.argsort(d, kind="stable")[:k])


@pytest.mark.parametrize("k", [1, 4, 15])
@pytest.mark.parametrize(
    "X, y",
    [
        load_wine(return_X_y=True),
        load_breast_cancer(return_X_y=True),
        # Large enough for the distances to be taken in several batches.
        make_classification(3000, 8, n_informative=5, n_classes=4, random_state=0),
    ],
    ids=["wine", "cancer", "random"],
)
def test_agrees_with_scikit_learn(X, y, k):
    ours, theirs = (model.fit(X[::2], y[::2]) for model in (KNN(k), KNeighborsClassifier(k)))
    shares = theirs.predict_proba(X[1::2])
    assert_allclose(ours.predict_proba(X[1::2]), shares)
    untied = X[1::2][(shares == shares.max(axis=1, keepdims=True)).sum(axis=1) == 1]
    assert_array_equal(ours.predict(untied), theirs.predict(untied))


def test_keeps_its_own_copy_of_the_rows():
    X = np.array([[0.0], [1.0]])
    model = KNN(1).fit(X, ["A", "B"])
    X[0] = 5
    assert model.predict([[0]]).tolist() == ["A"]


def test_k_above_the_number_of_rows():
    with pytest.raises(ValueError, match="Choose k <= 5"):
        KNN(6).fit(*FIVE)
