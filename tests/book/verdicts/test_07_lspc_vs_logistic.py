"""Chapter 7's general claims, on fresh draws."""

from functools import cache

import numpy as np
import pytest
from redraw import holds, holds_about, holds_on_average
from sklearn.datasets import load_digits
from sklearn.kernel_approximation import Nystroem
from threadpoolctl import threadpool_limits

from lspc_helpers import (
    LSPC,
    LogisticRegression,
    gaussian_kernel,
    log_loss,
    sklearn_logistic,
    two_blobs,
    two_moons,
)

LAMS = [0.0001, 0.001, 0.01, 0.1, 0.3, 1, 3, 10, 30, 100]
LAYOUTS = {"row": [[-3, 0], [0, 0], [3, 0]], "triangle": [[-1.7, -1], [1.7, -1], [0, 1.9]]}


@cache
def unseen(seed, n=400):
    return two_blobs(n, seed + 100)


@cache
def logistic(seed):
    return LogisticRegression(lam=0).fit(*two_blobs(80, seed))


def lspc(seed, h=3, m=20, lam=0, floor=0, pick=0):
    return fitted(seed, h, m, lam, floor, pick)  # One cache key, however the call is spelled.


@cache
def fitted(seed, h, m, lam, floor, pick):
    return LSPC(h, lam, m, intercept=True, floor=floor, random_state=pick).fit(*two_blobs(80, seed))


@cache
def loss(seed, model, n=400):
    X, y = unseen(seed, n)
    return log_loss(y, model.predict_proba(X))


def gap(seed, n=400, **settings):
    return loss(seed, lspc(seed, **settings), n) - loss(seed, logistic(seed), n)


def design(X, model):
    return np.column_stack([np.ones(len(X)), gaussian_kernel(X, model.centers_, model.h)])


def true_class_probability(seed, model):
    X, y = unseen(seed)
    return model.predict_proba(X)[np.arange(len(y)), (y == 1).astype(int)]


@pytest.mark.slow
def test_least_squares_finds_the_probability_where_points_are_dense_and_leaves_the_band():
    def claim(seed):
        X, y = two_blobs(150, seed)
        x = X[:, :1]
        curve = LSPC(h=2, lam=1, intercept=True).fit(x, y).raw_scores(x)[:, 1]
        truth = 1 / (1 + np.exp(-2.2 / 0.95**2 * x[:, 0]))
        return np.median(abs(curve - truth)) < 0.06 and (curve.min() < 0 or curve.max() > 1)

    holds(claim)


def test_logistic_regression_has_the_lower_log_loss():
    holds(lambda seed: gap(seed) > 0)


def test_the_gap_varies_severalfold_over_five_draws():
    def claim(seed):
        gaps = [gap(1000 + (seed + step) % 40) for step in range(5)]
        return max(gaps) > 2 * min(gaps)

    holds(claim)


def test_the_accuracies_stay_within_two_points():
    def claim(seed):
        return abs(logistic(seed).score(*unseen(seed)) - lspc(seed).score(*unseen(seed))) < 0.02

    holds(claim)


def test_a_few_points_carry_much_of_the_loss():
    def claim(seed):
        costs = np.sort(-np.log(np.maximum(true_class_probability(seed, lspc(seed)), 1e-15)))
        return costs[-5:].sum() > costs.sum() / 4

    holds(claim)


def test_a_floor_is_a_cheap_remedy():
    holds(lambda seed: gap(seed, floor=0.001) < gap(seed) / 2)


@pytest.mark.slow
def test_logistic_regression_wins_for_all_six_picks_of_the_centers():
    holds(lambda seed: all(gap(seed, pick=pick) > 0 for pick in range(6)))


@pytest.mark.slow
def test_the_centers_alone_move_the_log_loss():
    holds(lambda seed: np.ptp([gap(seed, pick=pick) for pick in range(6)]) > 0.02)


@pytest.mark.slow
def test_many_wide_kernels_are_the_danger():
    holds(lambda seed: gap(seed, h=1.5, m=80) > 2 * gap(seed, h=0.3, m=80))


@pytest.mark.slow
def test_without_a_penalty_more_centers_are_much_worse():
    holds(lambda seed: loss(seed, lspc(seed, 1.5, 80)) > 2 * loss(seed, lspc(seed, 1.5, 20)))


@pytest.mark.slow
def test_a_few_wide_kernels_are_much_safer():
    holds(lambda seed: loss(seed, lspc(seed, 1.5, 80)) > 2 * loss(seed, lspc(seed)))


@pytest.mark.parametrize("lam", [0.001, 1])
@pytest.mark.slow
def test_a_penalty_mends_many_wide_kernels(lam):
    holds(lambda seed: loss(seed, lspc(seed, 1.5, 80)) > 2 * loss(seed, lspc(seed, 1.5, 80, lam)))


@pytest.mark.slow
def test_a_few_narrow_kernels_lose_accuracy():
    def claim(seed):
        return lspc(seed, 0.3).score(*unseen(seed)) < lspc(seed).score(*unseen(seed)) - 0.05

    holds(claim)


@pytest.mark.slow
def test_a_larger_condition_number_need_not_mean_a_larger_loss():
    def claim(seed):
        wide, many = lspc(seed, 6, 20), lspc(seed, 1.5, 40)
        ours, theirs = (np.linalg.cond(design(two_blobs(80, seed)[0], m)) for m in (wide, many))
        return ours > theirs and loss(seed, wide) < loss(seed, many)

    holds(claim)


@pytest.mark.slow
def test_orthonormal_columns_overfit_just_as_wildly():
    def claim(seed):
        (X, y), model = two_blobs(80, seed), lspc(seed, 1.5, 80)
        Q, R = np.linalg.qr(design(X, model))
        scores = design(unseen(seed)[0], model) @ np.linalg.solve(R, Q.T @ (y == 1))
        ours = model.raw_scores(unseen(seed)[0])[:, 1]
        return np.ptp(scores) > 10 and np.isclose(np.ptp(scores), np.ptp(ours), rtol=0.01)

    holds(claim)


@pytest.mark.slow
def test_with_every_row_as_a_center_the_design_loses_rank():
    def claim(seed):
        return np.linalg.matrix_rank(design(two_blobs(80, seed)[0], lspc(seed, 1.5, 160, 1))) < 130

    holds(claim)


def best_ridge_gap(seed):
    return min(gap(seed, h=1.5, m=160, lam=lam) for lam in LAMS)


@pytest.mark.slow
def test_a_larger_penalty_lowers_the_log_loss():
    holds(lambda seed: best_ridge_gap(seed) < gap(seed, h=1.5, m=160, lam=0.001))


@pytest.mark.slow
def test_the_best_penalty_trails_in_about_four_draws_of_five():
    holds_about(4 / 5, lambda seed: best_ridge_gap(seed) > 0)


@pytest.mark.slow
def test_on_plenty_ridge_still_trails():
    holds(lambda seed: gap(seed, 10_000, h=1.5, m=160, lam=1) > 0)


@pytest.mark.slow
def test_on_plenty_ridge_helps_on_average():
    holds_on_average(lambda seed: gap(seed, 10_000) - gap(seed, 10_000, h=1.5, m=160, lam=1))


@pytest.mark.slow
def test_lspc_wins_on_the_moons():
    def claim(seed):
        train, (X, y) = two_moons(100, seed), two_moons(1000, seed + 100)
        models = LSPC(h=0.5, lam=0.1, floor=0.001), LogisticRegression()
        bent, straight = (log_loss(y, each.fit(*train).predict_proba(X)) for each in models)
        return bent < straight

    holds(claim)


def three_blobs(layout, n, seed):
    y = np.repeat([0, 1, 2], n)
    return np.array(LAYOUTS[layout])[y] + np.random.default_rng(seed).normal(0, 0.95, (3 * n, 2)), y


def one_vs_rest(X, y, X_new):
    P = np.array([LogisticRegression().fit(X, y == c).predict_proba(X_new)[:, 1] for c in range(3)])
    return (P / P.sum(axis=0)).T


@cache
def three_losses(layout, seed):
    train, (X, y) = three_blobs(layout, 50, seed), three_blobs(layout, 400, seed + 100)
    return {
        "lspc": log_loss(y, LSPC(1.5, 1, intercept=True, floor=0).fit(*train).predict_proba(X)),
        "one-vs-rest": log_loss(y, one_vs_rest(*train, X)),
        "softmax": log_loss(y, LogisticRegression().fit(*train).predict_proba(X)),
    }


def ranking(layout, seed):
    return sorted(three_losses(layout, seed), key=three_losses(layout, seed).get)


@pytest.mark.slow
@pytest.mark.parametrize("other", ["lspc", "softmax"])
def test_in_a_row_one_vs_rest_is_worst_on_average(other):
    def gain(seed):
        losses = three_losses("row", seed)
        return losses["one-vs-rest"] - losses[other]

    holds_on_average(gain)


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_softmax_is_best(layout):
    holds(lambda seed: ranking(layout, seed)[0] == "softmax")


@pytest.mark.slow
def test_on_the_triangle_lspc_comes_last_on_average():
    def gain(seed):
        losses = three_losses("triangle", seed)
        return losses["lspc"] - losses["one-vs-rest"]

    holds_on_average(gain)


@pytest.mark.slow
def test_in_an_outer_cloud_one_vs_rest_gives_about_three_quarters():
    def claim(seed):
        P = one_vs_rest(*three_blobs("row", 50, seed), [[-3, 0], [3, 0]])
        return np.allclose([P[0, 0], P[1, 2]], 3 / 4, atol=0.05)

    holds(claim)


@pytest.mark.slow
def test_with_25_centers_lspc_is_less_accurate_on_the_digits():
    pixels, digit = load_digits(return_X_y=True)

    def claim(seed):  # LSPC may even pick its settings on the test rows, and the rival may not.
        old, _, new = np.split(np.random.default_rng(seed).permutation(len(digit)), [900, 1300])
        X, y, X_new, y_new = pixels[old] / 16, digit[old], pixels[new] / 16, digit[new]
        grid = [LSPC(h, lam, centers=X[:25]) for h in (1, 1.5, 3, 6) for lam in (1, 0.01, 0.0001)]
        kernels = Nystroem(gamma=1 / (2 * 3**2), n_components=25, random_state=0).fit(X[:25])
        rival = sklearn_logistic(0.01, max_iter=1000).fit(kernels.transform(X), y)
        ours = max(model.fit(X, y).score(X_new, y_new) for model in grid)
        return ours < rival.score(kernels.transform(X_new), y_new)

    with threadpool_limits(1):
        holds(claim)


@pytest.mark.slow
def test_on_20_rows_logistic_regression_calls_points_impossible_in_about_half_the_draws():
    def claim(seed):
        model = LogisticRegression(lam=1e-6).fit(*two_blobs(10, seed))
        return true_class_probability(seed, model).min() < 1e-15

    holds_about(1 / 2, claim)


def test_with_an_intercept_and_no_penalty_the_scores_sum_to_1():
    holds(lambda seed: np.allclose(lspc(seed).raw_scores(unseen(seed)[0]).sum(1), 1, atol=1e-4))
