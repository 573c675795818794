"""The general claims of the interlude on judging, with the speakers divided afresh."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from chapter_code import Chapter
from redraw import DRAWS, holds, holds_about, holds_on_average

from lspc_helpers import two_blobs

book = Chapter("06a_judging_a_classifier")


@cache
def divided(seed):
    part = book.inside("validation_rows", draw=seed).speakers % 3
    return book.given(vowels=book.vowels, train=part == 0, valid=part == 1, test=part == 2)


def rows(seed, on_test=False):
    """Return the truth and the probabilities, for the validation or for the test speakers."""
    chapter = divided(seed)
    return (chapter.truth_test, chapter.p_test) if on_test else (chapter.truth, chapter.p)


def cost(seed, threshold, miss_cost=9, on_test=False):
    truth, p = rows(seed, on_test)
    return book.cost(truth, p >= threshold, miss_cost)


def cheapest(seed):
    return divided(seed).choices["Cheapest on validation"]


def judged(seed, p, threshold=0.5):
    names = "auc", "loss", "precision", "recall"
    return SimpleNamespace(**dict(zip(names, divided(seed).compare(p, threshold), strict=True)))


def test_a_low_threshold_trades_precision_for_recall():
    def traded(seed):
        low, half = (judged(seed, divided(seed).p, threshold) for threshold in (0.01, 0.5))
        return low.precision < half.precision and low.recall > half.recall

    holds(traded)


def test_a_rarer_word_raises_the_accuracy():
    def accuracy(seed, share):
        return divided(seed).inside("rarer", share=share).accuracy

    holds(lambda seed: accuracy(seed, 0.01) > accuracy(seed, 0.1))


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
        return cost(seed, cheapest(seed), on_test=on_test) / len(rows(seed, on_test)[0])

    holds_on_average(lambda seed: per_row(seed, True) - per_row(seed, False))


def test_both_lower_thresholds_beat_one_half_on_new_speakers():
    def both_win(seed):
        half, *lower = (cost(seed, t, on_test=True) for t in divided(seed).choices.values())
        return max(lower) < half

    holds(both_win)


@pytest.mark.slow
def test_balancing_gains_little_in_ranking_and_acts_like_a_lower_threshold():
    def alike(seed):
        p, balanced = divided(seed).p, divided(seed).p_balanced
        gain = judged(seed, balanced).auc - judged(seed, p).auc
        return gain < 0.01 and np.mean((balanced >= 0.5) == (p >= 0.1)) >= 0.95

    holds(alike)


@pytest.mark.slow
def test_balancing_raises_the_recall_at_one_half():
    holds(lambda s: judged(s, divided(s).p_balanced).recall > judged(s, divided(s).p).recall)


@pytest.mark.slow
def test_balancing_or_dividing_by_ten_spoils_the_probabilities():
    def spoiled(seed):
        p, balanced = divided(seed).p, divided(seed).p_balanced
        ours, *others = (judged(seed, q).loss for q in (p, balanced, p / 10))
        return ours < min(others)

    holds(spoiled)


def test_an_interval_catches_the_accuracy_about_19_times_in_20():
    def catches(seed):
        a = np.random.default_rng(seed).binomial(100, 0.8) / 100
        return abs(a - 0.8) <= 2 * np.sqrt(a * (1 - a) / 100)

    holds_about(0.95, catches)


def test_with_four_pairs_luck_passes_three_standard_errors_about_once_in_twenty():
    def fooled(seed):
        trials = np.random.default_rng(seed).normal(size=(1000, 4))
        means, errors = np.transpose([book.paired(differences, 0) for differences in trials])
        return np.mean(np.abs(means) > 3 * errors)

    holds(lambda seed: 0.03 < fooled(seed) < 0.08)


def test_repeated_splits_give_too_small_a_standard_error():
    def leads(seed):
        """How far the first feature's sign leads the second's, on 20 test sets of one sample."""
        (X, y), rng = two_blobs(100, seed), np.random.default_rng(seed)
        right = np.sign(X) == y[:, None]
        return [-np.diff(right[rng.permutation(200)[:60]].mean(axis=0))[0] for _ in range(20)]

    true_error = np.std([np.mean(leads(seed)) for seed in DRAWS], ddof=1)
    holds(lambda seed: book.paired(leads(seed), 0)[1] < true_error)
