"""Chapter 11's general claims, with the rows dealt into fresh folds."""

from functools import cache

import numpy as np
import pytest
from redraw import holds
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from lspc_helpers import (
    KNN,
    LSPC,
    SVM,
    DecisionTree,
    LogisticRegression,
    load_pokemon,
    load_vowels,
)

POKEMON, VOWELS = load_pokemon(), load_vowels()
STATS = POKEMON[["hp", "attack", "defense", "sp_attack", "sp_defense", "speed"]].to_numpy()
IS_NORMAL = (POKEMON["type1"] == "Normal").to_numpy()
MODELS = {
    "LSPC": LSPC(h=np.sqrt(6), lam=0.1),
    "SVM": SVM(kernel="rbf", h=np.sqrt(6)),
    "Logistic": LogisticRegression(),
}


def held_out(model, X, y, seed, groups=None, answer="predict"):
    """Return each row's answer from the fold that held it out."""
    kind = StratifiedKFold if groups is None else StratifiedGroupKFold
    answers, rows = [], []
    for train, test in kind(5, shuffle=True, random_state=seed).split(X, y, groups):
        Z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        answers.append(getattr(model.fit(Z[train], y[train]), answer)(Z[test]))
        rows.append(test)
    return np.concatenate(answers)[np.argsort(np.concatenate(rows))]


@cache
def right(seed, name):
    return 1.0 * (held_out(MODELS[name], STATS, IS_NORMAL, seed) == IS_NORMAL)


@cache
def p_normal(seed):
    return held_out(MODELS["LSPC"], STATS, IS_NORMAL, seed, answer="predict_proba")[:, 1]


@pytest.mark.slow
def test_the_leaders_beat_the_baseline():
    holds(lambda seed: min(right(seed, "LSPC").mean(), right(seed, "SVM").mean()) > 0.65)


@pytest.mark.slow
def test_it_would_be_rash_to_crown_lspc():
    def claim(seed):
        gap = right(seed, "LSPC") - right(seed, "Logistic")
        return gap.mean() < 2 * gap.std(ddof=1) / np.sqrt(len(gap))

    holds(claim)


@pytest.mark.slow
def test_finding_nine_in_ten_takes_the_precision_to_about_a_half():
    def claim(seed):
        flagged = p_normal(seed) >= np.quantile(p_normal(seed)[IS_NORMAL], 0.1, method="lower")
        return 0.45 < IS_NORMAL[flagged].mean() < 0.6

    holds(claim)


@pytest.mark.slow
def test_a_high_threshold_buys_precision_with_most_of_the_recall():
    def claim(seed):
        high, even = p_normal(seed) >= 0.8, p_normal(seed) >= 0.5
        return IS_NORMAL[high].mean() > IS_NORMAL[even].mean() and high[IS_NORMAL].mean() < 0.5

    holds(claim)


def test_the_winner_of_a_contest_of_coins_scores_above_a_half():
    holds(lambda seed: np.random.default_rng(seed).binomial(210, 0.5, 13).max() > 105)


def test_a_row_number_leaks_a_sorted_label():
    rows, y = np.arange(210.0)[:, None], np.sort(IS_NORMAL)
    holds(lambda seed: np.mean(held_out(DecisionTree(), rows, y, seed) == y) > 0.98)


@pytest.mark.slow
def test_random_folds_promise_more_than_a_new_speaker_gets():
    X, y = VOWELS[["f0", "f1", "f2", "f3"]].to_numpy(), VOWELS["word"].factorize()[0]

    def accuracy(seed, groups):
        return np.mean(held_out(KNN(1), X, y, seed, groups) == y)

    holds(lambda seed: accuracy(seed, None) > accuracy(seed, VOWELS["speaker"]))
