"""What a drill makes of the text that a reader types."""

import pytest
from support.numbers import FORMS

from lspc_helpers.exercises.drills import Part, mark, read_number


@pytest.mark.parametrize(("typed", "value"), FORMS.items())
def test_the_forms_of_a_number(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("0.26", "Right."),
        ("24%", "Right."),
        ("0.261", "Not yet. Try again, or open the worked steps."),
        ("9" * 400, "Not yet. Try again, or open the worked steps."),
        ("3/4", "Upside down."),
        ("1/0", "Type a number, such as 0.25, 1/4 or 25%."),
        (" ", ""),
    ],
    ids=lambda text: text[:12],
)
def test_marking(typed, verdict):
    assert mark(Part("p", 0.25, [(0.75, "Upside down.")]), typed) == verdict
