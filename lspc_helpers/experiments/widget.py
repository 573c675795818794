"""An experiment's view in Jupyter."""

import html
import traceback
from typing import TYPE_CHECKING

import ipywidgets as widgets

from .controls import Control

if TYPE_CHECKING:
    from .experiment import Experiment

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"


def live_view(experiment: "Experiment", png: bytes, text: str) -> tuple[widgets.VBox, widgets.HTML]:
    """Return the controls with the picture, and the text. Both update in place."""
    inputs = {name: _input(name, control) for name, control in experiment.controls.items()}
    image = widgets.Image(value=png, layout={"width": "720px", "max_width": "100%"})
    # An Image has no alt text, and a tooltip crashes its view. Screen readers get this instead.
    unseen = {"height": "1px", "margin": "0", "overflow": "hidden"}
    alt = widgets.HTML(html.escape(experiment.alt), layout=unseen)
    result = widgets.HTML(_paragraph(text))
    reset = widgets.Button(description="Reset", layout={"width": "80px"})

    def redraw(_: object) -> None:
        settings = {
            name: experiment.controls[name].values[box.value] for name, box in inputs.items()
        }
        try:
            image.value, text = experiment.frame(**settings)
            image.layout.visibility = "visible"
        except Exception:  # A widget's callback has no cell to raise into.
            text = f"{experiment.name} failed at {settings}:\n{traceback.format_exc()}"
            image.layout.visibility = "hidden"
        result.value = _paragraph(text)

    def start_again(_: object) -> None:
        for name, box in inputs.items():
            box.value = type(box.value)(experiment.controls[name].start)

    for box in inputs.values():
        box.observe(redraw, "value")
    reset.on_click(start_again)
    row = widgets.HBox(
        [*inputs.values(), reset], layout={"flex_flow": "row wrap", "max_width": "720px"}
    )
    return widgets.VBox([row, image, alt]), result


def _input(name: str, control: Control) -> widgets.ValueWidget:
    """Return a widget whose value is a position in the control's values."""
    look = {"description": name, "style": {"description_width": "initial"}}
    if control.kind == "switch":
        return widgets.Checkbox(bool(control.start), **look)
    options = [(text, position) for position, text in enumerate(control.texts)]
    kind = widgets.SelectionSlider if control.kind == "slider" else widgets.Dropdown
    return kind(options=options, value=control.start, **look)


def _paragraph(text: str) -> str:
    style = "white-space: pre-wrap; line-height: 1.4; max-width: 720px; margin: 0"
    return f'<p role="status" style="{style}">{html.escape(text)}</p>'
