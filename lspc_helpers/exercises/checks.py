"""A check is a function that tries an answer, and asserts with a hint for each usual slip.

A check that takes an argument can be worth several marks, one for each block that passes::

    def check(part):
        with part():
            assert double(2) == 4, "Twice two is four."
"""

import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from linecache import getline
from traceback import walk_tb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..language import _


class Borrowed(AssertionError):
    """An answer has left its work to a library."""


class Verdict(NamedTuple):
    message: str  # The first hint, or else what the check returned.
    errors: list[Exception]  # One for each part that failed.
    passed: int = 0  # How many parts did not.


def judge(check: Callable[..., str | None]) -> Verdict:
    """Run a check. An error inside a part costs that part, and any other error costs them all."""
    errors, outcomes = list[Exception](), list[bool]()

    @contextmanager
    def part() -> Iterator[None]:
        try:
            yield
            outcomes.append(True)
        except Exception as error:
            errors.append(error)

    try:
        praise = check(part) if inspect.signature(check).parameters else check()
    except Exception as error:
        return Verdict(hint_for(error), [error])
    message = hint_for(errors[0]) if errors else praise or _("The check passes.")
    return Verdict(message, errors, len(outcomes))


def hint_for(error: Exception) -> str:
    """Say what went wrong, with no traceback."""
    if isinstance(error, NotImplementedError):
        return _("An answer is still missing.")
    if isinstance(error, AssertionError) and str(error):
        return str(error)
    line = ""
    for frame, number in walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__") == "__main__":  # The notebook, and not a library.
            line = getline(frame.f_code.co_filename, number).strip()
    return f"{type(error).__name__}: {error}\n    {line}".strip()


def run_check(check: Callable[..., str | None]) -> int | None:
    """Run a check as the last line of a cell, which fails with the hint if the answer does."""
    message, errors, passed = judge(check)
    if not errors:
        print(message)
        return None
    if passed and os.environ.get("NBGRADER_EXECUTION") == "autograde":
        print(*dict.fromkeys(map(hint_for, errors)), sep="\n")
        return passed  # nbgrader takes a cell's value for its marks.
    progress = _("Parts that pass: {passed} of {parts}.")
    lines = [message, progress.format(passed=passed, parts=passed + len(errors))]
    # Jupyter shows these in place of a traceback.
    errors[0]._render_traceback_ = lambda: lines if passed else [message]  # type: ignore[attr-defined]
    raise errors[0]


def expect(
    found: ArrayLike,
    right: ArrayLike,
    hint: str,
    slips: Iterable[tuple[ArrayLike, str]] = (),
    within: float | None = None,
) -> None:
    """Fail unless the result is right: with the hint of the slip that it matches, or this hint."""
    tolerance: dict[str, Any] = {} if within is None else {"rtol": 0, "atol": within + 1e-9}

    def matches(value: ArrayLike) -> bool:
        return np.shape(found) == np.shape(value) and np.allclose(found, value, **tolerance)

    if not matches(right):
        raise AssertionError(next((named for value, named in slips if matches(value)), hint))


def is_number(value: Any) -> bool:
    return np.shape(value) == () and np.asarray(value).dtype.kind in "iuf"


def refuse(tools: Iterable[Any], answer: Callable[..., object], *arguments: object) -> None:
    """Fail if the answer uses one of these tools, or another from the same module."""
    used, previous = set(), sys.getprofile()
    sys.setprofile(lambda frame, event, value: used.add(frame.f_globals.get("__name__")))
    try:
        answer(*arguments)
    finally:
        sys.setprofile(previous)
        for tool in tools:
            if tool.__module__ in used:
                problem = _(
                    "Your answer leaves the work to {tool}, or a relative of it. "
                    "Here you must do that work yourself."
                )
                raise Borrowed(problem.format(tool=tool.__name__))
