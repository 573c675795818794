"""Chapter 9's general claims, and those of chapter 7's race, on fresh draws and splits."""

from functools import cache

import numpy as np
import pytest
from redraw import holds, holds_about, holds_on_average
from scipy.optimize import least_squares
from scipy.spatial.distance import pdist
from scipy.special import softmax
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.kernel_approximation import Nystroem
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from lspc_helpers import (
    LSPC,
    LSPCCV,
    LogisticRegression,
    gaussian_kernel,
    load_vowels,
    log_loss,
    sklearn_logistic,
    two_blobs,
    two_moons,
)

LAMS = [1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
TS = np.array([0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 8, 11, 15])


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


@cache
def moons(seed):
    return *two_moons(60, seed, noise=0.3), *two_moons(2000, seed + 100, noise=0.3)


@cache
def errors(seed, lams=tuple(LAMS)):
    """Return the training, leave-one-out and test error at each penalty."""
    X, y, X_new, y_new = moons(seed)
    K, K_new = gaussian_kernel(X, X, 0.4), gaussian_kernel(X_new, X, 0.4)
    Y, Y_new = y[:, None] == [-1, 1], y_new[:, None] == [-1, 1]
    e, V = np.linalg.eigh(K.T @ K)
    U, rows = K @ V, []
    for lam in lams:
        theta, leverage = V / (e + lam) @ (U.T @ Y), (U**2 / (e + lam)).sum(1, keepdims=True)
        misses = K @ theta - Y, (K @ theta - Y) / (1 - leverage), K_new @ theta - Y_new
        rows.append([np.mean(miss**2) for miss in misses])
    return np.transpose(rows)


def test_leave_one_out_finds_the_valley():
    holds(lambda seed: errors(seed)[2, errors(seed)[1].argmin()] < errors(seed)[2].min() + 0.01)


def test_leave_one_out_picks_the_very_best_penalty_in_about_one_draw_of_four():
    holds_about(1 / 4, lambda seed: errors(seed)[1].argmin() == errors(seed)[2].argmin())


@pytest.mark.slow
def test_a_penalty_ten_times_too_small_changes_the_test_error_by_under_a_tenth():
    def claim(seed):
        _, left_out, test = errors(seed)
        chosen = left_out.argmin()
        return abs(errors(seed, (LAMS[chosen] / 10,))[2, 0] / test[chosen] - 1) < 0.1

    holds(claim)


def test_training_error_picks_the_least_penalty_and_a_poor_model():
    def claim(seed):
        training, _, test = errors(seed)
        return training.argmin() == 0 and test[0] > test.min() + 0.02

    holds(claim)


def test_at_tiny_penalties_leave_one_out_leaves_the_chart():
    holds(lambda seed: errors(seed)[1, 0] > 0.35)


@cache
def calibrated(seed, h=0.4, lam=0.3):
    return LSPCCV([h], [lam]).fit(*moons(seed)[:2])


def losses_by_temperature(model, X, y):
    scores = model.raw_scores(X)
    return np.array([log_loss(y, softmax(t * scores, axis=1)) for t in TS])


@cache
def curve(seed):
    return losses_by_temperature(calibrated(seed), *moons(seed)[2:])


def test_the_log_loss_falls_and_then_rises_with_the_temperature():
    holds(lambda seed: 1 < TS[curve(seed).argmin()] < 15)


def test_the_fitted_temperature_is_nearly_as_good_as_a_peek():
    def claim(seed):
        X, y = moons(seed)[2:]
        return log_loss(y, calibrated(seed).predict_proba(X)) < curve(seed).min() + 0.02

    holds(claim)


@pytest.mark.slow
def test_a_floor_undoes_most_of_the_harm_of_clipping():
    def claim(seed):
        X, y, X_new, y_new = moons(seed)
        fits = (LSPC(0.4, 0.3, floor=floor).fit(X, y) for floor in (0, 0.001))
        clipped, floored = (log_loss(y_new, fit.predict_proba(X_new)) for fit in fits)
        return floored - curve(seed).min() < (clipped - curve(seed).min()) / 2

    holds(claim)


@pytest.mark.slow
def test_a_temperature_fitted_to_overfitted_training_scores_is_too_sure():
    def claim(seed):
        X, y, X_new, y_new = moons(seed)
        model = calibrated(seed, 0.2, 0.001)
        on_training = losses_by_temperature(model, X, y).argmin()
        return on_training > losses_by_temperature(model, X_new, y_new).argmin()

    holds(claim)


@cache
def on_blobs(seed):
    """Return the log loss, on plenty, of chapter 7's LSPC, LSPCCV and logistic regression."""
    train, (X, y) = two_blobs(80, seed), two_blobs(10_000, seed + 100)
    models = LSPC(3, 0, 20, intercept=True, floor=0), LSPCCV(), LogisticRegression(lam=0)
    return [log_loss(y, model.fit(*train).predict_proba(X)) for model in models]


@pytest.mark.slow
def test_lspccv_beats_the_settings_picked_by_peeking():
    holds(lambda seed: on_blobs(seed)[1] < on_blobs(seed)[0])


@pytest.mark.slow
def test_lspccv_is_about_level_with_logistic_regression_on_the_blobs():
    holds(lambda seed: abs(on_blobs(seed)[1] - on_blobs(seed)[2]) < 0.03)


@cache
def table(name):
    if name == "vowels":
        vowels = load_vowels()
        return np.log(vowels[["f0", "f1", "f2", "f3"]]).to_numpy(), vowels.word.to_numpy()
    if name == "moons":
        return two_moons(200, seed=5)
    return {"digits": load_digits, "wine": load_wine, "cancer": load_breast_cancer}[name](
        return_X_y=True
    )


@cache
def halves(name, seed):
    X, y = table(name)
    X1, X2, y1, y2 = train_test_split(X, y, test_size=0.5, stratify=y, random_state=seed)
    if name == "digits":
        return X1 / 16, y1, X2 / 16, y2
    scaler = StandardScaler().fit(X1)
    return scaler.transform(X1), y1, scaler.transform(X2), y2


# The rivals' settings, as the chapter tunes them: lam, then h as a multiple of the median, and C.
RIVALS = {
    "digits": (0.1, 1, 1000),
    "wine": (0.1, 0.5, 1000),
    "cancer": (1, 2, 100),
    "moons": (0.1, 0.5, 100),
    "vowels": (0.01, 2, 1000),
}


@cache
def rematch(name, seed):
    X1, y1, X2, y2 = halves(name, seed)
    (lam, multiple, C), median = RIVALS[name], np.median(pdist(X1))
    ours = LSPCCV(n_centers=100, calibration="matrix").fit(X1, y1)
    plain = LogisticRegression(lam=lam)
    if name == "digits":  # The same objective, without a Hessian of 650 weights.
        plain = sklearn_logistic(lam, solver="newton-cg", tol=1e-6)
    gamma = 1 / (2 * (multiple * median) ** 2)
    kernel = make_pipeline(
        Nystroem(gamma=gamma, n_components=min(100, len(X1)), random_state=0),
        sklearn_logistic(1 / C, solver="newton-cg"),
    )
    scores = ours.raw_scores(X2)
    raised = np.maximum(scores, 0.001)
    probas = {
        "floor": raised / raised.sum(axis=1, keepdims=True),
        "temperature": softmax(ours.temperature_ * scores, axis=1),
        "matrix": ours.predict_proba(X2),
        "plain": plain.fit(X1, y1).predict_proba(X2),
        "kernel": kernel.fit(X1, y1).predict_proba(X2),
    }
    found = {method: log_loss(y2, P) for method, P in probas.items()}
    right = {method: np.mean(ours.classes_[P.argmax(1)] == y2) for method, P in probas.items()}
    return found | {"accuracy": right}


def excess(name, method, over):
    return lambda seed: rematch(name, seed)[method] - rematch(name, seed)[over]


@pytest.mark.slow
def test_on_the_digits_clipped_scores_are_far_worse_than_the_rival():
    holds(lambda seed: rematch("digits", seed)["floor"] > 2 * rematch("digits", seed)["kernel"])


@pytest.mark.slow
def test_on_the_digits_a_temperature_closes_most_of_the_gap():
    after, before = excess("digits", "temperature", "kernel"), excess("digits", "floor", "kernel")
    holds(lambda seed: after(seed) < before(seed) / 4)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["matrix", "plain"])
def test_on_the_vowels_one_temperature_is_beaten(method):
    holds(lambda seed: excess("vowels", "temperature", method)(seed) > 0)


@pytest.mark.slow
def test_on_the_vowels_the_matrix_draws_level_with_plain_logistic_regression():
    holds_on_average(lambda seed: 0.01 - excess("vowels", "matrix", "plain")(seed))


@pytest.mark.slow
def test_on_the_vowels_the_matrix_hardly_moves_the_accuracy():
    def claim(seed):
        right = rematch("vowels", seed)["accuracy"]
        return np.ptp([right["temperature"], right["matrix"], right["plain"]]) < 0.03

    holds(claim)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["digits", "wine"])
def test_the_matrix_helps_on_average(name):
    holds_on_average(excess(name, "temperature", "matrix"))


@pytest.mark.slow
@pytest.mark.parametrize("name", RIVALS)
def test_on_average_the_matrix_comes_close_to_the_kernel_rival(name):
    holds_on_average(lambda seed: 0.03 - excess(name, "matrix", "kernel")(seed))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wine", "cancer", "vowels"])
def test_on_average_plain_logistic_regression_comes_as_close(name):
    holds_on_average(lambda seed: 0.03 - excess(name, "plain", "kernel")(seed))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["digits", "moons"])
def test_on_average_kernels_pay(name):
    holds_on_average(excess(name, "plain", "kernel"))


def test_the_lead_of_the_leave_one_out_winner_tends_to_shrink():
    def shrinkage(seed):  # Its lead over the chapter's lam, which was fixed beforehand.
        _, promised, got = (
            errors(seed)[:, LAMS.index(0.3)] - errors(seed).T[errors(seed)[1].argmin()]
        )
        return promised - got

    holds_on_average(shrinkage)


@pytest.mark.slow
def test_leaving_out_rows_promises_more_than_leaving_out_speakers():
    speaker, (X, y) = load_vowels().speaker.to_numpy(), table("vowels")
    X = StandardScaler().fit_transform(X)

    def claim(seed):
        rng = np.random.default_rng(seed)
        chosen = rng.choice(np.unique(speaker), 38, replace=False)
        rows = np.isin(speaker, chosen)
        K = gaussian_kernel(X[rows], rng.choice(X[rows], 100, replace=False), 1.5)
        Y = 1.0 * (y[rows, None] == np.unique(y))
        H = K @ np.linalg.solve(K.T @ K + 0.01 * np.eye(100), K.T)
        misses = Y - H @ Y
        by_row = misses / (1 - np.diag(H))[:, None]
        by_speaker = [  # The same shortcut, for a block of rows.
            np.linalg.solve(np.eye(own.sum()) - H[np.ix_(own, own)], misses[own])
            for own in chosen[:, None] == speaker[rows]
        ]
        return np.sum(by_row**2) < np.sum(np.vstack(by_speaker) ** 2)

    holds(claim)


def test_the_sums_give_away_the_only_row_of_a_class():
    grid = np.array([[a, b] for a in (-2, 0, 2) for b in (-2, 0, 2)])

    def claim(seed):
        X, y = (part[:61] for part in moons(seed)[:2])  # Only the last row is a +1.
        squared = -2 * np.log(gaussian_kernel(X, grid, 1).T @ (y == 1))
        found = least_squares(lambda x: ((grid - x) ** 2).sum(axis=1) - squared, [0, 0]).x
        return np.allclose(found, X[-1], atol=1e-6)

    holds(claim)
