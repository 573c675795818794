"""The experiment mechanism, outside any page."""

import io
import threading

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from lspc_helpers import choice, experiment, point, slider, switch
from lspc_helpers.drawing.canvas import to_svg
from lspc_helpers.experiments import publishing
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


def test_pyplot_is_refused_by_name_and_leaves_no_figure():
    with pytest.raises(ValueError, match="write ax.plot for plt.plot"):
        make(lambda ax, n: str(plt.plot([0, n])), n=slider([1, 2])).frame()
    assert plt.get_fignums() == []


def test_a_variable_that_cannot_be_copied_is_named():
    lock = threading.Lock()

    def inner():
        return lock

    def guarded(ax, n):
        return str(inner())

    with pytest.raises(ValueError, match="guarded uses 'lock', which cannot be copied"):
        make(guarded, n=slider([1, 2]))


def echo(ax, n, h, kind, spot):
    return repr((n, h, kind, spot))


ECHO = make(
    echo,
    n=slider([1, 2], least=1, whole=True),
    h=slider([0.5, 1], most=10),
    kind=choice("ab"),
    spot=point([0, 1], [2, 3, 4], start=(1, 3)),
)


def test_calling_an_experiment_shows_it_off_its_stops(monkeypatch):
    shown = []
    monkeypatch.setattr(publishing, "display", lambda bundle, **_: shown.append(bundle))
    assert ECHO(n=7.0, h=np.float64(0.7), spot=np.array([0.5, 9])) is None
    assert set(shown[0]) == {"image/png", "text/plain"}
    assert shown[1] == {"text/plain": "(7, 0.7, 'a', (0.5, 9.0))"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n": 1.5}, "n must be a whole number, not 1.5"),
        ({"n": 0}, "n must be at least 1"),
        ({"h": 11}, "h must be at most 10"),
        ({"h": float("nan")}, "h must be a finite number"),
        ({"h": "0.7"}, "h must be a finite number, not '0.7'"),
        ({"kind": "c"}, "kind must be one of .'a', 'b'., not 'c'"),
        ({"spot": 3}, "spot must be a pair"),
        ({"H": 1}, "no control named H. The controls are n, h, kind"),
    ],
)
def test_a_value_that_makes_no_sense_is_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        ECHO(**settings)


def test_a_point_is_two_sliders():
    assert list(ECHO.controls)[-2:] == ["spot_x", "spot_y"]
    assert ECHO.frame(spot_y=4)[1].endswith("(1, 4))")
    with pytest.raises(ValueError, match="rising order"):
        point([1, 0], [0, 1])


def test_paper_shows_only_stops():
    with pytest.raises(ValueError, match="on_paper has slope=1.5"):
        experiment(alt="A line.", slope=slider([1, 2]), on_paper=[{"slope": 1.5}])(line)


def svg(made, **settings):
    with made.drawn(settings) as (figure, _):
        return to_svg(figure)


@pytest.fixture
def widget():
    made = make(line, slope=slider([1, 2, 3], least=0))
    row, image, _, text = live_view(made, svg(made), made.frame()[1]).children
    return made, *row.children[0].children, row.children[1], image, text


def test_the_widget_updates_in_place_shows_errors_and_resets(widget):
    made, control, field, reset, image, text = widget
    control.value = 1
    assert (image.value, field.value) == (svg(made, slope=2), "2")
    assert "Slope &lt;i&gt;2" in text.value

    control.value = 2
    assert "ArithmeticError: too &lt;b&gt;steep" in text.value
    assert image.layout.visibility == "hidden"

    reset.click()
    assert image.value == svg(made)
    assert image.layout.visibility == "visible"


def test_the_widget_takes_a_typed_value(widget):
    made, control, field, reset, image, text = widget
    field.value = "1.8"
    assert (image.value, control.value, field.value) == (svg(made, slope=1.8), 1, "1.8")
    for typed, message in [("1,8", "must be a finite number"), ("-1", "must be at least 0")]:
        field.value = typed
        assert message in text.value and "Traceback" not in text.value
    field.value = "1.1"
    reset.click()
    assert (image.value, field.value) == (svg(made), "1")


def test_going_back_to_a_setting_draws_nothing(widget, monkeypatch):
    made, control, *_, image, text = widget
    control.value = 1
    seen = image.value
    monkeypatch.setattr(made, "drawn", None)
    control.value = 0
    assert "Slope &lt;i&gt;1" in text.value
    control.value = 1
    assert image.value == seen and "Slope &lt;i&gt;2" in text.value
