"""Matching the names that people type, and quoting them in a short message."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from ..language import _


def key(name: object) -> str:
    """Return what is left of a name without its case and spacing."""
    return re.sub(r"[\s_\u200b\ufeff]", "", unicodedata.normalize("NFKC", str(name))).casefold()


def find(name: object, names: Iterable[str]) -> str | None:
    """Return the name itself, or else the only one that differs from it in case or spacing."""
    alike = [other for other in names if key(other) == key(name)]
    return str(name) if str(name) in alike else alike[0] if len(alike) == 1 else None


def twins(values: Iterable[str]) -> list[str]:
    """Return the first two values that may be one, such as Cat and cat, or 1 and 1.0."""
    spellings: dict[object, list[str]] = defaultdict(list)
    for value in values:
        spellings[float(value) if re.fullmatch(r"[-+]?\d+\.?\d*", value) else key(value)] += [value]
    return next((found[:2] for found in spellings.values() if len(found) > 1), [])


def check_distinct(names: Iterable[object]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        problem = _("Two columns are named {name}. Rename or delete one in the file.")
        raise ValueError(problem.format(name=quote(repeated[0])))


def as_list(names: Any) -> list[Any]:
    return [] if names is None else [names] if isinstance(names, str | int) else list(names)


def quote(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= 60 else text[:59] + "…")


def some(values: Iterable[object], most: int = 8) -> str:
    values = list(values)
    return ", ".join([*map(quote, values[:most]), *["…"] * (len(values) > most)])


def first_lines(lines: list[str], most: int = 4) -> str:
    more = _("There are {count} more lines like these.").format(count=len(lines) - most)
    return "\n".join(lines if len(lines) <= most else [*lines[:most], more])


def no_column(name: object, names: Iterable[object]) -> str:
    spellings = {key(other): other for other in names}
    if close := get_close_matches(key(name), spellings):
        problem = _("There is no column {name}. Did you mean {close}?")
        return problem.format(name=quote(name), close=quote(spellings[close[0]]))
    problem = _("There is no column {name} among {names}.")
    return problem.format(name=quote(name), names=some(spellings.values()))
