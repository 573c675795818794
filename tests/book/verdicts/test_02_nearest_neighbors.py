"""Chapter 2's general claims, on fresh draws of its data."""

from functools import cache

import numpy as np
import pytest
from redraw import DRAWS, count, holds, holds_about, holds_on_average
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lspc_helpers import KNN, LogisticRegression, two_moons

TABLE = (1, 5, 15, 61)  # The values of k in the table on cross-validation.
PLATEAU = (7, 9, 15, 21)


@cache
def sample(seed):
    return two_moons(50, 2 * seed, 0.35), two_moons(500, 2 * seed + 1, 0.35)


@cache
def right(seed, k):
    train, (X, y) = sample(seed)
    return KNN(k).fit(*train).predict(X) == y


def accuracy(seed, k):
    return right(seed, k).mean()


@cache
def cross_validated_k(seed):
    (X, y), _ = sample(seed)
    folds = [np.arange(100) % 5 == turn for turn in range(5)]

    def hits(k):
        return sum(np.sum(KNN(k).fit(X[~f], y[~f]).predict(X[f]) == y[f]) for f in folds)

    return max(TABLE, key=hits)


def nine(seed, change, standardize=False):
    """Return the validation accuracy of 9 neighbors, after a change to the features."""
    (X, y), (X_valid, y_valid) = sample(seed)
    model = make_pipeline(StandardScaler(), KNN(9)) if standardize else KNN(9)
    return model.fit(change(X), y).score(change(X_valid), y_valid)


def stretch(factor):
    return lambda X: X * [1, factor]


def noise(seed, columns, size):
    rng = np.random.default_rng(seed)
    return lambda X: np.hstack([X, size * rng.normal(size=(len(X), columns))])


def test_sorted_rows_with_repeated_values_collapse_to_the_first_class_until_shuffled():
    def claim(seed):
        rng = np.random.default_rng(seed)
        y = np.repeat([0, 1], 200)
        X = rng.binomial(1, 0.3 + 0.4 * y[:, None], (400, 2))
        orders = np.arange(400), rng.permutation(400)
        as_sorted, shuffled = (KNN(5).fit(X[rows], y[rows]).predict(X[::5]) for rows in orders)
        return not as_sorted.any() and shuffled.any()

    holds(claim)


def test_more_voters_beat_one_on_fresh_points():
    holds(lambda seed: accuracy(seed, 15) > accuracy(seed, 1))


@pytest.mark.slow
def test_a_large_k_errs_the_other_way():
    holds(lambda seed: accuracy(seed, 99) < accuracy(seed, 15))


@pytest.mark.slow
def test_at_99_the_boundary_is_almost_straight():
    def claim(seed):
        train, (X, _) = sample(seed)
        called = KNN(99).fit(*train).predict(X[::4])
        return LogisticRegression(lam=0.01).fit(X[::4], called).score(X[::4], called) > 0.9

    holds(claim)


def test_with_unequal_classes_so_wide_a_vote_always_names_the_commoner():
    def claim(seed):
        (X, _), (X_valid, _) = sample(seed)
        return all(KNN(99).fit(X, np.repeat([-1, 1], [49, 51])).predict(X_valid[::20]) == 1)

    holds(claim)


@pytest.mark.slow
def test_the_peak_moves_but_is_broad():
    holds(lambda seed: np.ptp([accuracy(seed, k) for k in PLATEAU]) < 0.03)
    assert count(lambda seed: accuracy(seed, 15) >= max(accuracy(seed, k) for k in PLATEAU)) < 30


@pytest.mark.slow
def test_the_validation_score_of_the_chosen_k_is_flattering():
    def flattery(seed):
        halves = np.array([right(seed, k).reshape(-1, 2).mean(axis=0) for k in PLATEAU])
        # Each half of the rows chooses in turn, and the other half is its test set.
        return np.mean(halves.max(axis=0) - halves[halves.argmax(axis=0), [1, 0]])

    holds_on_average(flattery)


@pytest.mark.slow
def test_cross_validation_agrees_with_the_validation_set_about_two_times_in_five():
    holds_about(2 / 5, lambda s: cross_validated_k(s) == max(TABLE, key=lambda k: accuracy(s, k)))


@pytest.mark.slow
def test_cross_validations_pick_loses_about_one_point_on_average():
    lost = [max(accuracy(s, k) for k in TABLE) - accuracy(s, cross_validated_k(s)) for s in DRAWS]
    assert 0.005 < np.mean(lost) < 0.015


@pytest.mark.slow
@pytest.mark.parametrize("factor", [0.01, 100])
def test_stretching_or_shrinking_a_feature_costs_accuracy(factor):
    holds(lambda seed: nine(seed, stretch(factor)) < accuracy(seed, 9))


def test_stretching_the_vertical_feature_lines_the_neighbors_up_in_a_row():
    def claim(seed):
        (X, y), _ = sample(seed)
        voters = KNN(9).fit(X * [1, 100], y).neighbors([[0.2, 0.1 * 100]])[0]
        across, up = np.ptp(X[voters], axis=0)
        return across > 3 * up

    holds(claim)


@pytest.mark.slow
def test_standardizing_cancels_the_units():
    holds(lambda seed: nine(seed, stretch(100), True) == nine(seed, stretch(1), True))


def test_standardizing_wins_on_the_wines():
    wines = load_wine(return_X_y=True)

    def claim(seed):
        X1, X2, y1, y2 = train_test_split(*wines, test_size=0.3, random_state=seed)
        scaled = make_pipeline(StandardScaler(), KNN(5))
        return scaled.fit(X1, y1).score(X2, y2) > KNN(5).fit(X1, y1).score(X2, y2)

    holds(claim)


def test_one_neighbor_is_perfect_on_its_training_set_even_with_shuffled_labels():
    def claim(seed):
        (X, y), _ = sample(seed)
        shuffled = np.random.default_rng(seed).permutation(y)
        return KNN(1).fit(X, shuffled).score(X, shuffled) == 1

    holds(claim)


@pytest.mark.slow
def test_faint_noise_does_no_harm_until_it_is_standardized():
    def claim(seed):
        raw, scaled = (nine(seed, noise(seed, 10, 0.01), on) for on in (False, True))
        return abs(raw - accuracy(seed, 9)) < 0.01 and scaled < raw

    holds(claim)


@pytest.mark.slow
def test_columns_of_noise_take_over_the_distance():
    holds(lambda s: accuracy(s, 9) > nine(s, noise(s, 10, 1)) > nine(s, noise(s, 50, 1)))


@pytest.mark.slow
def test_on_the_raw_wines_the_widest_feature_decides_most_answers_alone():
    wines, grapes = load_wine(return_X_y=True)
    widest = [wines.std(axis=0).argmax()]

    def agreement(seed):
        X1, X2, y1, _ = train_test_split(wines, grapes, test_size=0.3, random_state=seed)
        alone = KNN(5).fit(X1[:, widest], y1).predict(X2[:, widest])
        return np.mean(alone == KNN(5).fit(X1, y1).predict(X2))

    assert np.mean([agreement(seed) for seed in DRAWS]) > 0.85
