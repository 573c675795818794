"""Chapter 1's predictions, checked against its experiments."""


def test_steer(settled):
    *_, few, slope = settled.numbers(b=-3)
    *_, many, new_slope = settled.numbers(b=3)
    slides = new_slope == slope
    settled.check(a=not slides, b=slides and many > few, c=slides and many < few)


def test_too_right(settled):
    mistakes, _, as_called_b, _ = settled.numbers(push=12)
    settled.check(a=mistakes == 0, b=mistakes > as_called_b, c=as_called_b > 0)
