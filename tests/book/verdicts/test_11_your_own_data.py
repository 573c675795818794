"""Chapter 11's general claims, with the rows dealt into fresh folds."""

from functools import cache

import numpy as np
import pytest
from redraw import holds, holds_on_average
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from lspc_helpers import (
    KNN,
    LSPC,
    SVM,
    DecisionTree,
    GaussianClassifier,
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


@pytest.mark.slow
def test_of_the_three_the_tree_fits_its_training_rows_best():
    def claim(seed):
        rows = np.random.default_rng(seed).permutation(210)[:168]
        X, y = STATS[rows][:, [2, 3]], IS_NORMAL[rows]
        X = (X - X.mean(axis=0)) / X.std(axis=0)
        smooth = LSPC(h=np.sqrt(2), lam=0.1), SVM(kernel="rbf", h=np.sqrt(2))
        tree = DecisionTree(max_depth=5, min_samples_leaf=5).fit(X, y).score(X, y)
        return all(tree > model.fit(X, y).score(X, y) for model in smooth)

    holds(claim)


@pytest.mark.slow
@pytest.mark.parametrize("covariance", ["diagonal", "separate"])
def test_a_category_that_one_class_never_shows_can_ruin_a_gaussian(covariance):
    def loss(seed):
        rng, y = np.random.default_rng(seed), np.tile([0, 1], 600)
        good = rng.normal(2 * y, 1)
        rare = rng.random(1200) < 0.05  # It says nothing about the class.
        rare[:200] &= y[:200] == 1
        rare[1] = True
        without, with_it = (
            GaussianClassifier(covariance).fit(X[:200], y[:200]).score(X[200:], y[200:])
            for X in (good[:, None], np.column_stack([good, rare]))
        )
        return without - with_it

    holds(lambda seed: loss(seed) > 0.1)


@pytest.mark.slow
def test_picking_features_on_all_rows_flatters_the_score():
    def accuracy(seed):
        X, y = np.random.default_rng(seed).normal(size=(100, 500)), np.tile([0, 1], 50)
        best = np.argsort(-abs((y - 0.5) @ X))[:10]
        return np.mean(held_out(GaussianClassifier(), X[:, best], y, seed) == y)

    holds(lambda seed: accuracy(seed) > 0.6)  # The features are noise, so the truth is 0.5.


@pytest.mark.slow
def test_the_chosen_threshold_is_a_little_lucky():
    def luck(seed):
        flagged = p_normal(seed)[:, None] >= np.arange(1, 100) / 100
        choosing, fresh = (
            2
            * flagged[rows][IS_NORMAL[rows]].sum(axis=0)
            / (flagged[rows].sum(axis=0) + IS_NORMAL[rows].sum())
            for rows in np.random.default_rng(seed).permutation(210).reshape(2, -1)
        )
        # Each half chooses once, so that an easier half cancels out.
        return choosing.max() - fresh[choosing.argmax()] + fresh.max() - choosing[fresh.argmax()]

    holds_on_average(luck)
