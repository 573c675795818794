"""The keys of chapter 10's predictions."""

PEOPLE = ["man 1", "man 17", "woman 34", "woman 48", "child 62", "child 69"]


def test_gather(settled):
    shrinks = 1 - settled.numbers(amount=1)[0] / settled.numbers(amount=0)[0]
    settled.check(a=abs(shrinks - 0.1) < 0.1, b=abs(shrinks - 0.4) < 0.1, c=shrinks > 0.8)


def test_newcomer(settled):
    tallies = [settled.numbers(person=person, labeled=5)[-2:] for person in PEOPLE]
    won, lost = map(sum, zip(*tallies, strict=True))
    assert (won, lost) == (0, 4)  # As the answer says.
    settled.check(a=won > lost, b=won == lost, c=won < lost)
