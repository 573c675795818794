"""The general claims of chapters 5 and 6 and their interlude, on draws that they don't show."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lspc_helpers import (
    GaussianClassifier,
    LogisticRegression,
    load_pokemon,
    load_vowels,
    two_blobs,
)


def test_most_new_pokemon_match_no_old_one_in_both_defenses():
    pokemon = load_pokemon()
    pairs = pokemon[["defense", "sp_defense"]].apply(tuple, axis=1)
    seen = set(pairs[pokemon.number < 400])
    assert (75, 71) not in seen
    assert np.mean([pair in seen for pair in pairs[pokemon.number >= 400]]) < 0.5


def test_a_shared_covariance_is_steadier_and_more_accurate_on_few_pokemon():
    pokemon = load_pokemon()
    train, test = pokemon[pokemon.number < 400], pokemon[pokemon.number >= 400]
    samples = [train.groupby("type1").sample(15, random_state=seed) for seed in range(100, 130)]
    accuracy, variance = {}, {}
    for kind in ["separate", "shared", "diagonal"]:
        fits = [GaussianClassifier(kind).fit(s.loc[:, "hp":"speed"], s.type1) for s in samples]
        water = np.array([fit.predict(test.loc[:, "hp":"speed"]) == "Water" for fit in fits])
        accuracy[kind] = np.mean(water == (test.type1 == "Water").to_numpy())
        variance[kind] = water.var(axis=0).mean()
    assert accuracy["shared"] > max(accuracy["separate"], accuracy["diagonal"]) + 0.03
    assert variance["shared"] < variance["separate"]


def test_the_generative_lead_on_few_rows_goes_when_both_sides_are_regularized():
    draws, test = [two_blobs(10, seed) for seed in range(500, 550)], two_blobs(2000, 7)

    def accuracy(model):
        return np.mean([model.fit(*draw).score(*test) for draw in draws])

    gaussian, logistic = GaussianClassifier(), LogisticRegression(1e-4)
    lead = [gaussian.fit(*d).score(*test) - logistic.fit(*d).score(*test) for d in draws]
    assert np.mean(lead) > 3 * np.std(lead, ddof=1) / np.sqrt(len(lead))
    shrunk = [LinearDiscriminantAnalysis(solver="lsqr", shrinkage=s) for s in (0.1, 0.5, 1)]
    penalized = [LogisticRegression(lam) for lam in (1, 10, 100)]
    assert max(map(accuracy, shrunk)) == pytest.approx(max(map(accuracy, penalized)), abs=0.005)
    assert accuracy(shrunk[1]) == pytest.approx(accuracy(penalized[1]), abs=0.005)  # As shown.


def test_on_long_thin_clouds_a_penalty_does_not_close_the_generative_lead():
    stretch = np.array([[3, 3], [-0.4, 0.4]])  # Slanted, so that standardizing can't undo it.
    draws = [two_blobs(10, seed) for seed in range(50)]
    X_test, y_test = two_blobs(2000, 700)

    def accuracies(model):
        return np.array(
            [model.fit(X @ stretch, y).score(X_test @ stretch, y_test) for X, y in draws]
        )

    penalized = [accuracies(LogisticRegression(lam)) for lam in (0.001, 0.01, 0.1, 0.3, 1, 10)]
    lead = accuracies(GaussianClassifier()) - max(penalized, key=np.mean)
    assert np.mean(lead) > 3 * np.std(lead, ddof=1) / np.sqrt(len(lead))


def wake_word(seed, copies=1):
    """Return the probabilities and the truth, for the speakers left out of a random third."""
    vowels = load_vowels()
    X, y = np.log(vowels[["f1", "f2"]].to_numpy()), (vowels.word == "hood").to_numpy()
    chosen = np.random.default_rng(seed).choice(vowels.speaker.unique(), 25, replace=False)
    train = vowels.speaker.isin(chosen).to_numpy()
    rows = np.repeat(np.flatnonzero(train), np.where(y[train], copies, 1))
    squares = PolynomialFeatures(2, include_bias=False)
    model = make_pipeline(StandardScaler(), squares, LogisticRegression(0.1))
    return model.fit(X[rows], y[rows]).predict_proba(X[~train])[:, 1], y[~train]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("miss_cost", [9, 49])
def test_the_threshold_from_very_unequal_costs_beats_one_half(seed, miss_cost):
    p, truth = wake_word(seed)

    def cost(threshold):
        return np.sum(p[~truth] >= threshold) + miss_cost * np.sum(p[truth] < threshold)

    assert cost(1 / (1 + miss_cost)) < cost(0.5)


@pytest.mark.parametrize("seed", range(5))
def test_balancing_the_classes_gains_little_in_ranking_and_acts_like_a_lower_threshold(seed):
    (p, truth), (balanced, _) = wake_word(seed), wake_word(seed, copies=9)
    assert roc_auc_score(truth, balanced) < roc_auc_score(truth, p) + 0.01
    assert np.mean((balanced >= 0.5) == (p >= 0.1)) >= 0.95
