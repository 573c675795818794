"""The predictions of the interlude on bias and variance, against its experiments."""

import numpy as np


def test_many_samples(settled):
    variance, bias, *_ = np.subtract(settled.numbers(k=75), settled.numbers(k=1))
    settled.check(
        a=variance < 0 and bias < 0.02, b=bias < 0 < variance, c=variance < 0 and bias >= 0.02
    )


def test_more_rows(settled):
    def gain(depth):
        few, _, many, *_ = settled.numbers(max_depth=depth)
        return few - many

    settled.check(a=0 <= gain(5) < gain(1), b=gain(5) > gain(1), c=gain(5) < 0)


def test_grow_a_crowd(settled):
    for draw in range(5):
        error = settled.numbers(n_trees=51, draw=draw)[0]
        a, b, c = (abs(error - option) < 0.015 for option in (0.12, 0.09, 0.06))
        settled.check(a=a, b=b, c=c)
