"""The controls of an experiment. Each has a short list of values, so every frame can be drawn."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np


@dataclass(frozen=True)
class Control:
    kind: Literal["slider", "switch", "choice"]
    values: tuple[Any, ...]
    start: int  # A position in values.

    @property
    def texts(self) -> list[str]:
        return [f"{v:.10g}" if isinstance(v, float) else str(v) for v in self.values]


def slider(values: Iterable[Any], start: Any = None) -> Control:
    """Make a slider that stops at each of the values. It opens on start, or on the first."""
    return _control("slider", values, start)


def choice(values: Iterable[Any], start: Any = None) -> Control:
    """Make a menu of the values. It opens on start, or on the first."""
    return _control("choice", values, start)


def switch(start: bool = True) -> Control:
    """Make a checkbox, which passes True or False."""
    return _control("switch", [False, True], start)


def _control(
    kind: Literal["slider", "switch", "choice"], given: Iterable[Any], start: Any
) -> Control:
    values = tuple(map(_plain, given))
    if len(values) < 2:
        raise ValueError(f"A {kind} needs at least two values, not {list(values)}.")
    if any(isinstance(value, float) and math.isnan(value) for value in values):
        raise ValueError(f"A {kind}'s values must not contain NaN.")
    if start is not None and _plain(start) not in values:
        raise ValueError(f"start={start!r} is not one of the {kind}'s values, {list(values)}.")
    control = Control(kind, values, 0 if start is None else values.index(_plain(start)))
    if len(set(control.texts)) < len(values):
        raise ValueError(f"A {kind}'s values must all differ, but they are {control.texts}.")
    return control


def _plain(value: Any) -> Any:
    """Turn NumPy's 0.30000000000000004 into the 0.3 that its author meant."""
    value = value.item() if isinstance(value, np.generic) else value
    return float(f"{value:.12g}") if isinstance(value, float) else value
