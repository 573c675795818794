import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.datasets import (
    load_breast_cancer,
    load_digits,
    load_iris,
    load_wine,
    make_classification,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import scale

from lspc_helpers import (
    LogisticRegression,
    fmt,
    load_pokemon,
    log_loss,
    sklearn_logistic,
    two_blobs,
)

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

X_TEST, Y_TEST = two_blobs(400, seed=44)
SEPARABLE = [[0], [1], [2], [3]], [0, 0, 1, 1]
DATA = {
    "blobs": two_blobs(),
    "iris": load_iris(return_X_y=True),
    "wine": (scale(load_wine().data), load_wine().target),
    "cancer": (scale(load_breast_cancer().data), load_breast_cancer().target),
    "random": make_classification(300, 8, n_informative=5, n_classes=4, random_state=0),
    # These two have too many weights for an exact Newton step.
    "many classes": make_classification(300, 25, n_informative=9, n_classes=12, random_state=0),
    "wide": make_classification(80, 300, random_state=0),
}


def test_two_blobs():
    model = LogisticRegression(lam=0).fit(*two_blobs())
    proba = model.predict_proba(X_TEST)
    p_true = np.where(Y_TEST == 1, proba[:, 1], proba[:, 0])
    assert model.n_iter_ == 11
    assert [fmt(v) for v in (model.b_, *model.w_)] == ["-0.3783", "3.2909", "3.4055"]
    assert fmt(log_loss(Y_TEST, proba)) == "0.1188"
    assert (model.predict(X_TEST) == Y_TEST).sum() == 761
    # The smallest probability of each class falls on a row of the other, and costs nothing.
    assert [f"{p:.2e}" for p in proba.min(axis=0)] == ["1.61e-10", "3.25e-09"]
    assert Y_TEST[proba.argmin(axis=0)].tolist() == [1, -1]
    assert fmt(-np.log(p_true.min()), 2) == "4.86"


def test_the_true_posterior_of_the_blobs_does_no_better():
    p = expit(2 * 1.1 / 0.95**2 * X_TEST.sum(axis=1))
    assert fmt(log_loss(Y_TEST, np.column_stack([1 - p, p]))) == "0.1199"
    assert ((p > 0.5) == (Y_TEST == 1)).sum() == 760


@pytest.mark.parametrize("lam", [0, 1])
def test_pokemon_right_of_seventy(lam):
    table = load_pokemon()
    X, y, train = table.loc[:, "hp":"speed"], table.type1, table.number < 400
    model = LogisticRegression(lam).fit(X[train], y[train])
    assert (model.predict(X[~train]) == y[~train]).sum() == 55


@pytest.mark.parametrize("lam", [0.01, 1, 100])
@pytest.mark.parametrize("name", DATA)
def test_agrees_with_scikit_learn(name, lam):
    X, y = DATA[name]
    ours = LogisticRegression(lam).fit(X, y)
    theirs = sklearn_logistic(lam, solver="newton-cg", tol=1e-10).fit(X, y)
    assert_allclose(ours.w_, theirs.coef_.T.squeeze(), atol=1e-4)
    assert_allclose(ours.b_, theirs.intercept_.squeeze(), atol=1e-4)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_the_gradient_vanishes_on_features_that_are_not_standardized(load):
    X, y = load(return_X_y=True)
    model = LogisticRegression(lam=0.5).fit(X, y)
    errors = model.predict_proba(X) - (y[:, None] == model.classes_)
    errors = errors[:, 1] if model.w_.ndim == 1 else errors
    assert_allclose(X.T @ errors + 0.5 * model.w_, 0, atol=1e-6)
    assert_allclose(errors.sum(axis=0), 0, atol=1e-8)


@pytest.mark.parametrize("recode", [np.diag([1e-8, 1e8]), [[1, 0, 1, 0], [0, 1, 1, 0]]])
def test_with_no_penalty_units_and_redundant_features_change_nothing(recode):
    X, y = two_blobs()
    expected = LogisticRegression(lam=0).fit(X, y).predict_proba(X)
    model = LogisticRegression(lam=0).fit(X @ recode, y)
    assert_allclose(model.predict_proba(X @ recode), expected, atol=1e-8)


@pytest.mark.parametrize("value", [0.1, 1 / 3, 1e9 + 0.1])
def test_with_no_penalty_a_constant_feature_gets_no_weight(value):
    X, y = two_blobs()
    expected = LogisticRegression(lam=0).fit(X, y)
    model = LogisticRegression(lam=0).fit(np.column_stack([X, np.full(len(X), value)]), y)
    assert_allclose([*model.w_, model.b_], [*expected.w_, 0, expected.b_], atol=1e-8)


@pytest.mark.parametrize("X, y", [SEPARABLE, DATA["wine"], DATA["iris"]])
def test_separable_data_with_no_penalty_warns_and_stays_finite(X, y):
    with pytest.warns(ConvergenceWarning, match="separable: use lam > 0"):
        model = LogisticRegression(lam=0).fit(X, y)
    assert np.isfinite(model.predict_proba(X)).all()
    assert model.score(X, y) > 0.98


@pytest.mark.parametrize("seed", range(10))
def test_one_separable_class_warns_in_any_order_of_the_rows(seed):
    X, y = DATA["iris"]
    order = np.random.default_rng(seed).permutation(len(y))
    with pytest.warns(ConvergenceWarning, match="separable"):
        LogisticRegression(lam=0).fit(X[order], y[order])


def test_a_penalty_holds_the_weights_back_on_separable_data():
    models = [LogisticRegression(lam).fit(*SEPARABLE) for lam in (1e-8, 1e-4, 1, 100)]
    assert (np.diff([model.w_[0] for model in models]) < 0).all()
    for model in models:
        assert_array_equal(model.predict(SEPARABLE[0]), SEPARABLE[1])


def test_stopping_short_warns():
    with pytest.warns(ConvergenceWarning, match="after 2 steps. Raise max_iter"):
        LogisticRegression(max_iter=2).fit(*two_blobs())


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        LogisticRegression().fit([[0], [1]], ["A", "A"])


@pytest.mark.parametrize("lam", [0.01, 1])
@pytest.mark.parametrize("name", ["many classes", "wide"])
def test_with_many_weights_the_gradient_vanishes_whatever_the_units(name, lam):
    X, y = DATA[name]
    X = np.column_stack([X * np.logspace(-2, 2, X.shape[1]), np.full(len(X), 0.1)])
    model = LogisticRegression(lam).fit(X, y)
    errors = model.predict_proba(X) - (y[:, None] == model.classes_)
    errors = errors[:, 1] if model.w_.ndim == 1 else errors
    assert_allclose(X.T @ errors + lam * model.w_, 0, atol=1e-6)
    assert_allclose(errors.sum(axis=0), 0, atol=1e-8)


def test_with_many_weights_and_no_penalty_redundant_features_change_nothing():
    X, y = make_classification(600, 10, n_informative=5, n_classes=5, flip_y=0.3, random_state=0)
    wide = X @ np.random.default_rng(0).normal(size=(10, 60))
    expected = LogisticRegression(lam=0).fit(X, y).predict_proba(X)
    assert_allclose(LogisticRegression(lam=0).fit(wide, y).predict_proba(wide), expected, atol=1e-8)


@pytest.mark.parametrize(
    "X, y", [DATA["wide"], (scale(load_digits().data)[:300], load_digits().target[:300])]
)
def test_with_many_weights_separable_data_still_warns(X, y):
    with pytest.warns(ConvergenceWarning, match="separable"):
        assert LogisticRegression(lam=0).fit(X, y).score(X, y) == 1
