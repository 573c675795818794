"""What a column of cells holds: numbers, categories, or nothing that a model should see."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ..language import _
from .names import as_list, quote, some, twins
from .reading import Format

MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "?", ".", "-", "--",
           "–", "—", "inf", "-inf", "#n/a", "#div/0!", "#value!", "#num!", "#ref!"}  # fmt: skip
MOST_CATEGORIES = 20
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")
WITH_UNIT = r"\W{0,3}\d[\d.,'’\s]*\D{0,12}"
DATE = r"\d{1,4}[-/.年]\s?(\d{1,2}|[A-Za-z]{3})[-/.月]\s?\d{1,4}(\D.*)?|\d\d?:\d\d.*"
MARKS = [(",", None), (".", ","), (".", None), (",", "."), (".", " "), (",", " "), (".", "'")]


def without_gaps(cells: pd.Series, form: Format) -> pd.Series:
    marks = MISSING | {str(mark).casefold() for mark in as_list(form.missing)}
    return cells[~cells.isin([cell for cell in cells.unique() if str(cell).casefold() in marks])]


def as_numbers(cells: pd.Series, form: Format) -> pd.Series:
    """Return each cell's number, or NaN. A thousands mark counts only before three digits."""
    mark = r"\s" if form.thousands == " " else re.escape(form.thousands or "\0")
    grouping = re.compile(rf"(?<=\d){mark}(?=\d{{3}}(?!\d))")
    plain = str.maketrans({".": "?", "．": ".", "−": "-", "－": "-"} | {form.decimal: "."})

    def number(cell: str | float) -> float:
        if not isinstance(cell, str):
            return cell
        text = grouping.sub("", cell).translate(plain)
        return float(text) if NUMBER.fullmatch(text) else np.nan

    return cells.map(number).astype(float)


def holds_numbers(values: pd.Series, form: Format) -> bool:
    """Whether the values are meant as numbers, even if some cannot be read as they stand."""
    sample = values.iloc[:: 1 + len(values) // 500]
    if sample.nunique() > 10:  # Amounts vary, and a word for a gap may be the commonest value.
        sample = sample.drop_duplicates()
    readable = (as_numbers(sample, replace(form, decimal=d, thousands=t)) for d, t in MARKS)
    if any(numbers.notna().mean() >= 0.5 for numbers in readable):
        return True
    return sample.nunique() > 10 and _share(sample, WITH_UNIT) >= 0.8


def checked_numbers(values: pd.Series, form: Format) -> pd.Series:
    numbers = as_numbers(values, form)
    if numbers.isna().any():
        raise ValueError(not_a_number(values, numbers.isna().idxmax(), form))
    return numbers


def not_a_number(values: pd.Series, row: object, form: Format) -> str:
    """Set out the ways to read the value in this row, which is not a number as it stands."""
    facts = {"name": quote(values.name), "value": quote(values[row]), "row": row}
    # Other columns may need the present decimal mark, so a reading that keeps it comes first.
    marks = sorted(MARKS, key=lambda pair: pair[0] != form.decimal)
    others = {m: as_numbers(values, replace(form, decimal=m[0], thousands=m[1])) for m in marks}
    most = max(other.count() for other in others.values())
    readings: dict[float, str] = {}
    for (decimal, mark), other in others.items():
        if other.count() == most and pd.notna(number := other[row]):
            reading = _("If it means {number:.12g}, set decimal={decimal!r}, thousands={mark!r}.")
            readings.setdefault(number, reading.format(number=number, decimal=decimal, mark=mark))
    problem = _("Column {name} has {value} in row {row}, where a number is expected.")
    remedy = _(
        "Write plain numbers in the file, or set missing=[{value}] if that marks a gap, "
        "or categories=[{name}] if these are not amounts, or add {name} to ignore."
    )
    remedies = readings.values() or [remedy.format(**facts)]
    return " ".join([problem.format(**facts), *remedies])


def why_unusable(values: pd.Series, form: Format) -> str:
    """Return the warning for a column that is left out, or nothing."""
    if values.empty:
        warning = _("{name} is empty, and was left out.")
    elif str(values.name).startswith("Unnamed: "):  # Often row numbers.
        warning = _("{name} has no name in the file, and was left out. To use it, name it.")
    elif _share(values.head(500), DATE) >= 0.5:
        warning = _(
            "{name} holds dates or times, and was left out. To use it, add a column of numbers "
            "to the file, such as the month or the hour."
        )
    elif values.nunique() > max(10, len(values) / 2) and not holds_numbers(values, form):
        warning = _(
            "{name} seldom repeats, like an id or a comment, and was left out. "
            "To use it, set categories=[{name}]."
        )
    else:
        return ""
    return warning.format(name=quote(values.name))


def doubts(feature: pd.Series, typed: pd.Series, y: pd.Series) -> list[str]:
    """Return the warnings for a feature that is kept. It comes without its gaps."""
    found, distinct, pair = [], feature.nunique(), []
    if feature.dtype == float:
        if _looks_like_an_id(feature):
            found.append(_("{name} looks like an id or a row number. If so, add it to ignore."))
        dotted, whole = (_share(typed.head(500), p) for p in (r"[1-9]\d?\.\d{3}", r"\d{3}"))
        if dotted and whole and dotted + whole > 0.999 and feature.min() < 100:
            found.append(
                _('If the points in {name} mark thousands, set decimal=",", thousands=".".')
            )
    else:
        if distinct > MOST_CATEGORIES:
            found.append(
                _(
                    "{name} has {count} categories, so all but the {kept} commonest are merged. So "
                    "many can mislead KNN and the Gaussian classifiers: try it in ignore too."
                )
            )
        if pair := twins(feature.unique()):
            found.append(_("{name} has the spellings {pair}, which count as different."))
    if distinct <= len(feature) / 4 and _gives_away(feature, y[feature.index]):
        found.append(
            _("{name} all but gives the label away. If it is a copy of it, add it to ignore.")
        )
    facts = {"name": quote(feature.name), "count": distinct, "kept": MOST_CATEGORIES - 1}
    return [warning.format(pair=some(pair), **facts) for warning in found]


def _looks_like_an_id(numbers: pd.Series) -> bool:
    if len(numbers) < 10 or (numbers % 1).any() or numbers.nunique() < 0.8 * len(numbers):
        return False
    in_order = numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing
    named = re.search(r"(?i:(\b|_)id)$|[a-z]I[Dd]$|[编序学]号", str(numbers.name))
    return bool(in_order or named or np.ptp(numbers) < 1.2 * len(numbers))


def _gives_away(feature: pd.Series, y: pd.Series) -> bool:
    """Whether each value's commonest class removes 95% of the baseline's mistakes."""
    right = y.groupby([feature, y]).size().groupby(level=0).max().sum()
    return len(y) - right < 0.05 * (len(y) - y.value_counts().max())


def _share(values: pd.Series, pattern: str) -> float:
    return float(np.mean([bool(re.fullmatch(pattern, str(value))) for value in values]))
