import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.cluster import KMeans
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_classification
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import scale

from lspc_helpers import (
    LSPC,
    LSPCCV,
    LogisticRegression,
    MultiTaskLSPC,
    fmt,
    gaussian_kernel,
    log_loss,
    two_blobs,
)

X, Y = two_blobs()
X_TEST, Y_TEST = two_blobs(400, seed=44)
DATA = {
    "iris": load_iris(return_X_y=True),
    "wine": (scale(load_wine().data), load_wine().target),
    "cancer": (scale(load_breast_cancer().data), load_breast_cancer().target),
    # Large enough for the sums to be taken over several chunks of rows.
    "random": make_classification(2500, 6, n_informative=4, n_classes=4, random_state=0),
}


def on_blobs(**changes):
    """Fit chapter 7's plain LSPC: an intercept, no penalty, and clipping at 0."""
    settings = dict(h=3.0, lam=0, n_centers=20, intercept=True, floor=0)
    return LSPC(**settings | changes).fit(X, Y)


def loss(model):
    return log_loss(Y_TEST, model.predict_proba(X_TEST))


def design(model):
    return np.column_stack([np.ones(len(X)), gaussian_kernel(X, model.centers_, model.h)])


@pytest.mark.parametrize(
    "h, m, expected, right, negative, low, high",
    [
        (0.8, 20, "0.2514", 747, 324, "-0.14", "1.13"),
        (1.5, 20, "0.2587", 757, 369, "-0.30", "1.10"),
        (3.0, 20, "0.1761", 755, 392, "-0.72", "1.21"),
        (1.5, 40, "0.3118", 746, 318, "-2.27", "1.58"),
    ],
)
def test_two_blobs(h, m, expected, right, negative, low, high):
    model = on_blobs(h=h, n_centers=m)
    scores = model.raw_scores(X_TEST)
    assert_array_equal(model.centers_, X[np.random.default_rng(0).choice(160, m, replace=False)])
    assert model.theta_.shape == (m + 1, 2)
    assert fmt(loss(model)) == expected
    assert (model.predict(X_TEST) == Y_TEST).sum() == right
    assert (scores < 0).any(axis=1).sum() == negative
    assert (fmt(scores[:, 1].min(), 2), fmt(scores[:, 1].max(), 2)) == (low, high)


def test_eighty_centers_with_no_penalty_go_wild():
    # At a condition number of 2e12, rounding reaches the fourth digit of the scores.
    model = on_blobs(h=1.5, n_centers=80)
    scores = model.raw_scores(X_TEST)
    assert loss(model) == pytest.approx(1.3747, abs=1e-3)
    assert (model.predict(X_TEST) == Y_TEST).sum() == 736
    assert (scores < 0).any(axis=1).sum() == pytest.approx(402, abs=2)
    assert_allclose([scores[:, 1].min(), scores[:, 1].max()], [-180.48, 68.65], rtol=5e-3)


def test_one_clipped_row_makes_two_thirds_of_the_gap():
    model = on_blobs()
    rival = loss(LogisticRegression(lam=0).fit(X, Y))
    proba, score = model.predict_proba(X_TEST), model.raw_scores(X_TEST)[721, 1]
    assert (Y_TEST[721], fmt(score), proba[721, 1]) == (1, "-0.0125", 0)
    assert fmt(800 * loss(model), 2) == "140.85"
    assert fmt(-np.log(1e-15) / (800 * loss(model)), 3) == "0.245"
    assert fmt(loss(model) - rival) == "0.0573"
    proba[721] = 1 + score, -score
    assert fmt(log_loss(Y_TEST, proba)) == "0.1384"
    assert fmt(log_loss(Y_TEST, proba) - rival) == "0.0196"
    assert fmt(loss(on_blobs(floor=0.001))) == "0.1420"


def test_the_spread_over_seeds_comes_from_the_centers():
    drawn = [fmt(loss(on_blobs(random_state=seed))) for seed in range(6)]
    assert drawn == ["0.1761", "0.1734", "0.2151", "0.2154", "0.2246", "0.1796"]
    even = X[np.linspace(0, 159, 20).round().astype(int)]
    assert {fmt(loss(on_blobs(centers=even, random_state=seed))) for seed in range(6)} == {"0.1749"}


def test_more_centers_make_the_design_ill_conditioned():
    designs = [design(on_blobs(h=1.5, n_centers=m)) for m in (10, 20, 40, 80, 160)]
    conditions = [np.linalg.cond(K) for K in designs]
    ranks = [np.linalg.matrix_rank(K) for K in designs]
    assert [f"{value:.3e}" for value in conditions[:3]] == ["1.590e+03", "8.425e+03", "1.401e+07"]
    assert conditions[3] == pytest.approx(1.978e12, rel=5e-3)
    assert ranks[:4] == [11, 21, 41, 81]
    assert 100 <= ranks[4] <= 120


@pytest.mark.parametrize(
    "lam, expected, condition",
    [
        (0.001, "0.2459", "3.787e+06"),
        (0.1, "0.1717", "3.787e+04"),
        (1, "0.1426", "3.788e+03"),
        (10, "0.1498", "3.797e+02"),
    ],
)
def test_ridge_with_every_row_as_a_center(lam, expected, condition):
    model = on_blobs(h=1.5, n_centers=160, lam=lam)
    K = design(model)
    assert fmt(loss(model)) == expected
    assert f"{np.linalg.cond(K.T @ K + lam * np.eye(161)):.3e}" == condition


def test_with_an_intercept_and_no_penalty_the_scores_sum_to_one():
    assert_allclose(on_blobs().raw_scores([*X_TEST, [1e3, 1e3]]).sum(axis=1), 1, atol=1e-6)


@pytest.mark.parametrize("floor", [0, 1e-12])
def test_far_from_all_centers_the_classes_are_equal_and_the_first_wins(floor):
    model = LSPC(floor=floor).fit(*DATA["iris"])
    assert_allclose(model.predict_proba([[1e3] * 4]), [[1 / 3] * 3])
    assert model.predict([[1e3] * 4]).tolist() == [0]


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("lam", [0.001, 1])
@pytest.mark.parametrize("name", DATA)
def test_agrees_with_scikit_learns_ridge(name, lam, intercept):
    rows, y = DATA[name]
    model = LSPC(h=2, lam=lam, n_centers=100, intercept=intercept).fit(rows, y)
    K = rbf_kernel(rows, model.centers_, gamma=1 / 8)
    K = np.column_stack([np.ones(len(K)), K]) if intercept else K
    scores = Ridge(lam, fit_intercept=False).fit(K, y[:, None] == model.classes_).predict(K)
    clipped = np.maximum(scores, 1e-12)
    assert_allclose(model.raw_scores(rows), scores, atol=1e-7)
    assert_allclose(model.predict_proba(rows), clipped / clipped.sum(axis=1)[:, None], atol=1e-6)


@pytest.mark.parametrize("lam", [0, 1e-30])
def test_duplicate_centers_with_next_to_no_penalty(lam):
    model = LSPC(lam=lam).fit([[0], [0], [0], [0], [5], [5]], list("AAABBB"))
    assert_allclose(model.predict_proba([[0], [5]]), [[0.75, 0.25], [0, 1]], atol=1e-6)


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("cuts", [[1, 2], [700, 2400], range(100, 2500, 100)])
def test_partial_fit_equals_one_fit(cuts, intercept):
    rows, y = DATA["random"]
    settings = dict(h=2, centers=rows[:40], intercept=intercept)
    model = LSPC(**settings)
    # Sorted by class, so that most pieces lack some classes.
    for piece in np.split(np.argsort(y), cuts):
        model.partial_fit(rows[piece], y[piece], classes=[3, 2, 1, 0])
    assert_allclose(model.theta_, LSPC(**settings).fit(rows, y).theta_, atol=1e-7)


def test_partial_fit_goes_on_from_a_fit_and_may_change_lam():
    model = LSPC(n_centers=20).fit(X, Y).set_params(lam=2).partial_fit(X_TEST, Y_TEST)
    whole = LSPC(lam=2, centers=model.centers_).fit([*X, *X_TEST], [*Y, *Y_TEST])
    assert_allclose(model.theta_, whole.theta_, atol=1e-9)


def test_fit_forgets_earlier_rows():
    model = LSPC(centers=X[:20]).partial_fit(X_TEST, Y_TEST).fit(X, Y)
    assert_allclose(model.theta_, LSPC(centers=X[:20]).fit(X, Y).theta_, atol=1e-9)


@pytest.mark.parametrize("change", [{"h": 2}, {"intercept": True}, {"lam": 0}])
def test_partial_fit_refuses_settings_that_spoil_its_sums(change):
    with pytest.raises(ValueError, match="Use fit to start again"):
        LSPC().fit(X, Y).set_params(**change).partial_fit(X, Y)


@pytest.mark.parametrize(
    "arguments, message",
    [
        (([[0, 0]], [7]), "Unknown class 7"),
        (([[0, 0]], [1], [-1, 1, 7]), "classes must stay"),
        (([[0, 0, 0]], [1]), "3 features"),
        (([[0, np.nan]], [1]), "NaN"),
    ],
)
def test_a_refused_partial_fit_leaves_the_sums_alone(arguments, message):
    model = LSPC(centers=X[:20]).partial_fit(X[::2], Y[::2])
    with pytest.raises(ValueError, match=message):
        model.partial_fit(*arguments)
    model.partial_fit(X[1::2], Y[1::2])
    assert_allclose(model.theta_, LSPC(centers=X[:20]).fit(X, Y).theta_, atol=1e-8)


@pytest.mark.parametrize(
    "centers, message",
    [(np.zeros((10_001, 2)), "10,000"), ([[0, 0, 0]], "2 columns"), ([[0, np.nan]], "NaN")],
)
def test_bad_centers(centers, message):
    with pytest.raises(ValueError, match=message):
        LSPC(centers=centers).fit(X, Y)


def test_the_limit_counts_only_centers_that_are_used():
    assert_array_equal(LSPC(n_centers=10**6).fit(X, Y).centers_, X)
    with pytest.raises(ValueError, match="10,001 centers are too many"):
        LSPC(n_centers=10_001).fit(*two_blobs(5001))


def with_a_distant_class():
    y = np.append(np.arange(5990) % 2, [2] * 10)
    return np.random.default_rng(0).normal(size=(6000, 2)) + np.array([0, 1, 20])[y, None], y


@pytest.mark.parametrize("seed", range(10))
def test_a_distant_class_of_ten_in_six_thousand_is_found(seed):
    rows, y = with_a_distant_class()
    model = LSPC(n_centers=100, random_state=seed).fit(rows, y)
    assert len(np.unique(model.centers_, axis=0)) == 100
    assert (model.predict(rows[y == 2]) == 2).all()


def test_the_whole_family_gives_the_distant_class_a_center():
    rows, y = with_a_distant_class()
    for model in (
        LSPC(n_centers=10).partial_fit(rows, y),
        LSPCCV([1], [1], n_centers=10).fit(rows, y),
        MultiTaskLSPC(n_centers=10).fit(rows, y, np.zeros(len(y))),
    ):
        assert (model.centers_[:, 0] > 10).sum() == 1


@pytest.mark.parametrize("n_centers", [1, 5, 12, 13])
def test_the_centers_cover_as_many_classes_as_they_can(n_centers):
    y = np.append(np.zeros(200), np.arange(1, 12))
    centers = LSPC(n_centers=n_centers).fit(y[:, None], y).centers_
    assert (len(centers), len(np.unique(centers))) == (n_centers, min(n_centers, 12))


@pytest.mark.parametrize("steps", [1, 4])
def test_the_steps_are_those_of_kmeans_within_each_class(steps):
    rows, y = DATA["random"]
    drawn = LSPC(n_centers=40).fit(rows, y).centers_
    moved = LSPC(n_centers=40, kmeans_steps=steps).fit(rows, y).centers_
    labels = y[(drawn[:, None] == rows).all(axis=2).argmax(axis=1)]
    for label in range(4):
        start = drawn[labels == label]
        kmeans = KMeans(len(start), init=start, max_iter=steps, tol=0).fit(rows[y == label])
        assert_allclose(moved[labels == label], kmeans.cluster_centers_, atol=1e-10)


def test_moved_centers_beat_drawn_ones_when_centers_are_few():
    rows, y = make_classification(4000, 20, n_informative=10, n_classes=5, random_state=1)
    rows = scale(rows)
    for seed in range(5):
        drawn, moved = (
            LSPC(h=3, n_centers=30, random_state=seed, kmeans_steps=steps)
            .fit(rows[:2000], y[:2000])
            .score(rows[2000:], y[2000:])
            for steps in (0, 5)
        )
        assert moved > drawn + 0.03


@pytest.mark.filterwarnings("error")
def test_moving_centers_works_on_repeated_rows_far_from_the_origin():
    rows, y = np.tile(X[::8], (5, 1)), np.tile(Y[::8], 5)
    near, far = (LSPC(n_centers=15, kmeans_steps=3).fit(rows + shift, y) for shift in (0, 1e8))
    assert_allclose(far.predict_proba(rows + 1e8), near.predict_proba(rows), atol=1e-4)
