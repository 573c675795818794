"""The predictions of the interlude on bias and variance, against its experiments."""

import numpy as np


def test_many_samples(settled):
    variance, bias, *_ = np.subtract(settled.numbers(k=75), settled.numbers(k=1))
    settled.check(a=variance < 0 and bias < 0, b=bias < 0 < variance, c=variance < 0 < bias)


def test_more_rows(settled):
    def gain(depth):
        few, _, many, *_ = settled.numbers(max_depth=depth)
        return few - many

    settled.check(a=gain(5) > 3 * gain(1), b=0 <= gain(5) < 2 * gain(1), c=gain(5) < 0)


def test_grow_a_crowd(settled):
    for draw in range(5):
        (one, _), (crowd, best) = (settled.numbers(n_trees=n, draw=draw) for n in (1, 51))
        settled.check(a=crowd > one, b=best + 0.01 < crowd < one, c=crowd <= best + 0.01)
