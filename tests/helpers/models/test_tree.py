import pickle
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_classification
from sklearn.tree import DecisionTreeClassifier

from lspc_helpers import DecisionTree

LENGTHS = [[1], [2], [3], [4], [5], [6]], list("AABBBA")


def child_impurities(tree):
    return [tree.nodes_[child].impurity for child in tree.nodes_[0].children]


def test_six_lengths_by_hand():
    tree = DecisionTree().fit(*LENGTHS)
    root, right, leaf = tree.path([4.2])
    assert tree.nodes_[root].impurity == 0.5
    assert child_impurities(tree) == [0, 3 / 8]
    assert [node.threshold for node in tree.nodes_ if node.children] == [2.5, 5.5]
    assert (tree.n_leaves_, tree.depth_) == (3, 2)
    assert (tree.nodes_[root].children[1], tree.nodes_[right].children[0]) == (right, leaf)
    assert tree.predict([[4.2]]).tolist() == ["B"]


def test_the_middle_split_by_hand():
    tree = DecisionTree(min_samples_leaf=3).fit(*LENGTHS)
    assert tree.nodes_[0].threshold == 3.5
    assert_allclose(child_impurities(tree), [4 / 9, 4 / 9])
    assert_allclose(tree.predict_proba([[1]]), [[2 / 3, 1 / 3]])


def test_entropy_is_in_bits():
    tree = DecisionTree(criterion="entropy").fit(*LENGTHS)
    assert tree.nodes_[0].impurity == pytest.approx(1)
    assert child_impurities(tree) == pytest.approx([0, 2 - 0.75 * np.log2(3)])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_equal_splits_go_to_the_first_feature_then_the_lowest_threshold(criterion):
    X = [[11, 1], [12, 2], [13, 3], [14, 4]]
    root = DecisionTree(criterion=criterion).fit(X, list("ABBA")).nodes_[0]
    assert (root.feature, root.threshold) == (0, 11.5)


def test_a_tied_leaf_predicts_the_first_class():
    tree = DecisionTree().fit([[0], [0]], ["B", "A"])
    assert tree.n_leaves_ == 1
    assert tree.predict([[0]]).tolist() == ["A"]


def test_a_point_on_the_threshold_goes_left():
    tree = DecisionTree().fit(*LENGTHS)
    assert tree.predict([[2.5], [5.5]]).tolist() == ["A", "B"]
    assert tree.path([2.5]) == tree.path([1])


def test_takes_a_split_that_gains_nothing_to_reach_one_that_does():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert DecisionTree().fit(X, y).predict(X).tolist() == y


def test_splits_adjacent_floats():
    X = 1 + np.finfo(float).eps * np.arange(4)[:, None]
    assert DecisionTree().fit(X, [0, 1, 0, 1]).predict(X).tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("leaf", [1, 7])
@pytest.mark.parametrize(
    "X, y",
    [
        load_iris(return_X_y=True),
        load_wine(return_X_y=True),
        load_breast_cancer(return_X_y=True),
        make_classification(200, 6, n_informative=4, n_classes=3, flip_y=0.1, random_state=0),
    ],
    ids=["iris", "wine", "cancer", "random"],
)
def test_every_split_is_as_good_as_scikit_learns(X, y, criterion, leaf):
    # Whole trees differ after a tie, so compare node by node, on scikit-learn's 32-bit values.
    X = X.astype(np.float32)
    tree = DecisionTree(None, leaf, criterion).fit(X, y)
    paths = [tree.path(x) for x in X]
    stump = DecisionTreeClassifier(criterion=criterion, max_depth=1, min_samples_leaf=leaf)
    for number, node in enumerate(tree.nodes_):
        rows = [number in path for path in paths]
        theirs = stump.fit(X[rows], y[rows]).tree_
        children = [tree.nodes_[child] for child in node.children]
        assert node.counts.sum() == sum(rows) >= leaf
        assert node.impurity == pytest.approx(theirs.impurity[0], abs=1e-12)
        assert len(children) == theirs.node_count - 1
        assert sum(child.impurity * child.counts.sum() for child in children) == pytest.approx(
            theirs.impurity[1:] @ theirs.n_node_samples[1:], abs=1e-9
        )


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_shallow_tree_predicts_as_scikit_learn_does(depth):
    X, y = make_classification(2000, 5, flip_y=0.2, random_state=0)
    ours = DecisionTree(depth, min_samples_leaf=30).fit(X[::2], y[::2])
    # scikit-learn breaks ties between splits at random, so ours must be one of its trees.
    theirs = (
        DecisionTreeClassifier(max_depth=depth, min_samples_leaf=30, random_state=seed)
        for seed in range(30)
    )
    proba = ours.predict_proba(X[1::2])
    assert ours.depth_ == depth
    assert any(np.allclose(proba, t.fit(X[::2], y[::2]).predict_proba(X[1::2])) for t in theirs)


def test_a_tree_deeper_than_the_recursion_limit():
    n = sys.getrecursionlimit() + 200
    X, y = np.arange(n)[:, None], np.arange(n) % 2
    tree = pickle.loads(pickle.dumps(DecisionTree().fit(X, y)))
    assert tree.depth_ == n - 1
    assert len(tree.path(X[-1])) == n
    assert_array_equal(tree.predict(X), y)


@pytest.mark.parametrize("x", [[1, 2], [np.nan]])
def test_path_names_a_bad_point(x):
    with pytest.raises(ValueError, match="x must be 1 finite"):
        DecisionTree().fit(*LENGTHS).path(x)
