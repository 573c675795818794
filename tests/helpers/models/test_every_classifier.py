"""What all single-task classifiers promise: scikit-learn's conventions, and sense on odd data."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from lspc_helpers import (
    KNN,
    LSPC,
    LSPCCV,
    SVM,
    DecisionTree,
    GaussianClassifier,
    LogisticRegression,
    two_blobs,
)

GRIDS = {
    KNN: {"k": [1, 7]},
    DecisionTree: {"max_depth": [1, 3]},
    SVM: {"C": [0.01, 10]},
    GaussianClassifier: {"covariance": ["shared", "diagonal"]},
    LogisticRegression: {"lam": [0.1, 100]},
    LSPC: {"h": [0.1, 1]},
    LSPCCV: {"n_centers": [2, 10]},
}
DEFAULTS = [kind() for kind in GRIDS]
MODELS = [
    *DEFAULTS,
    SVM(kernel="rbf"),
    GaussianClassifier("separate"),
    GaussianClassifier("diagonal"),
    LSPC(intercept=True, floor=0),
    LSPCCV(calibration="matrix"),
]
WITH_PROBABILITIES = [model for model in MODELS if hasattr(model, "predict_proba")]
X, Y = two_blobs(30)
X_TEST, Y_TEST = two_blobs(100, seed=44)


@pytest.fixture(params=MODELS, ids=repr)
def model(request):
    return clone(request.param)


def outputs(model, rows):
    method = model.predict_proba if hasattr(model, "predict_proba") else model.decision_function
    return method(rows)


@parametrize_with_checks([*DEFAULTS, LSPCCV(calibration="matrix")])
def test_scikit_learns_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Without it one check skips itself.
    check(estimator)


@pytest.mark.parametrize("kind", GRIDS)
def test_a_grid_search_over_a_pipeline(kind):
    [(name, values)] = GRIDS[kind].items()
    pipeline = Pipeline([("scale", StandardScaler()), ("model", kind())])
    search = GridSearchCV(pipeline, {f"model__{name}": values}, cv=3, error_score="raise").fit(X, Y)
    by_hand = [
        cross_val_score(pipeline.set_params(model=kind(**{name: value})), X, Y, cv=3).mean()
        for value in values
    ]
    assert_allclose(search.cv_results_["mean_test_score"], by_hand)
    assert search.score(X_TEST, Y_TEST) > 0.8


def test_survives_pickling(model):
    copy = pickle.loads(pickle.dumps(model.fit(X, Y)))
    assert_allclose(outputs(copy, X_TEST), outputs(model, X_TEST), atol=1e-10)


def test_takes_data_frames_and_checks_their_columns(model):
    expected = model.fit(X, Y).predict(X)
    table = pd.DataFrame(X, columns=["a", "b"])
    assert_array_equal(model.fit(table, pd.Series(Y)).predict(table), expected)
    with pytest.raises(ValueError, match="feature names"):
        model.predict(table[["b", "a"]])


@pytest.mark.parametrize("names", [["zèbre", "$a<"], [True, False], [7, 3]])
def test_renaming_the_classes_only_renames_the_result(model, names):
    # Points near the data: far away the classes tie, and the first in sorted order wins.
    expected = np.where(model.fit(X, Y).predict(X + 0.1) == -1, *names)
    assert_array_equal(model.fit(X, np.where(Y == -1, *names)).predict(X + 0.1), expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("model", WITH_PROBABILITIES, ids=repr, indirect=True)
def test_probabilities_are_a_distribution_near_and_far(model, seed):
    rng = np.random.default_rng(seed)
    n, d, n_classes = rng.integers([12, 1, 2], [50, 20, 6])
    rows = rng.normal(size=(n, d)) * 10.0 ** rng.integers(-3, 4, d)
    model.fit(rows, np.arange(n) % n_classes)
    points = np.vstack([rows, *(rng.normal(size=(5, d)) * far for far in (1, 1e3, 1e9, 1e100))])
    proba = model.predict_proba(points)
    assert proba.shape == (len(points), n_classes)
    assert (proba >= 0).all()
    assert_allclose(proba.sum(axis=1), 1)
    assert_array_equal(model.predict(points), proba.argmax(axis=1))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "change",
    [lambda rows: rows + 1e8, lambda rows: np.column_stack([rows, np.full(len(rows), 0.1)])],
    ids=["far from the origin", "a constant feature"],
)
def test_changes_that_carry_no_information_change_nothing(model, change):
    expected = outputs(model.fit(X, Y), X_TEST)
    assert_allclose(outputs(model.fit(change(X), Y), change(X_TEST)), expected, atol=1e-4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rows, y",
    [
        (np.column_stack([X, X.sum(axis=1)]), Y),
        (X * [1e-6, 1e6], Y),
        (X + 10 * Y[:, None], Y),
        (np.tile(X, (3, 1)), np.tile(Y, 3)),
        (np.vstack([X, X[:2]]), np.append(Y, -Y[:2])),
        (X[:31], Y[:31]),
        (np.tile(X[20:40], 25) + np.random.default_rng(0).normal(0, 0.1, (20, 50)), Y[20:40]),
    ],
    ids=[
        "a sum of features",
        "very different units",
        "separable",
        "duplicate rows",
        "equal rows with different labels",
        "a class with one row",
        "more features than rows",
    ],
)
def test_degenerate_data_gives_finite_sensible_results(model, rows, y):
    model.fit(rows, y)
    assert np.isfinite(outputs(model, rows)).all()
    assert model.score(rows, y) > 0.8


@pytest.mark.filterwarnings("error")
def test_when_all_rows_are_equal_the_majority_wins(model):
    model.fit(np.ones((8, 2)), list("BBABBABB"))
    assert np.isfinite(outputs(model, [[1, 1], [5, 5]])).all()
    assert model.predict([[1, 1]]).tolist() == ["B"]


@pytest.mark.parametrize(
    "rows, y, message",
    [
        (np.vstack([X[1:], [np.nan, 0]]), Y, "NaN"),
        (np.vstack([X[1:], [np.inf, 0]]), Y, "infinity"),
        (X, [np.nan, *Y[1:]], "NaN"),
        (X, [None, *Y[1:]], "None"),
        (X, [np.nan, *Y[1:].astype(str)], "NaN"),
        (X, pd.Series([None, *Y[1:].astype(str)], dtype="string"), "y contains"),
        (X, Y[1:], "inconsistent numbers of samples"),
        (X, X[:, 0], "continuous"),
        (X[:, 0], Y, "2D"),
        (X[:0], Y[:0], "0 sample"),
    ],
)
def test_bad_training_data_is_named(model, rows, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(rows, y)


@pytest.mark.parametrize("rows, message", [([[np.nan, 0]], "NaN"), ([[0, 0, 0]], "3 features")])
def test_a_bad_query_is_named(model, rows, message):
    model.fit(X, Y)
    with pytest.raises(ValueError, match=message):
        model.predict(rows)


@pytest.mark.parametrize(
    "kind, name, values",
    [
        (KNN, "k", [0, 2.5, "3"]),
        (DecisionTree, "max_depth", [0, 1.5]),
        (DecisionTree, "min_samples_leaf", [0, None]),
        (DecisionTree, "criterion", ["mse"]),
        (SVM, "C", [0, -1, np.inf, np.nan]),
        (SVM, "h", [0, -1]),
        (SVM, "tol", [0]),
        (SVM, "max_iter", [0]),
        (SVM, "kernel", ["poly"]),
        (GaussianClassifier, "covariance", ["full"]),
        (LogisticRegression, "lam", [-1, np.nan]),
        (LogisticRegression, "max_iter", [0]),
        (LSPC, "h", [0, -1, np.nan, None]),
        (LSPC, "lam", [-1e-9, np.inf]),
        (LSPC, "floor", [-1]),
        (LSPC, "n_centers", [0, 2.5]),
        (LSPC, "kmeans_steps", [-1, 1.5, None]),
        (LSPCCV, "n_centers", [0]),
        (LSPCCV, "calibration", ["platt", None]),
    ],
)
def test_a_bad_setting_is_named(kind, name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} must be"):
            kind(**{name: value}).fit(X, Y)
