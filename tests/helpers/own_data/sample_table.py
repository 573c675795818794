"""One clean table, and ways to spoil it."""

import numpy as np
import pandas as pd
from pandas.testing import assert_frame_equal

RNG = np.random.default_rng(0)
CLEAN = pd.DataFrame(
    {
        "bill length": RNG.integers(300, 600, 40) / 10 + 0.05,
        "mass": np.r_[1032, RNG.integers(700, 1900, 39)],
        "island": RNG.choice(["Île", "北岛"], 40),
        "kind": ["cat", "dog"] * 20,
    }
).round(2)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
FEATURES = CLEAN.drop(columns="kind").astype({"mass": float, "island": object})


def assert_clean(data):
    assert_frame_equal(data.X.set_axis(FEATURES.columns, axis=1), FEATURES)
    assert list(data.y) == list(CLEAN.kind)


def changed(column, values):
    table = CLEAN.astype(object)
    table.loc[: len(values) - 1, column] = values
    return table


def grouped(mark):
    return CLEAN.assign(mass=[f"{mass:,}".replace(",", mark) for mass in CLEAN.mass])
