"""The keys of the interlude's predictions, against its experiments."""


def test_rounds_and_rate(settled):
    for draw in range(4):
        first = settled.numbers(rounds=1, draw=draw)[1]
        _, last, lowest, _ = settled.numbers(rounds=300, draw=draw)
        fell, climbed = lowest < first, last > lowest + 0.005
        settled.check(a=fell and not climbed, b=fell and climbed, c=not fell)


def test_hidden_units(settled):
    for draw in range(4):
        network, logistic = settled.numbers(units=1, epochs=300, draw=draw)
        ratio = network / logistic
        settled.check(a=ratio < 0.7, b=ratio > 1.5, c=0.8 < ratio < 1.25)


def test_another_start(settled):
    assert settled.numbers()[0] == 0.25
    separated = [settled.numbers(start=start)[0] <= 0.01 for start in range(1, 8)]
    count = sum(separated)
    settled.check(a=3 < count < 7, b=count == 0, c=count == 7, d=count in (1, 2))
