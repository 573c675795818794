import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from lspc_helpers import SVM, two_blobs, two_moons

pytestmark = pytest.mark.filterwarnings("error")

CORNERS, LABELS = [[1, 1], [1, 3], [3, 1], [3, 3]], list("AABB")
DATA = {
    "blobs": two_blobs(),
    "moons": two_moons(),
    "wine": (scale(load_wine().data), load_wine().target == 1),
    "cancer": (scale(load_breast_cancer().data), load_breast_cancer().target),
    "random": make_classification(150, 6, weights=[0.8], flip_y=0.1, random_state=0),
    "wide": make_classification(31, 80, random_state=0),
}


def objective(model, X, y, squared_norm):
    signs = np.where(y == model.classes_[1], 1, -1)
    return squared_norm / 2 + model.C * np.maximum(0, 1 - signs * model.decision_function(X)).sum()


@pytest.mark.parametrize("C", [1, 1000])
def test_four_corners_by_hand(C):
    model = SVM(C).fit(CORNERS, LABELS)
    assert_allclose([*model.w_, model.b_], [1, 0, -2], atol=1e-5)
    assert_allclose(model.decision_function(CORNERS), [-1, -1, 1, 1], atol=1e-5)


def test_points_beyond_the_margin_change_nothing():
    model = SVM().fit([*CORNERS, [0, 2], [4, 2]], [*LABELS, "A", "B"])
    assert_allclose([*model.w_, model.b_], [1, 0, -2], atol=1e-5)
    assert set(model.support_) <= {0, 1, 2, 3}


def test_a_stray_point_is_given_up_and_carries_the_full_weight():
    model = SVM(C=10).fit([*CORNERS, [3.5, 2]], [*LABELS, "A"])
    assert model.predict([*CORNERS, [3.5, 2]]).tolist() == [*LABELS, "B"]
    assert model.support_[-1] == 4
    assert model.dual_coef_[-1] == pytest.approx(-10, rel=1e-5)


@pytest.mark.parametrize("C", [0.01, 1, 10])
@pytest.mark.parametrize("name", DATA)
def test_linear_agrees_with_scikit_learn(name, C):
    X, y = DATA[name]
    ours, theirs = SVM(C).fit(X, y), SVC(C=C, kernel="linear", tol=1e-7).fit(X, y)
    w = theirs.coef_[0]
    value, reference = objective(ours, X, y, ours.w_ @ ours.w_), objective(theirs, X, y, w @ w)
    # scikit-learn keeps its kernel in 32 bits, so it may be the one that is short.
    assert reference * (1 - 1e-3) <= value <= reference * (1 + ours.tol)
    assert np.linalg.norm(ours.w_ - w) <= 1e-3 * np.linalg.norm(w)
    clear = X[abs(theirs.decision_function(X)) > 0.05]
    assert_array_equal(ours.predict(clear), theirs.predict(clear))


@pytest.mark.parametrize("C", [0.1, 10])
@pytest.mark.parametrize("name", DATA)
def test_gaussian_kernel_agrees_with_scikit_learn(name, C):
    X, y = DATA[name]
    gamma = 1 / X.shape[1]
    ours = SVM(C, "rbf", h=np.sqrt(1 / (2 * gamma))).fit(X, y)
    theirs = SVC(C=C, gamma=gamma, tol=1e-7).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-4)
    values = []
    for model in (ours, theirs):
        a, K = model.dual_coef_.ravel(), rbf_kernel(model.support_vectors_, gamma=gamma)
        values.append(objective(model, X, y, a @ K @ a))
    assert values[0] == pytest.approx(values[1], rel=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("C", [0.01, 1, 1000])
@pytest.mark.parametrize("name", DATA)
def test_meets_the_conditions_of_the_optimum(name, C, kernel):
    X, y = DATA[name]
    model = SVM(C, kernel).fit(X, y)
    signs = np.where(y == model.classes_[1], 1, -1)
    alpha = np.zeros(len(y))
    alpha[model.support_] = model.dual_coef_ * signs[model.support_]
    margin = signs * model.decision_function(X)
    assert_array_equal(model.support_vectors_, X[model.support_])
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert abs(alpha @ signs) <= 1e-4 * alpha.sum()
    assert (margin[alpha > 0] < 1.01).all()
    assert (margin[alpha < 0.99 * C] > 0.99).all()


def test_features_in_very_different_units_reach_the_optimum():
    # Any feasible α gives a lower bound, which needs no second solver.
    X, y = load_breast_cancer(return_X_y=True)
    model = SVM().fit(X, y)
    alpha = abs(model.dual_coef_)
    lower = alpha.sum() - model.w_ @ model.w_ / 2
    assert objective(model, X, y, model.w_ @ model.w_) == pytest.approx(lower, rel=1e-5)


def test_three_classes_through_one_vs_rest():
    X, y = load_iris(return_X_y=True)
    ours, theirs = (
        OneVsRestClassifier(model).fit(X, y) for model in (SVM(), SVC(kernel="linear", tol=1e-7))
    )
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-2)


def test_only_a_linear_fit_has_weights():
    model = SVM().fit(CORNERS, LABELS)
    assert not hasattr(model.set_params(kernel="rbf").fit(CORNERS, LABELS), "w_")


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_solver_that_stops_short_warns(kernel):
    X, y = two_moons()
    with pytest.warns(ConvergenceWarning, match="stopped short .* after 2 steps|max_iter=2"):
        model = SVM(kernel=kernel, max_iter=2).fit(X, y)
    assert np.isfinite(model.decision_function(X)).all()


@pytest.mark.parametrize(
    "y, message",
    [
        ([0, 1, 2], "OneVsRestClassifier"),
        ([0, 0, 0], "only one class"),
        (np.arange(10_001) % 2, "at most 10,000 rows.*Fit it on a sample"),
    ],
)
def test_refuses_data_that_it_cannot_take(y, message):
    with pytest.raises(ValueError, match=message):
        SVM().fit(np.arange(len(y))[:, None], y)
