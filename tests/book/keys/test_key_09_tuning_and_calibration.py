"""Chapter 9's predictions, checked against its experiments."""

LAMS = [1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]


def test_honest_curve(settled):
    for draw in range(4):
        rows = [settled.numbers(lam=lam, draw=draw) for lam in LAMS]
        least = min(row[1] for row in rows)
        for lam, (_, left_out, test) in zip(LAMS, rows, strict=True):
            if left_out == least:  # As printed, two stops may tie.
                ratio = settled.numbers(lam=round(lam / 10, 9), draw=draw)[2] / test
                settled.check(a=0.9 < ratio < 1.1, b=1.3 < ratio < 1.7, c=ratio > 2)


def test_confidence(settled):
    first, middle, last = (settled.numbers(t=t)[0] for t in (1, 3, 15))
    fell, level = first > middle, abs(last - middle) < 0.02
    settled.check(
        a=fell and last < middle - 0.02,
        b=level and not fell,
        c=fell and last > middle + 0.02,
        d=fell and level,
    )
