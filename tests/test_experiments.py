"""The experiment mechanism, outside any page."""

import io

import numpy as np
import pytest
from PIL import Image

from lspc_helpers import choice, experiment, slider, switch
from lspc_helpers.experiments.widget import live_view


def make(draw, **controls):
    return experiment(alt="A test picture.", **controls)(draw)


def line(ax, slope):
    ax.plot([0, 1], [0, slope])
    ax.set_ylim(0, 3)
    if slope == 3:
        raise ArithmeticError("too <b>steep</b>")
    return f"Slope <i>{slope}</i>"


@pytest.mark.parametrize(
    ("values", "start", "cause"),
    [
        ([1, 2], 3, "start=3 is not one of"),
        ([1], None, "at least two"),
        ([1, 1], None, "must all differ"),
        ([1, float("nan")], None, "NaN"),
    ],
)
@pytest.mark.parametrize("control", [slider, choice])
def test_bad_controls_are_refused(control, values, start, cause):
    with pytest.raises(ValueError, match=cause):
        control(values, start)


def test_a_start_matches_numpy_rounding():
    assert slider(np.arange(0, 1, 0.1), start=0.3).texts[3] == "0.3"


def test_bad_definitions_are_refused():
    with pytest.raises(ValueError, match="alt is empty"):
        experiment(alt=" ", slope=slider([1, 2]))(line)
    with pytest.raises(ValueError, match="line must take the axes, then.*steepness"):
        make(line, steepness=slider([1, 2]))
    with pytest.raises(ValueError, match="must be a slider"):
        make(line, slope=[1, 2])
    with pytest.raises(ValueError, match="must return its result"):
        make(lambda ax, on: None, on=switch()).frame()


def test_too_many_frames_are_refused_with_advice():
    assert len(make(line, slope=slider(range(5000))).all_settings()) == 5000
    with pytest.raises(ValueError, match="5,001 frames.*fewer values"):
        make(line, slope=slider(range(5001))).all_settings()


def test_a_frame_depends_on_no_earlier_frame_or_later_cell():
    seen = []

    def forgetful(ax, n):
        seen.append(n)
        ax.plot(seen)
        ax.figure.subplots_adjust(left=0.1 * n)
        return str(seen)

    made = make(forgetful, n=slider([1, 2]))
    first = made.frame(n=2)
    seen.append("a later cell")
    assert made.frame(n=1) != first
    assert made.frame(n=2) == first
    assert first[1] == "[2]"


def test_a_frame_has_the_stated_size_and_an_opaque_white_ground():
    made = make(line, slope=slider([1, 2]))
    image = Image.open(io.BytesIO(made.frame()[0]))
    assert image.size == made.size
    assert image.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)


def test_the_widget_updates_in_place_shows_errors_and_resets():
    made = make(line, slope=slider([1, 2, 3]))
    view, text = live_view(made, *made.frame())
    (control, reset), image = view.children[0].children, view.children[1]

    control.value = 1
    assert image.value == made.frame(slope=2)[0]
    assert "Slope &lt;i&gt;2" in text.value

    control.value = 2
    assert "ArithmeticError: too &lt;b&gt;steep" in text.value
    assert image.layout.visibility == "hidden"

    reset.click()
    assert image.value == made.frame()[0]
    assert image.layout.visibility == "visible"
