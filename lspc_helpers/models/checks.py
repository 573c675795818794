"""Checks of settings and labels, whose errors name the cause."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np


def class_codes(classes: np.ndarray, y: Any) -> np.ndarray:
    """Return each label's position among classes that are already settled."""
    position = {label: code for code, label in enumerate(classes.tolist())}
    try:
        return np.array([position[label] for label in y], dtype=int)
    except KeyError as error:
        raise ValueError(
            f"Unknown class {error}. This model's classes are {classes.tolist()}."
        ) from None


def check_positive(name: str, value: Any, *, or_zero: bool = False) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) < np.inf and (or_zero or value != 0)):
        bound = ">= 0" if or_zero else "> 0"
        raise ValueError(f"{name} must be a finite number {bound}, not {value!r}.")


def check_count(name: str, value: Any, *, least: int = 1) -> None:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number >= {least}, not {value!r}.")


def check_option(name: str, value: Any, options: Sequence[str]) -> None:
    if value not in options:
        raise ValueError(f"{name} must be one of {list(options)}, not {value!r}.")
