import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize, minimize_scalar
from scipy.spatial.distance import pdist
from scipy.special import log_softmax, softmax
from sklearn.datasets import load_iris, load_wine
from sklearn.preprocessing import scale

from lspc_helpers import LSPC, LSPCCV, load_vowels, log_loss, two_blobs, two_moons

DATA = {
    "moons": two_moons(25),
    "wine": (scale(load_wine().data)[::3], load_wine().target[::3]),
    "iris": (load_iris().data[30::2], load_iris().target[30::2]),
}


def refitted_scores(X, y, rows, **settings):
    return np.vstack(
        [
            LSPC(**settings).fit(np.delete(X, i, axis=0), np.delete(y, i)).raw_scores(X[[i]])
            for i in rows
        ]
    )


def best_temperature(scores, y):
    """Minimize the log loss against smoothed targets, written out from its definition."""
    classes, targets = np.unique(y), []
    for label, row in zip(y, scores, strict=True):
        doubt = 1 / ((y == label).sum() + 2)
        rival = next(c for c in classes[np.argsort(-row)] if c != label)
        targets.append((1 - doubt) * (classes == label) + doubt * (classes == rival))
    return minimize_scalar(
        lambda t: -(targets * log_softmax(t * scores, axis=1)).sum() / len(y),
        bounds=(1e-3, 1e4),
        options={"xatol": 1e-8},
    )


@pytest.mark.parametrize("n_centers, lam", [(10, 1e-5), (500, 1e-3), (500, 10)])
@pytest.mark.parametrize("name", DATA)
def test_the_shortcut_equals_refitting(name, n_centers, lam):
    X, y = DATA[name]
    model = LSPCCV([1.5], [lam], n_centers).fit(X, y)
    expected = refitted_scores(X, y, range(len(X)), h=1.5, lam=lam, centers=model.centers_)
    assert_allclose(model.loo_scores_, expected, atol=1e-7)


def test_the_shortcut_equals_refitting_across_chunks_of_rows():
    X, y = two_moons(1100)
    model, rows = LSPCCV([0.3, 1], [0.1, 10], n_centers=30).fit(X, y), [0, 1023, 1024, 2199]
    expected = refitted_scores(X, y, rows, h=model.h_, lam=model.lam_, centers=model.centers_)
    assert_allclose(model.loo_scores_[rows], expected, atol=1e-8)


@pytest.mark.parametrize("name", DATA)
def test_keeps_the_pair_with_the_least_smoothed_loss(name):
    X, y = DATA[name]
    hs, lams = [0.5, 2, 6], [1e-3, 0.1, 30]
    model = LSPCCV(hs, lams).fit(X, y)
    fits = {
        (h, lam): best_temperature(LSPCCV([h], [lam]).fit(X, y).loo_scores_, y)
        for h in hs
        for lam in lams
    }
    best = min(fits, key=lambda pair: fits[pair].fun)
    assert_allclose(model.losses_.ravel(), [fit.fun for fit in fits.values()], rtol=1e-7)
    assert (model.h_, model.lam_) == best
    assert model.temperature_ == pytest.approx(fits[best].x, rel=1e-4)


@pytest.mark.parametrize("name", DATA)
def test_is_lspc_with_a_softmax_in_place_of_clipping(name):
    X, y = DATA[name]
    model = LSPCCV(n_centers=30).fit(X, y)
    scores = LSPC(model.h_, model.lam_, n_centers=30).fit(X, y).raw_scores(X)
    assert_allclose(model.predict_proba(X), softmax(model.temperature_ * scores, axis=1), atol=1e-5)
    assert_array_equal(model.predict(X), model.classes_[scores.argmax(axis=1)])


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_bandwidths_follow_the_scale_of_the_data(unit):
    X, y = DATA["moons"]
    model, scaled = LSPCCV().fit(X, y), LSPCCV().fit(X * unit, y)
    assert_allclose(scaled.hs_[[0, -1]], np.median(pdist(X * unit)) * np.array([1 / 8, 4]))
    assert_allclose(scaled.predict_proba(X * unit), model.predict_proba(X), atol=1e-5)


def test_with_no_mistakes_the_temperature_stops_at_the_smoothed_target():
    model = LSPCCV().fit([[0]] * 8 + [[1]] * 8, [0] * 8 + [1] * 8)
    assert_allclose(softmax(model.temperature_ * model.loo_scores_, axis=1).max(axis=1), 0.9, 1e-5)


def test_many_tiny_classes_of_noise_cost_little_more_than_a_guess():
    X, y = np.random.default_rng(0).normal(size=(1100, 4)), np.arange(1100) % 20
    model = LSPCCV().fit(X[:100], y[:100])
    assert log_loss(y[100:], model.predict_proba(X[100:])) < np.log(20) + 0.05


def test_labels_that_are_noise_get_modest_probabilities():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1200, 3)), rng.integers(2, size=1200)
    model = LSPCCV().fit(X[:200], y[:200])
    assert log_loss(y[200:], model.predict_proba(X[200:])) < np.log(2) + 0.05


def test_beats_the_best_hand_tuned_clipping_on_the_blobs():
    X_test, y_test = two_blobs(400, seed=44)
    assert log_loss(y_test, LSPCCV().fit(*two_blobs()).predict_proba(X_test)) < 0.1426


@pytest.mark.parametrize("n_classes", [2, 3, 16])
def test_the_matrix_minimizes_the_penalized_loss_of_the_leave_one_out_scores(n_classes):
    # Unequal classes, so that a bias helps. Sixteen take the path for many weights.
    rng = np.random.default_rng(0)
    y = np.append(np.arange(20 * n_classes) % n_classes, [0] * 100)
    X = rng.normal(size=(len(y), 1)) + 3 * y[:, None]
    model = LSPCCV([4], [30], n_centers=30, calibration="matrix").fit(X, y)
    s, t, mu = model.loo_scores_, model.temperature_, model.mu_
    Y, design = np.eye(n_classes)[y], np.column_stack([s, np.ones(len(s))])

    def loss_and_gradient(v):
        log_p = log_softmax(t * s + design @ v.reshape(-1, n_classes), axis=1)
        gradient = (design.T @ (np.exp(log_p) - Y)).ravel() + mu * v
        return -(Y * log_p).sum() + mu / 2 * v @ v, gradient

    ours = np.append(model.W_, model.b_)
    assert mu in (0.01, 0.1, 1)
    assert_allclose(loss_and_gradient(ours)[1], 0, atol=1e-5)
    assert loss_and_gradient(ours)[0] <= minimize(loss_and_gradient, 0 * ours, jac=True).fun + 1e-8
    s = model.raw_scores(X)
    assert_allclose(model.predict_proba(X), softmax(t * s + s @ model.W_ + model.b_, axis=1))


def test_the_matrix_starts_from_the_same_choices_and_closes_the_gap_on_the_vowels():
    table = load_vowels()
    X, y = scale(np.log(table[["f0", "f1", "f2", "f3"]])), table.word.to_numpy(str)
    train = (table.speaker % 2 == 0).to_numpy()
    plain, matrix = (
        LSPCCV(n_centers=100, calibration=kind).fit(X[train], y[train])
        for kind in ("temperature", "matrix")
    )
    before, after = (
        log_loss(y[~train], model.predict_proba(X[~train]), model.classes_)
        for model in (plain, matrix)
    )
    assert (matrix.h_, matrix.lam_) == (plain.h_, plain.lam_)
    assert matrix.temperature_ == plain.temperature_
    assert after < before - 0.03
    assert (matrix.predict(X) != plain.predict(X)).any()


def test_where_the_matrix_cannot_help_the_temperature_is_left_alone():
    # Two equal, symmetric classes: one temperature is already the right model.
    X, y = two_moons(100, noise=0.5)
    plain, matrix = (
        LSPCCV(n_centers=30, calibration=c).fit(X, y) for c in ("temperature", "matrix")
    )
    assert matrix.mu_ == plain.mu_ == np.inf
    assert_array_equal(matrix.predict_proba(X), plain.predict_proba(X))


def test_the_matrix_takes_fewer_rows_than_folds():
    model = LSPCCV(calibration="matrix").fit([[0], [0.1], [5]], list("AAB"))
    assert_allclose(model.predict_proba([[0], [5]]).sum(axis=1), 1)


@pytest.mark.parametrize("name", ["hs", "lams"])
@pytest.mark.parametrize("values", [[], [1, 0], [-1], [np.nan]])
def test_a_bad_grid_is_named(name, values):
    with pytest.raises(ValueError, match=name):
        LSPCCV(**{name: values}).fit(*DATA["moons"])


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        LSPCCV().fit([[0], [1]], ["A", "A"])


def test_too_many_centers():
    with pytest.raises(ValueError, match="10,001 centers are too many"):
        LSPCCV(n_centers=10_001).fit(*two_blobs(5001))


@pytest.mark.parametrize("distance", [4, 6])
def test_a_very_rare_class_is_found_where_lspc_finds_it(distance):
    y = np.append(np.arange(995) % 2, [2] * 5)
    X = np.random.default_rng(0).normal(size=(1000, 2)) + np.array([0, 1, distance])[y, None]
    for model in (LSPC(n_centers=60), LSPCCV(n_centers=60)):
        assert np.mean(model.fit(X, y).predict(X[y == 2]) == 2) > 0.5


@pytest.mark.parametrize("seed", range(6))
def test_the_order_of_the_rows_does_not_move_the_matrix(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(60) % 4
    X, order = rng.normal(size=(60, 2)) + y[:, None], rng.permutation(60)
    model = LSPCCV([1, 3], [0.1, 10], calibration="matrix")
    expected = model.fit(X, y).predict_proba(X)
    assert_allclose(model.fit(X[order], y[order]).predict_proba(X), expected, atol=1e-6)
