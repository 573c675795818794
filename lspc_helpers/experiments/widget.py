"""An experiment's controls in Jupyter."""

import html
import traceback
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from ..drawing.canvas import to_svg
from ..language import _
from .controls import Control, as_text

if TYPE_CHECKING:
    from .experiment import Experiment

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"


def live_view(experiment: "Experiment", svg: bytes, text: str, hides: str = "") -> widgets.VBox:
    """Return the controls, the picture and the text. While in view, they hide the class hides."""
    inputs = {name: Input(name, control) for name, control in experiment.controls.items()}
    image = widgets.Image(value=svg, format="svg+xml", width=720, layout={"max_width": "100%"})
    result = widgets.HTML(paragraph(text))
    # An Image has no alt text, and a tooltip crashes its view. Screen readers get this instead.
    unseen = widgets.HTML(
        f"{html.escape(experiment.alt)}<style>.{hides} {{display: none}}</style>",
        layout={"height": "1px", "margin": "0", "overflow": "hidden"},
    )
    reset = widgets.Button(description=_("Reset"), layout={"width": "80px"})

    @lru_cache(maxsize=200)
    def frame(**settings: Any) -> tuple[bytes, str]:
        if settings == experiment.start:
            return svg, text
        with experiment.drawn(settings) as (figure, new_text):
            return to_svg(figure), new_text

    def redraw(event: object) -> None:
        visibility = "hidden"
        try:  # A widget's callback has no cell to raise into.
            image.value, message = frame(**{name: box.read() for name, box in inputs.items()})
            visibility = "visible"
        except ValueError as error:
            message = str(error)
        except Exception:
            message = traceback.format_exc()
        image.layout.visibility, result.value = visibility, paragraph(message)

    for box in inputs.values():
        box.source.observe(redraw, "value")
        reset.on_click(box.reset)
    wrap = {"flex_flow": "row wrap", "max_width": "720px"}
    row = widgets.HBox([*(box.view for box in inputs.values()), reset], layout=wrap)
    return widgets.VBox([row, image, unseen, result]).add_class("lspc-live")


class Input:
    """One control's widgets. A numeric slider has a field beside it, which takes any number."""

    def __init__(self, name: str, control: Control) -> None:
        self.name, self.control = name, control
        look = {"description": name, "style": {"description_width": "initial"}}
        options = [(text, position) for position, text in enumerate(control.texts)]
        if control.kind == "switch":
            self.picker = widgets.Checkbox(bool(control.start), **look)
        else:
            kind = widgets.SelectionSlider if control.kind == "slider" else widgets.Dropdown
            self.picker = kind(options=options, value=control.start, **look)
        self.view = self.source = self.picker
        if control.numeric:
            start = control.texts[control.start]
            self.source = widgets.Text(start, continuous_update=False, layout={"width": "75px"})
            self.picker.readout, self.picker.layout.width = False, "220px"
            self.view = widgets.HBox([self.picker, self.source])
            self.picker.observe(self._copy_the_stop, "value")
            self.source.observe(self._move_to_the_nearest_stop, "value")

    def read(self) -> Any:
        if not self.control.numeric:
            return self.control.values[self.picker.value]
        try:
            value = float(self.source.value.replace("−", "-"))
            value = int(value) if value.is_integer() and abs(value) < 1e9 else value
        except ValueError:
            value = self.source.value
        return self.control.accept(self.name, value)

    def reset(self, event: object) -> None:
        self.picker.value = type(self.picker.value)(self.control.start)
        if self.control.numeric:
            self._copy_the_stop(None)

    def _copy_the_stop(self, event: object) -> None:
        self.source.value = as_text(self.control.values[self.picker.value])

    def _move_to_the_nearest_stop(self, event: object) -> None:
        try:
            distances = [abs(stop - self.read()) for stop in self.control.values]
        except ValueError:
            return  # The redraw reports it.
        self.picker.unobserve(self._copy_the_stop, "value")
        self.picker.value = distances.index(min(distances))
        self.picker.observe(self._copy_the_stop, "value")


def paragraph(text: str) -> str:
    """Return the text as HTML. The classes stop Jupyter from reading $...$ as mathematics."""
    style = "white-space: pre-wrap; line-height: 1.4; max-width: 720px; margin: 0"
    plain = "tex2jax_ignore mathjax_ignore"
    return f'<p role="status" class="{plain}" style="{style}">{html.escape(text)}</p>'
