"""Chapter 5's general claims, on splits and samples that it doesn't show."""

from functools import cache

import numpy as np
import pytest
from redraw import DRAWS, holds, holds_about, holds_on_average

from lspc_helpers import GaussianClassifier, load_pokemon

POKEMON = load_pokemon()
STATS, TYPES = POKEMON.loc[:, "hp":"speed"].to_numpy(), POKEMON.type1.to_numpy()
EARLY = (POKEMON.number < 400).to_numpy()
TWO, SIX = (2, 4), (0, 1, 2, 3, 4, 5)


@cache
def right_of_70(kind, columns, seed):
    X = STATS[:, columns]
    train, test = np.split(np.random.default_rng(seed).permutation(len(X)), [140])
    return np.sum(
        GaussianClassifier(kind).fit(X[train], TYPES[train]).predict(X[test]) == TYPES[test]
    )


def gain_from_sharing(seed):
    return right_of_70("shared", SIX, seed) - right_of_70("separate", SIX, seed)


@cache
def few_rows_are_right(kind, n_per, seed):
    """Say which late Pokémon a fit to a few early ones gets right."""
    rng = np.random.default_rng(seed)
    pools = [np.flatnonzero(EARLY & (name == TYPES)) for name in ("Water", "Normal")]
    rows = np.concatenate([rng.choice(pool, n_per, replace=False) for pool in pools])
    model = GaussianClassifier(kind).fit(STATS[rows], TYPES[rows])
    return model.predict(STATS[~EARLY]) == TYPES[~EARLY]


def accuracy(kind, n_per, seed):
    return few_rows_are_right(kind, n_per, seed).mean()


def test_most_new_pokemon_match_no_old_one_in_both_defenses():
    seen = set(map(tuple, STATS[EARLY][:, TWO]))
    assert (75, 71) not in seen
    assert np.mean([tuple(pair) in seen for pair in STATS[~EARLY][:, TWO]]) < 0.5


def test_dividing_by_n_gives_too_small_a_variance():
    def variances(seed):
        return np.random.default_rng(seed).normal(size=(2000, 4)).var(axis=1)

    holds(lambda seed: variances(seed).mean() == pytest.approx(3 / 4, abs=0.05))


def test_more_features_help_on_average():
    holds_on_average(lambda s: right_of_70("separate", SIX, s) - right_of_70("separate", TWO, s))


def test_sharing_helps_on_average():
    holds_on_average(gain_from_sharing)


def test_sharing_wins_about_seven_splits_in_ten():
    holds_about(0.7, lambda seed: gain_from_sharing(seed) > 0)


def test_the_lectures_split_flatters_sharing():
    holds_on_average(lambda seed: (54 - 45) / 2 - gain_from_sharing(seed))


def test_dropping_the_correlations_is_a_poor_trade():
    holds_on_average(lambda s: right_of_70("separate", SIX, s) - right_of_70("diagonal", SIX, s))


@pytest.mark.parametrize("kind", ["separate", "shared", "diagonal"])
def test_on_four_rows_per_type_none_averages_over_sixty_percent(kind):
    assert np.mean([accuracy(kind, 4, seed) for seed in DRAWS]) < 0.6


@pytest.mark.slow
@pytest.mark.parametrize("n_per", [8, 15, 60])
@pytest.mark.parametrize("rival", ["separate", "diagonal"])
def test_from_eight_rows_per_type_sharing_leads_on_average(n_per, rival):
    holds_on_average(lambda seed: accuracy("shared", n_per, seed) - accuracy(rival, n_per, seed))


def test_a_shared_covariance_changes_less_from_one_training_set_to_the_next():
    def variance(kind):
        return np.var([few_rows_are_right(kind, 15, seed) for seed in DRAWS], axis=0).mean()

    assert variance("shared") < variance("separate")
