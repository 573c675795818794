"""Chapter 2's predictions, checked against its experiments."""


def test_drag_the_query(settled):
    a_wins = settled.text(star_x=3, star_y=3).endswith("the star is A.")
    votes = settled.numbers(star_x=3, star_y=3)[0]
    settled.check(a=not a_wins, b=a_wins and votes == 4, c=a_wins and votes == 5)


def test_how_many(settled):
    for draw in range(3):
        one, some, most = (settled.numbers(k=k, draw=draw)[1] for k in (1, 15, 99))
        rises, level = one < some, abs(most - some) < 0.03
        settled.check(
            a=one > some > most,
            b=rises and most > some + 0.03,
            c=rises and most < some - 0.03,
            d=rises and level,
        )


def test_units(settled):
    _, across, up = settled.numbers(stretch=100)
    settled.check(a=across > 3 * up, b=up > 3 * across, c=1 / 3 <= across / up <= 3)
