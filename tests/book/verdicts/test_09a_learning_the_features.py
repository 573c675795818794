"""The interlude's claims about boosting and networks, on fresh draws."""

import ast
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from project import ROOT, read_notebook
from redraw import DRAWS, holds, holds_about, holds_on_average
from sklearn.ensemble import GradientBoostingRegressor


def definitions():
    """Return the notebook's own functions, since lspc_helpers has neither model."""
    names = {}
    for cell in read_notebook(ROOT / "book" / "09a_learning_the_features.ipynb").cells:
        for node in ast.parse(cell.source).body if cell.cell_type == "code" else []:
            plain = isinstance(node, ast.FunctionDef) and not node.decorator_list
            if plain or isinstance(node, ast.Import | ast.ImportFrom):
                exec(ast.unparse(node), names)
    return SimpleNamespace(**names)


book = definitions()
X_valid, u_valid = book.moons(1000, 1)
CORNERS = np.repeat([[1, 1], [-1, -1], [1, -1], [-1, 1]], 50, axis=0)
LOGISTIC, FEW_CENTERS, MANY_CENTERS, NETWORK, BOOSTING = range(5)
contest = cache(book.contest)


@cache
def boosted(seed, rate, rounds=300):
    """Return the last training error, and the validation error of each round."""
    X, u = book.moons(100, seed)
    # The notebook checks that this quicker model is the same as its own.
    model = GradientBoostingRegressor(
        n_estimators=rounds, learning_rate=rate, min_samples_leaf=5, random_state=0
    ).fit(X, u)
    staged = list(model.staged_predict(X_valid))
    return book.error_rate(model.predict(X), u), book.error_rate(staged, u_valid)


def slow_and_fast(seed):
    """Return the validation errors of the first 100 rounds, at rates 0.1 and 1."""
    return np.array([boosted(seed, 0.1)[1][:100], boosted(seed, 1, 100)[1]])


def moons(seed):
    return book.moons(100, seed)


def xor(seed):
    X = CORNERS + np.random.default_rng(seed).normal(0, 0.25, CORNERS.shape)
    return X, 1.0 * (CORNERS[:, 0] != CORNERS[:, 1])


@cache
def paths(sample, units, epochs):
    """Return the notebook's train(...) for each draw, with all the draws stepping together."""
    X, u = map(np.array, zip(*map(sample, DRAWS), strict=True))
    A, each = np.array([book.with_ones(rows) for rows in X]), np.arange(len(X))[:, None]
    rngs = [np.random.default_rng(seed) for seed in DRAWS]
    W, theta = map(np.array, zip(*(book.random_start(X[0], units, r) for r in rngs), strict=True))
    steps = [(W, theta)]
    for _ in range(epochs):
        for rows in np.hsplit(np.array([rng.permutation(200) for rng in rngs]), 10):
            batch, top = A[each, rows], theta[:, None, 1:]
            phi = book.sigmoid(batch @ W)
            error = (book.sigmoid(theta[:, :1] + (phi * top).sum(2)) - u[each, rows])[..., None]
            W = W - 0.1 * batch.transpose(0, 2, 1) @ (error * top * phi * (1 - phi))
            theta = theta - 0.1 * np.hstack([error.sum(1), (error * phi).sum(1)])
        steps.append((W, theta))
    found = {seed: [(W[i], theta[i]) for W, theta in steps] for i, seed in enumerate(DRAWS)}
    theirs = book.train(X[-1], u[-1], units, epochs, DRAWS[-1])[-1]
    assert all(map(np.allclose, found[DRAWS[-1]][-1], theirs)), "The notebook trains differently."
    return found


@cache
def line_error(seed):
    return 1 - book.LogisticRegression().fit(*moons(seed)).score(X_valid, u_valid)


def lead_over_a_line(seed, units, epochs=300):
    p = book.forward(X_valid, *paths(moons, units, 300)[seed][epochs])[1]
    return line_error(seed) - book.error_rate(p, u_valid)


def xor_error(seed, units):
    X, u = xor(seed)
    return book.error_rate(book.forward(X, *paths(xor, units, 100)[seed][-1])[1], u)


def gain(winner, loser, columns):
    return lambda seed: contest(seed, columns)[loser] - contest(seed, columns)[winner]


@pytest.mark.slow
def test_boosting_reaches_a_low_and_climbs_again_on_three_draws_in_four():
    def claim(seed):
        errors = boosted(seed, 0.1)[1]
        return errors.min() < errors[0] and errors[-1] > errors.min() + 0.005

    holds_about(3 / 4, claim)


@pytest.mark.slow
def test_boosting_takes_the_training_error_to_zero():
    holds(lambda seed: boosted(seed, 0.1)[0] == 0)


@pytest.mark.slow
def test_small_steps_reach_a_lower_error_on_average():
    holds_on_average(lambda seed: slow_and_fast(seed).min(axis=1) @ [-1, 1])


@pytest.mark.slow
def test_small_steps_need_more_rounds_on_average():
    holds_on_average(lambda seed: slow_and_fast(seed).argmin(axis=1) @ [1, -1])


@pytest.mark.slow
def test_one_unit_errs_about_as_often_as_logistic_regression():
    holds(lambda seed: abs(lead_over_a_line(seed, 1)) < 0.025)


@pytest.mark.slow
def test_eight_units_start_out_hardly_better_than_a_line():
    holds(lambda seed: lead_over_a_line(seed, 8, epochs=10) < 0.025)


@pytest.mark.slow
def test_eight_units_end_well_ahead_of_a_line():
    holds(lambda seed: lead_over_a_line(seed, 8) > 0.025)


@pytest.mark.slow
def test_three_units_stay_hardly_better_than_a_line_on_one_draw_in_four():
    holds_about(1 / 4, lambda seed: lead_over_a_line(seed, 3) < 0.025)


@pytest.mark.slow
def test_two_units_get_stuck_on_xor_from_two_starts_in_five():
    holds_about(2 / 5, lambda seed: xor_error(seed, 2) > 0.2)


@pytest.mark.slow
def test_eight_units_separate_xor():
    holds(lambda seed: xor_error(seed, 8) <= 0.01)


@pytest.mark.slow
def test_eight_moving_features_tend_to_beat_eight_fixed_ones():
    holds_on_average(gain(NETWORK, FEW_CENTERS, 0))


@pytest.mark.slow
def test_fifty_fixed_features_tend_to_beat_both_learners():
    holds_on_average(gain(MANY_CENTERS, NETWORK, 0))
    holds_on_average(gain(MANY_CENTERS, BOOSTING, 0))


@pytest.mark.slow
def test_with_noise_lspc_is_no_better_than_a_line():
    holds(lambda seed: gain(MANY_CENTERS, LOGISTIC, 8)(seed) < 0.025)


@pytest.mark.slow
def test_with_noise_the_network_loses_to_logistic_regression():
    holds(lambda seed: gain(LOGISTIC, NETWORK, 8)(seed) > 0)


@pytest.mark.slow
def test_with_noise_boosting_wins():
    holds(lambda seed: contest(seed, 8).argmin() == BOOSTING)


@pytest.mark.slow
def test_boosting_hardly_suffers_from_the_noise():
    holds(lambda seed: contest(seed, 8)[BOOSTING] - contest(seed, 0)[BOOSTING] < 0.025)


@pytest.mark.slow
def test_early_stopping_helps_the_network_among_noise():
    def saved(seed):
        rng = np.random.default_rng([seed, 1])
        X, u = book.moons(100, seed)
        X, X_new = book.with_noise(X, 8, rng), book.with_noise(X_valid, 8, rng)
        held, kept = np.split(rng.permutation(200), [40])
        steps = book.train(X[kept], u[kept], 8, 100, seed)
        best = min(steps, key=lambda weights: book.summed_loss(X[held], u[held], *weights))
        last, early = (book.forward(X_new, *weights)[1] for weights in (steps[-1], best))
        return book.error_rate(last, u_valid) - book.error_rate(early, u_valid)

    holds(lambda seed: saved(seed) > 0)


def test_units_that_start_alike_stay_alike():
    def claim(seed):
        X, u = book.moons(100, seed)
        W, theta = np.zeros((3, 3)), np.zeros(4)
        for rows in np.random.default_rng(seed).integers(200, size=(20, 20)):
            in_W, in_theta = book.backward(X[rows], u[rows], W, theta)
            W, theta = W - 0.1 * in_W, theta - 0.1 * in_theta
        return W.any() and np.allclose(W, W[:, :1])

    holds(claim)
