"""The keys of chapter 10's predictions."""

PEOPLE = ["man 1", "man 17", "woman 34", "woman 48", "child 62", "child 69"]


def test_gather(settled):
    raw, half, full = (settled.numbers(amount=amount)[0] for amount in (0, 0.5, 1))
    share = (raw - half) / (raw - full)
    settled.check(a=share < 0.45, b=share > 0.55, c=0.45 <= share <= 0.55)


def test_newcomer(settled):
    tallies = [settled.numbers(person=person, labeled=5)[-2:] for person in PEOPLE]
    won, lost = map(sum, zip(*tallies, strict=True))
    assert (won, lost) == (0, 4)  # As the answer says.
    settled.check(a=won > lost, b=won == lost, c=won < lost)
