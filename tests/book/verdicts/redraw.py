"""A chapter's general claims, put to data that the chapter has not seen.

A claim is a predicate of a seed. The text may state it flatly if it holds on 36 of the 40 draws.
Otherwise the text says how often it holds, and the test checks that share.
"""

import numpy as np

DRAWS = range(1000, 1040)  # No chapter uses these seeds, and no test may choose others.


def count(claim):
    return sum(bool(claim(seed)) for seed in DRAWS)


def holds(claim):
    """Check a claim that the text makes flatly."""
    found = count(claim)
    assert found >= 36, f"It holds on {found} of 40 draws. Say how often, or claim less."


def holds_about(share, claim):
    """Check a claim of which the text says how often it holds, to within two standard errors."""
    found = count(claim)
    assert abs(found - 40 * share) <= 2 * np.sqrt(40 * share * (1 - share)), f"{found} of 40"


def holds_on_average(gain):
    """Check that a gain which the text claims on average is two standard errors above 0."""
    gains = [gain(seed) for seed in DRAWS]
    mean, error = np.mean(gains), np.std(gains, ddof=1) / np.sqrt(len(gains))
    assert mean > 2 * error, f"The mean gain is {mean:.3g} ± {error:.3g}."
