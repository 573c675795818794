"""Chapter 9's predictions, checked against its experiments."""

LAMS = [1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]


def test_honest_curve(settled):
    for draw in range(4):
        rows = [settled.numbers(lam=lam, draw=draw) for lam in LAMS]
        by_training, by_loo, best = (min(rows, key=lambda row: row[i])[2] for i in range(3))
        way = (by_loo - best) / (by_training - best)
        settled.check(a=way < 0.25, b=way > 0.75, c=0.25 <= way <= 0.75)


def test_confidence(settled):
    first, middle, last = (settled.numbers(t=t)[0] for t in (1, 3, 15))
    settled.check(a=first > middle > last, b=first == middle == last, c=first > middle < last)
