"""A drill is a function of ``draw`` that poses a calculation, with its answers and usual slips."""

import re
import unicodedata
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from ..language import _
from .checks import expect, judge

TOLERANCE = 0.01
SIGNED = r" *([-+]?) *([0-9]+\.?[0-9]*|\.[0-9]+) *"


class Part(NamedTuple):
    label: str
    answer: float
    slips: list[tuple[float, str]]  # Each wrong value, and the hint that it earns.


class Drill(NamedTuple):
    question: str
    parts: list[Part]
    steps: list[str]


def read_number(text: str) -> float | None:
    """Return the value of a decimal, a fraction or a percentage, or else None."""
    text = unicodedata.normalize("NFKC", text).strip()
    text = text.translate(str.maketrans("−。,", "-.."))
    found = re.fullmatch(f"{SIGNED}(?:/{SIGNED})?(%?)", text)
    if not found:
        return None
    top = float(found[1] + found[2])
    bottom = float(found[3] + found[4]) if found[4] else 1
    return top / bottom / (100 if found[5] else 1) if bottom else None


def mark(part: Part, text: str) -> str:
    """Return the verdict on what the reader typed."""

    def check() -> str:
        typed = read_number(text)
        assert typed is not None, _("Type a number, such as 0.25, 1/4 or 25%.")
        hint = _("Not yet. Try again, or open the worked steps.")
        expect(typed, part.answer, hint, part.slips, within=TOLERANCE)
        return _("Right.")

    return judge(check).message if text.strip() else ""


def apart(*values: float) -> bool:
    """Say whether a typed number could never be taken for two of these."""
    return all(abs(a - b) > 3 * TOLERANCE + 1e-9 for a, b in combinations(values, 2))


def posed(function: Callable[[int], Drill], draw: int) -> Drill:
    """Return a draw, without the slips that are too close to tell apart."""
    made, parts = function(draw), []
    for label, answer, slips in made.parts:
        kept = [(answer, "")]
        for value, hint in slips:
            if apart(value, *(other for other, _hint in kept)):
                kept.append((value, hint))
        kept = [(round(float(value), 6) + 0.0, hint) for value, hint in kept]
        parts.append(Part(label, kept[0][0], kept[1:]))
    return made._replace(parts=parts)


def num(*values: float) -> str:
    """Write numbers to three decimals at most, with a true minus sign."""
    return ", ".join(f"{round(float(x), 3):zg}" for x in values).replace("-", "−")


def term(x: float) -> str:
    """Write a number that follows an operator."""
    return f"({num(x)})" if x < 0 else num(x)


def signed(y: float) -> str:
    return "+1" if y > 0 else "−1"
