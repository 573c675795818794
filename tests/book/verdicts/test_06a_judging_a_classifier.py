"""The general claims of the interlude on judging, with the speakers divided afresh."""

from functools import cache

import numpy as np
import pytest
from redraw import DRAWS, holds, holds_about, holds_on_average
from scipy.stats import sem
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lspc_helpers import LogisticRegression, load_vowels, log_loss, two_blobs

VOWELS = load_vowels()
X, Y = np.log(VOWELS[["f1", "f2"]].to_numpy()), (VOWELS.word == "hood").to_numpy()


@cache
def wake_word(seed, copies=1):
    """Return the probabilities and the truth, for the validation and for the test speakers."""
    part = (1 + np.random.default_rng(seed).permutation(76))[VOWELS.speaker - 1] % 3
    rows = np.repeat(np.flatnonzero(part == 0), np.where(Y[part == 0], copies, 1))
    squares = PolynomialFeatures(2, include_bias=False)
    model = make_pipeline(StandardScaler(), squares, LogisticRegression(0.1))
    p = model.fit(X[rows], Y[rows]).predict_proba(X)[:, 1]
    return [(p[part == i], Y[part == i]) for i in (1, 2)]


def cost(seed, threshold, miss_cost=9, on_test=False):
    p, truth = wake_word(seed)[on_test]
    return np.sum(p[~truth] >= threshold) + miss_cost * np.sum(p[truth] < threshold)


def cheapest(seed):
    p, truth = wake_word(seed)[0]
    return min(p[truth], key=lambda threshold: cost(seed, threshold))


def precision(p, truth, threshold):
    return truth[p >= threshold].mean()


def test_a_low_threshold_trades_precision_for_recall():
    def traded(seed):
        p, truth = wake_word(seed)[0]
        fewer_real = precision(p, truth, 0.01) < precision(p, truth, 0.5)
        return fewer_real and np.mean(p[truth] >= 0.01) > np.mean(p[truth] >= 0.5)

    holds(traded)


def test_a_rarer_word_raises_the_accuracy():
    def negatives_are_easier(seed):
        p, truth = wake_word(seed)[0]
        return np.mean(p[~truth] < 0.5) > np.mean(p[truth] >= 0.5)

    holds(negatives_are_easier)


@pytest.mark.parametrize("miss_cost", [9, 49])
def test_the_threshold_from_very_unequal_costs_beats_one_half(miss_cost):
    holds(lambda s: cost(s, 1 / (1 + miss_cost), miss_cost) < cost(s, 0.5, miss_cost))


@pytest.mark.parametrize(("miss_cost", "ratio"), [(9, 2), (49, 6)])
def test_one_half_costs_about_twice_as_much_at_nine_and_six_times_at_49(miss_cost, ratio):
    ratios = [cost(s, 0.5, miss_cost) / cost(s, 1 / (1 + miss_cost), miss_cost) for s in DRAWS]
    assert np.median(ratios) == pytest.approx(ratio, rel=0.2)


def test_at_a_miss_cost_of_two_the_formula_wins_about_half_the_time():
    holds_about(0.5, lambda seed: cost(seed, 1 / 3, 2) < cost(seed, 0.5, 2))


def test_the_formula_seldom_finds_the_very_bottom():
    holds(lambda seed: cost(seed, cheapest(seed)) < cost(seed, 0.1))


def test_the_cheapest_thresholds_cost_is_optimistic():
    def per_row(seed, on_test):
        return cost(seed, cheapest(seed), on_test=on_test) / len(wake_word(seed)[on_test][0])

    holds_on_average(lambda seed: per_row(seed, True) - per_row(seed, False))


def test_both_lower_thresholds_beat_one_half_on_new_speakers():
    def both_win(seed):
        half, *lower = (cost(seed, t, on_test=True) for t in (0.5, 0.1, cheapest(seed)))
        return max(lower) < half

    holds(both_win)


@pytest.mark.slow
def test_balancing_gains_little_in_ranking_and_acts_like_a_lower_threshold():
    def alike(seed):
        (p, truth), (balanced, _) = wake_word(seed)[0], wake_word(seed, copies=9)[0]
        gain = roc_auc_score(truth, balanced) - roc_auc_score(truth, p)
        return gain < 0.01 and np.mean((balanced >= 0.5) == (p >= 0.1)) >= 0.95

    holds(alike)


@pytest.mark.slow
def test_balancing_raises_the_recall_at_one_half():
    def recall(seed, **copies):
        p, truth = wake_word(seed, **copies)[0]
        return np.mean(p[truth] >= 0.5)

    holds(lambda seed: recall(seed, copies=9) > recall(seed))


@pytest.mark.slow
def test_balancing_or_dividing_by_ten_spoils_the_probabilities():
    def spoiled(seed):
        (p, truth), (balanced, _) = wake_word(seed)[0], wake_word(seed, copies=9)[0]
        ours, *others = (log_loss(truth, np.c_[1 - q, q]) for q in (p, balanced, p / 10))
        return ours < min(others)

    holds(spoiled)


def test_an_interval_catches_the_accuracy_about_19_times_in_20():
    def catches(seed):
        a = np.random.default_rng(seed).binomial(100, 0.8) / 100
        return abs(a - 0.8) <= 2 * np.sqrt(a * (1 - a) / 100)

    holds_about(0.95, catches)


def test_with_four_pairs_luck_passes_three_standard_errors_about_once_in_twenty():
    def fooled(seed):
        d = np.random.default_rng(seed).normal(size=(1000, 4))
        return np.mean(np.abs(d.mean(axis=1)) > 3 * sem(d, axis=1))

    holds(lambda seed: 0.03 < fooled(seed) < 0.08)


def test_repeated_splits_give_too_small_a_standard_error():
    def leads(seed):
        """How far the first feature's sign leads the second's, on 20 test sets of one sample."""
        (X, y), rng = two_blobs(100, seed), np.random.default_rng(seed)
        right = np.sign(X) == y[:, None]
        return [-np.diff(right[rng.permutation(200)[:60]].mean(axis=0))[0] for _ in range(20)]

    true_error = np.std([np.mean(leads(seed)) for seed in DRAWS], ddof=1)
    holds(lambda seed: sem(leads(seed)) < true_error)
