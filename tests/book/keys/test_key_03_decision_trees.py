"""Chapter 3's predictions, checked against its experiments."""


def test_best_cut(settled):
    *others, lopsided = (settled.numbers(threshold=cut)[-1] for cut in (2.5, 3.5, 5.5))
    low, high = sorted(others)
    settled.check(a=lopsided < low, b=low < lopsided < high, c=lopsided > high)


def test_noisy_labels(settled):
    for draw in range(3):
        leaves = settled.numbers(max_depth=16, draw=draw)[0]
        settled.check(a=leaves < 24, b=24 <= leaves <= 72, c=150 <= leaves <= 250, d=leaves > 1000)
