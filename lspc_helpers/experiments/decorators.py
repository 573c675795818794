"""The decorators ``experiment`` and ``figure``."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from IPython.core.getipython import get_ipython

from .controls import Control, Point
from .experiment import Experiment, Panels


def experiment(
    *,
    alt: str,
    panels: Panels = 1,
    height: float = 4.2,
    on_paper: Sequence[Mapping[str, Any]] = (),
    **controls: Control | Point,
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
    on_paper : list of dicts
        The two or three settings that the PDF shows, as changes from the start.
    **controls
        A ``slider``, ``switch``, ``choice`` or ``point`` for each of the function's parameters.

    Returns
    -------
    The decorated name. Call it, as in ``sharing(h=0.7)``, to see any settings. Its
    ``frame(**settings)`` gives a PNG and the text.
    """

    def decorate(draw: Callable[..., object]) -> Experiment:
        made = Experiment(draw, controls, alt, panels, height, on_paper)
        if get_ipython() is not None:
            made.show()
        return made

    return decorate


def figure(
    *, alt: str, panels: Panels = 1, height: float = 4.2
) -> Callable[[Callable[..., object]], Experiment]:
    """Show what ``draw(axes)`` draws, as a still picture. The parameters are ``experiment``'s."""
    return experiment(alt=alt, panels=panels, height=height)
