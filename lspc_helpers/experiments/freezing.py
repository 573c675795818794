"""Copy a function together with the notebook's variables that it uses."""

import inspect
import io
import marshal
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import cloudpickle


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle forgets the cell, which a traceback quotes.
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def freeze(function: Callable[..., object]) -> bytes:
    """Return the pickled function, or name the variable that stands in the way."""
    try:
        _Pickler(frozen := io.BytesIO()).dump(function)
    except Exception as error:
        culprit = next(_unpicklable(function, set()), "a variable")
        raise ValueError(
            f"{function.__name__} uses {culprit}, which cannot be copied ({error}). "
            "Make it inside the function, or keep only the data that it holds."
        ) from None
    return frozen.getvalue()


def _unpicklable(function: Any, seen: set[int]) -> Iterator[str]:
    seen.add(id(function))
    used = {name: function.__globals__.get(name) for name in _names(function.__code__)}
    for name, value in (used | dict(inspect.getclosurevars(function).nonlocals)).items():
        try:
            cloudpickle.dumps(value)
        except Exception:
            if not isinstance(value, FunctionType):
                yield repr(name)
            elif id(value) not in seen:
                yield from _unpicklable(value, seen)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
