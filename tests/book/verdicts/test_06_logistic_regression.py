"""Chapter 6's general claims, on blobs that it doesn't show."""

from functools import cache

import numpy as np
import pytest
from redraw import DRAWS, holds, holds_about, holds_on_average
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lspc_helpers import GaussianClassifier, LogisticRegression, load_pokemon, log_loss, two_blobs

X_TEST, Y_TEST = two_blobs(2000, 7)


@cache
def newton(seed, bias=0.0, halving=False):
    """Return the weights and the losses of 15 steps, or of those until the loss is huge."""
    X, y = two_blobs(80, seed)
    A = np.column_stack([np.ones(len(X)), X])

    def loss(theta):
        return np.logaddexp(0, -y * (A @ theta)).mean()

    path = [np.array([bias, 0, 0])]
    while len(path) <= 15 and loss(path[-1]) < 10:
        p = expit(A @ path[-1])
        step = np.linalg.solve(A.T @ (A * (p * (1 - p))[:, None]), A.T @ (p - (y == 1)))
        while halving and loss(path[-1] - step) > loss(path[-1]):
            step /= 2
        path.append(path[-1] - step)
    return np.array(path), [loss(theta) for theta in path]


@cache
def on_twelve_points(lam, seed):
    """Return the test error rate and log loss."""
    X, y = (part[np.r_[0:6, 80:86]] for part in two_blobs(80, seed))
    proba = LogisticRegression(lam).fit(X, y).predict_proba(X_TEST)
    return np.mean((proba[:, 1] > 0.5) != (Y_TEST == 1)), log_loss(Y_TEST, proba)


def accuracy(model, seed, n=10, stretch=((1, 0), (0, 1))):
    X, y = two_blobs(n, seed)
    return model.fit(X @ stretch, y).score(X_TEST @ stretch, Y_TEST)


def mean_accuracy(model, n=10):
    return np.mean([accuracy(model, seed, n) for seed in DRAWS])


def shrunk(shrinkage):
    return LinearDiscriminantAnalysis(solver="lsqr", shrinkage=shrinkage)


@pytest.mark.parametrize(("rate", "settles"), [(1, True), (2.5, True), (3, False), (5, False)])
def test_from_a_rate_of_three_the_descent_never_settles(rate, settles):
    path = [0.0]
    for _ in range(2000):
        path.append(path[-1] - rate * (4 * expit(path[-1]) - 3))
    assert np.allclose(path[-10:], np.log(3), atol=0.01) == settles


def test_one_newton_step_puts_the_boundary_almost_in_place():
    def agreement(seed):
        first, last = (np.sign(X_TEST @ t[1:] + t[0]) for t in newton(seed)[0][[1, -1]])
        return np.mean(first == last)

    holds(lambda seed: agreement(seed) > 0.97)


def test_the_next_steps_lengthen_w():
    def growth(seed):
        first, last = np.linalg.norm(newton(seed)[0][[1, -1], 1:], axis=1)
        return last / first

    holds(lambda seed: growth(seed) > 2)


def test_newton_diverges_from_a_bias_of_minus_three():
    holds(lambda seed: newton(seed, -3.0)[1][-1] >= 10)


def test_newton_arrives_from_a_bias_of_minus_two():
    holds(lambda seed: np.isclose(newton(seed, -2.0)[1][-1], newton(seed)[1][-1]))


def test_halving_reaches_the_lowest_loss_from_minus_three():
    holds(lambda seed: np.isclose(newton(seed, -3.0, True)[1][-1], newton(seed)[1][-1]))


def test_the_bayes_error_is_0_0508():
    def error(seed):
        X, y = two_blobs(20_000, seed)
        return np.mean(np.sign(X.sum(axis=1)) != y)

    assert np.mean([error(seed) for seed in DRAWS]) == pytest.approx(0.0508, abs=0.0005)


def test_nothing_beats_the_truth_on_average():
    def excess(seed):
        theta = newton(seed)[0][-1]
        fitted, true = X_TEST @ theta[1:] + theta[0], X_TEST.sum(axis=1) * 2.2 / 0.95**2
        return np.mean(np.logaddexp(0, -Y_TEST * fitted) - np.logaddexp(0, -Y_TEST * true))

    holds_on_average(excess)


@pytest.mark.slow
def test_with_no_penalty_the_log_loss_nearly_always_doubles_on_separable_points():
    def separable(seed):
        X, y = (part[np.r_[0:6, 80:86]] for part in two_blobs(80, seed))
        return LogisticRegression(1e-8).fit(X, y).score(X, y) == 1

    def doubles(seed):
        return on_twelve_points(1e-8, seed)[1] > 2 * on_twelve_points(1, seed)[1]

    assert np.mean([doubles(seed) for seed in DRAWS if separable(seed)]) >= 0.9
    escaped = [not doubles(seed) for seed in DRAWS if not separable(seed)]
    assert 0 < len(escaped) <= 10
    assert all(escaped)


@pytest.mark.slow
def test_with_no_penalty_the_error_rate_seldom_doubles():
    holds_about(0.1, lambda s: on_twelve_points(1e-8, s)[0] > 2 * on_twelve_points(1, s)[0])


def test_too_much_penalty_answers_close_to_one_half():
    holds(lambda seed: on_twelve_points(100, seed)[1] > 0.6)


@pytest.mark.slow
def test_on_few_rows_the_gaussian_beats_an_unpenalized_logistic_regression_on_average():
    gaussian, logistic = GaussianClassifier(), LogisticRegression(1e-4)
    holds_on_average(lambda seed: accuracy(gaussian, seed) - accuracy(logistic, seed))


@pytest.mark.slow
def test_the_generative_lead_goes_when_both_sides_are_regularized():
    gaussian = [mean_accuracy(shrunk(shrinkage)) for shrinkage in (0.1, 0.5, 1)]
    logistic = [mean_accuracy(LogisticRegression(lam)) for lam in (1, 10, 100)]
    assert max(gaussian) == pytest.approx(max(logistic), abs=0.005)
    assert gaussian[1] == pytest.approx(logistic[1], abs=0.005)  # As shown.


@pytest.mark.slow
def test_with_a_hundred_rows_all_four_nearly_tie():
    rivals = GaussianClassifier(), LogisticRegression(1e-4), shrunk(0.5), LogisticRegression(10)
    assert np.ptp([mean_accuracy(rival, n=100) for rival in rivals]) < 0.005


@pytest.mark.slow
def test_on_long_thin_clouds_a_penalty_does_not_close_the_generative_lead():
    def accuracies(model):
        stretch = [[3, 3], [-0.4, 0.4]]  # Slanted, so that standardizing can't undo it.
        return {seed: accuracy(model, seed, stretch=stretch) for seed in DRAWS}

    penalized = [accuracies(LogisticRegression(lam)) for lam in (0.001, 0.01, 0.1, 0.3, 1, 10)]
    gaussian, best = accuracies(GaussianClassifier()), max(penalized, key=lambda a: sum(a.values()))
    holds_on_average(lambda seed: gaussian[seed] - best[seed])


@pytest.mark.slow
def test_on_the_pokemon_the_two_classifiers_nearly_tie():
    pokemon = load_pokemon()
    X, y = pokemon.loc[:, "hp":"speed"].to_numpy(), pokemon.type1.to_numpy()

    def lead(seed):
        train, test = np.split(np.random.default_rng(seed).permutation(len(X)), [140])
        models = GaussianClassifier(), LogisticRegression(0)
        return np.diff([m.fit(X[train], y[train]).score(X[test], y[test]) for m in models])

    assert abs(np.mean([lead(seed) for seed in DRAWS])) < 1 / 70


def test_the_product_of_the_features_solves_xor():
    X = np.array([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]])
    y = np.array([-1, 1, 1, -1])
    assert LogisticRegression(1e-3).fit(X, y).score(X, y) == 1
