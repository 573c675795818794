"""The predictions of the interlude on judging, against the experiments that settle them."""


def test_wake_up(settled):
    precision = settled.numbers(threshold=0.01)[0]
    offered = {"a": 0.01, "b": 0.1, "c": 0.25, "d": 0.7}
    settled.check(**{letter: abs(precision - value) < 0.04 for letter, value in offered.items()})


def test_rarer(settled):
    before, after = settled.numbers(), settled.numbers(share=0.001)
    auc, accuracy = after[0] - before[0], after[-1] - before[-1]
    settled.check(
        a=auc < 0 and accuracy < 0,
        b=auc > 0 and accuracy > 0,
        c=auc == 0 and accuracy < 0,
        d=auc == 0 and accuracy > 0,
    )


def test_price(settled):
    for draw in range(4):
        half, formula, *_ = settled.numbers(miss_cost=49, draw=draw)
        ratio = half / formula
        settled.check(a=ratio < 1.5, b=4 <= ratio <= 10, c=1.5 <= ratio < 3, d=ratio > 30)
