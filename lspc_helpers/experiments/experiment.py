"""The decorators ``experiment`` and ``figure``."""

import base64
import inspect
import itertools
import math
import os
import pickle
from collections.abc import Callable
from functools import partial
from typing import Any

import cloudpickle
from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

from .canvas import DPI, WIDTH, render, to_png
from .controls import Control
from .widget import WIDGET_MIME, live_view

MAX_FRAMES = 5000
# A book build sets this variable in its kernels, which then hand over each experiment whole.
EXPORT_VARIABLE = "LSPC_EXPORT"
EXPORT_MIME = "application/x-lspc-experiment"

Panels = int | tuple[int, int]


class Experiment:
    """A drawing function, with its controls and the variables that it saw when defined."""

    def __init__(
        self,
        draw: Callable[..., object],
        controls: dict[str, Control],
        alt: str,
        panels: Panels,
        height: float,
    ) -> None:
        if not alt.strip():
            raise ValueError("alt is empty. Say what the picture shows.")
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise ValueError(f"{name} must be a slider, switch or choice, not {control!r}.")
        try:
            inspect.signature(draw).bind("axes", **controls)
        except TypeError as error:
            raise ValueError(
                f"{draw.__name__} must take the axes, then {list(controls)}: {error}."
            ) from None
        self.name, self.controls, self.alt = draw.__name__, controls, alt
        self.grid = (1, panels) if isinstance(panels, int) else panels
        self.height = height
        # Every frame starts from this copy, so neither a later cell that reuses a name nor
        # an earlier frame that changed a variable can alter it.
        self._frozen = cloudpickle.dumps(draw)

    @property
    def start(self) -> dict[str, Any]:
        return {name: control.values[control.start] for name, control in self.controls.items()}

    @property
    def size(self) -> tuple[int, int]:
        return int(WIDTH * DPI), int(self.height * DPI)

    def frame(self, **settings: Any) -> tuple[bytes, str]:
        """Return the PNG and the text. Controls that are left out keep their starting values."""
        draw = partial(pickle.loads(self._frozen), **self.start | settings)
        figure, text = render(draw, self.grid, self.height)
        if self.controls and not isinstance(text, str):
            raise ValueError(f"{self.name} must return its result as a string, not {text!r}.")
        return to_png(figure), text if isinstance(text, str) else ""

    def all_settings(self) -> list[dict[str, Any]]:
        """Return every combination, with the last control changing fastest."""
        values = [control.values for control in self.controls.values()]
        if (count := math.prod(map(len, values))) > MAX_FRAMES:
            raise ValueError(
                f"{self.name} has {' × '.join(str(len(v)) for v in values)} = {count:,} frames, "
                f"and the limit is {MAX_FRAMES:,}. Give its sliders fewer values, or split it "
                "into experiments with fewer controls."
            )
        return [dict(zip(self.controls, row, strict=True)) for row in itertools.product(*values)]

    def show(self) -> None:
        """Publish the picture and the text. Each front end picks the form that it can show."""
        if self.controls and EXPORT_VARIABLE in os.environ:
            self.all_settings()
            publish_display_data({EXPORT_MIME: base64.b64encode(pickle.dumps(self)).decode()})
            return
        png, text = self.frame()
        picture: dict[str, Any] = {
            "image/png": base64.b64encode(png).decode(),
            "text/plain": self.alt,
        }
        result: dict[str, Any] = {"text/plain": text}
        if self.controls:
            picture[WIDGET_MIME], result[WIDGET_MIME] = (
                view._repr_mimebundle_()[WIDGET_MIME] for view in live_view(self, png, text)
            )
        publish_display_data(picture, {"image/png": {"alt": self.alt, "width": 720}})
        if text:
            publish_display_data(result)


def experiment(
    *, alt: str, panels: Panels = 1, height: float = 4.2, **controls: Control
) -> Callable[[Callable[..., object]], Experiment]:
    """Turn ``draw(axes, **settings)`` into an experiment, and show it.

    The function draws on the axes and returns the result as a line of text. It sees the
    notebook's variables as they were when its cell ran.

    Parameters
    ----------
    alt : str
        What the picture shows, for readers who cannot see it.
    panels : int or (rows, columns)
        One panel is passed as an Axes, and several as a flat array of them.
    height : float
        In inches, beside a width of 6.6.
    **controls
        A ``slider``, ``switch`` or ``choice`` for each of the function's parameters.

    Returns
    -------
    The decorated name holds an object whose ``frame(**settings)`` gives a PNG and the text.
    """

    def decorate(draw: Callable[..., object]) -> Experiment:
        made = Experiment(draw, controls, alt, panels, height)
        if get_ipython() is not None:
            made.show()
        return made

    return decorate


def figure(
    *, alt: str, panels: Panels = 1, height: float = 4.2
) -> Callable[[Callable[..., object]], Experiment]:
    """Show what ``draw(axes)`` draws, as a still picture. The parameters are ``experiment``'s."""
    return experiment(alt=alt, panels=panels, height=height)
