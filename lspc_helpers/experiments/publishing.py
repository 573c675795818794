"""Send an experiment to a cell's outputs, in forms from which each front end picks its own."""

import base64
import html
import os
import pickle
import uuid
from typing import TYPE_CHECKING, Any

from IPython.display import display, update_display

from ..drawing.canvas import to_png, to_svg
from ..language import _
from .widget import WIDGET_MIME, live_view, paragraph

if TYPE_CHECKING:
    from .experiment import Experiment

# A book build sets this variable in its kernels, which then hand over each experiment whole.
EXPORT_VARIABLE = "LSPC_EXPORT"
EXPORT_MIME = "application/x-lspc-experiment"
RESULT = "lspc_result"  # Marks, for the build, the text that belongs to the picture before it.
LIVE_ONLY = "lspc_live_only"  # Marks HTML that is not worth storing.
# JupyterLab prefers a widget to the PNG beside it, even once the widget's kernel is gone. These
# rules then hide its error message, and reveal a second copy of the picture in the next output.
DEAD_VIEW = ".jp-OutputArea-child:has(> .lm-Panel.jp-OutputArea-output):not(:has(.lspc-live))"
UNDERSTUDY_STYLE = (
    f"{DEAD_VIEW}:has(+ * .lspc-understudy) {{display: none}}"
    f"{DEAD_VIEW} + * .lspc-understudy {{display: block !important}}"
)
FOLDED_STYLE = (
    ".jp-Cell:has(.jp-InputPlaceholder):has(.lspc-folded) .jp-Cell-outputWrapper,"
    ".jp-OutputArea-child:has(.lspc-folded) {display: none}"
)


def publish(experiment: "Experiment", settings: dict[str, Any] | None = None) -> None:
    """Show the picture and the text: with the controls, or as a still at the given settings."""
    exporting = EXPORT_VARIABLE in os.environ
    live = settings is None and bool(experiment.controls) and not exporting
    with experiment.drawn(settings or {}) as (figure, text):
        png, svg = _base64(to_png(figure)), to_svg(figure) if live else b""
    picture: dict[str, Any] = {"image/png": png, "text/plain": experiment.alt}
    name = f"lspc-{uuid.uuid4().hex}"
    if exporting:
        frames = experiment.all_settings() if settings is None else [settings]
        picture[EXPORT_MIME] = _base64(pickle.dumps((experiment, frames)))
    if live:
        view = live_view(experiment, svg, text, hides=name)
        picture[WIDGET_MIME] = {"version_major": 2, "version_minor": 0, "model_id": view.model_id}
    display(picture, metadata={"image/png": {"alt": experiment.alt, "width": 720}}, raw=True)
    if text:
        display(
            {"text/plain": text},
            raw=True,
            display_id=name,
            metadata={RESULT: True} if exporting else None,
        )
    if text and live:
        markup = _understudy(name, png, experiment.alt, text)
        _add_html(name, {"text/plain": text, "text/html": markup})


def keep_folded() -> None:
    """Hide this cell's output for as long as its code is folded. Run All would open it."""
    name = f"lspc-{uuid.uuid4().hex}"
    if EXPORT_VARIABLE not in os.environ:
        display({"text/plain": ""}, raw=True, display_id=name)
        markup = f'<span class="lspc-folded"></span><style>{FOLDED_STYLE}</style>'
        _add_html(name, {"text/plain": "", "text/html": markup})


def _add_html(name: str, bundle: dict[str, str]) -> None:
    """nbval passes over updates, so it goes on comparing only the plain text."""
    update_display(bundle, raw=True, display_id=name, metadata={LIVE_ONLY: True})


def _understudy(name: str, png: str, alt: str, text: str) -> str:
    hint = _("Run the notebook to bring the controls to life.")
    return (
        f'<div class="{name}"><style>{UNDERSTUDY_STYLE}</style>'
        '<div class="lspc-understudy" style="display: none">'
        f'<img src="data:image/png;base64,{png}" alt="{html.escape(alt)}" width="720"></div>'
        f"{paragraph(text)}<p><em>{hint}</em></p></div>"
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
