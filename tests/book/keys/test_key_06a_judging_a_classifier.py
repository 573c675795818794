"""The predictions of the interlude on judging, against the experiments that settle them."""


def test_wake_up(settled):
    precision = settled.numbers(threshold=0.01)[0]
    settled.check(
        a=precision < 0.05,
        b=0.05 <= precision < 0.15,
        c=0.15 <= precision < 0.6,
        d=precision >= 0.6,
    )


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
        settled.check(a=ratio > 30, b=4 <= ratio <= 9, c=1.5 <= ratio < 3, d=ratio < 1.5)
