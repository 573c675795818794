"""Matching the names that people type, and quoting them in a short message."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

import pandas as pd

from ..language import _


def key(name: object) -> str:
    """Return what is left of a name without its case and spacing."""
    return re.sub(r"[\s_\u200b\ufeff]", "", unicodedata.normalize("NFKC", str(name))).casefold()


def find(wanted: Any, names: Iterable[str], remedy: str) -> list[str]:
    """Return each wanted name itself, or else the only one that differs in case or spacing."""
    wanted, exact, alike = [str(name) for name in as_list(wanted)], set(names), defaultdict(list)
    for name in exact.difference(wanted):
        alike[key(name)].append(name)
    if absent := [name for name in wanted if name not in exact and len(alike[key(name)]) != 1]:
        raise ValueError(" ".join([*(no_column(name, names) for name in absent[:4]), remedy]))
    return [name if name in exact else alike[key(name)][0] for name in wanted]


def spelling(value: str) -> object:
    """Return what two spellings share, such as Cat and cat, or 501, 00501 and 501.0."""
    return Decimal(value) if re.fullmatch(r"[-+]?\d+(\.\d*)?", value) else key(value)


def twins(values: Iterable[str]) -> list[str]:
    """Return the first two values that may be one."""
    spellings = defaultdict(list)
    for value in values:
        spellings[spelling(value)].append(value)
    return next((found[:2] for found in spellings.values() if len(found) > 1), [])


def as_list(names: Any) -> list[Any]:
    return [] if names is None else list(names) if pd.api.types.is_list_like(names) else [names]


def quote(value: object, most: int = 60) -> str:
    text = str(value)
    return repr(text if len(text) <= most else text[: most - 1] + "…")


def some(values: Iterable[object], most: int = 8) -> str:
    values = list(values)
    return ", ".join([*map(quote, values[:most]), *["…"] * (len(values) > most)])


def first_lines(lines: list[str], most: int = 4) -> str:
    more = _("There are {count} more lines like these.").format(count=len(lines) - most)
    return "\n".join(lines if len(lines) <= most else [*lines[:most], more])


def about_rows(remark: str, chosen: pd.Series, **facts: object) -> list[str]:
    """Return the remark, with the count and numbers of the chosen {rows}. If none, no remark."""
    numbers = chosen.index[chosen]
    listed = some(numbers, 20).replace("'", "")
    rows = _("{count} (row {numbers})").format(count=len(numbers), numbers=listed)
    return [remark.format(rows=rows, **facts)] if len(numbers) else []


def no_column(name: object, names: Iterable[object]) -> str:
    spellings = {key(other): other for other in names}
    if close := get_close_matches(key(name), spellings):
        problem = _("There is no column {name}. Did you mean {close}?")
        return problem.format(name=quote(name), close=quote(spellings[close[0]]))
    problem = _("There is no column {name} among {names}.")
    return problem.format(name=quote(name), names=some(spellings.values()))


def how_to_correct(setting: str, nothing: object) -> str:
    remedy = _("Correct {setting}, or set {setting} = {nothing}.")
    return remedy.format(setting=setting, nothing=nothing)


@contextmanager
def explained(lines: list[str]) -> Iterator[None]:
    """Add these lines, which may hold its cause, to any refusal."""
    try:
        yield
    except ValueError as error:
        raise ValueError("\n".join([str(error), *lines])) from None
