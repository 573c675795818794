"""What a column of cells holds: numbers, categories, or nothing that a model should see."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from ..language import _
from .files import Format
from .names import as_list, quote, some, twins

# Among numbers these mark a gap. Among text they are categories like any other.
MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "?", ".", "-", "--",
           "–", "—", "inf", "-inf", "#n/a", "#div/0!", "#value!", "#num!", "#ref!"}  # fmt: skip
MOST_CATEGORIES = 20
NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
AMOUNT = r"\W{0,3}\d+(?:[.,'’\s]\d{3}|,\d\d)*(?:[.,]\d+)?(?:[eE][-+]?\d+)?(?P<unit>\D{0,12})"
ID_NAME = (
    r"(?i:(\b|_)id|^(customer|ticket|account|invoice|serial|student|patient)[ _]?(number|no\.?)?)$"
    r"|[a-z]I[Dd]$|[编序学]号"
)
DATE = r"\d{1,4}[-/.年]\s?(\d{1,2}|[A-Za-z]{3})[-/.月]\s?\d{1,4}(\D.*)?|\d\d?:\d\d.*"
MARKS = [(",", None), (".", ","), (".", None), (",", "."), (".", " "), (",", " "), (".", "'")]


def without_gaps(cells: pd.Series, form: Format, usual: Collection[str] = MISSING) -> pd.Series:
    """Drop the cells that have a usual mark or one of the reader's. -999 matches -999.0."""
    own = as_list(form.missing)
    marks = {*usual, *(str(mark).casefold() for mark in own)}
    gaps = cells.isin([cell for cell in cells.unique() if str(cell).casefold() in marks])
    if own and len(numbers := as_numbers(pd.Series(own, dtype=object), form).dropna()):
        gaps |= as_numbers(cells, form).isin(numbers)
    return cells[~gaps]


def as_categories(cells: pd.Series, form: Format) -> pd.Series:
    return without_gaps(cells, form, usual=[""]).map(str).astype(object)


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

    return cells.map(number).astype(float).replace([np.inf, -np.inf], np.nan)


def holds_numbers(values: pd.Series, form: Format) -> bool:
    """Whether the values are meant as numbers, even if some cannot be read as they stand."""
    sample = values.iloc[:: 1 + len(values) // 500]
    if sample.nunique() > 10:  # Amounts vary, and a word for a gap may be the commonest value.
        sample = sample.drop_duplicates()
        if _are_codes(sample[as_numbers(sample, form).isna()], len(sample)):
            return False
    readable = (as_numbers(sample, replace(form, decimal=d, thousands=t)) for d, t in MARKS)
    if any(numbers.notna().mean() >= 0.5 for numbers in readable):
        return True
    return sample.nunique() > 10 and _share(sample, AMOUNT) >= 0.8


def _are_codes(values: pd.Series, among: int) -> bool:
    """Whether digits often come in no amount, as in PC 16566. Amounts share a few units."""
    matches = [re.fullmatch(AMOUNT, str(value)) for value in values if re.search(r"\d", str(value))]
    units = Counter(match["unit"] for match in matches if match)
    codes = len(matches) - sum(count for _unit, count in units.most_common(3))
    return codes >= max(3, 0.05 * among)


def checked_numbers(values: pd.Series, form: Format) -> pd.Series:
    numbers = as_numbers(values, form)
    if numbers.isna().any():
        raise ValueError(not_a_number(values, numbers.isna().idxmax(), form))
    return numbers


def not_a_number(values: pd.Series, row: object, form: Format) -> str:
    """Set out the ways to read the value in this row, which is not a number as it stands."""
    facts = {"name": quote(values.name, 200), "value": quote(values[row]), "row": row}
    facts["marks"] = [*as_list(form.missing), str(values[row])[:200]]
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
        "Write plain numbers in the file, or set missing={marks} if that marks a gap, "
        "or categories=[{name}] if these are not amounts, or add {name} to ignore."
    )
    remedies = readings.values() or [remedy.format(**facts)]
    return " ".join([problem.format(**facts), *remedies])


def why_unusable(values: pd.Series, form: Format) -> str:
    """Return the warning for a column that is left out, or nothing."""
    if values.empty:
        warning = _("{name} is empty, or has only gaps, and was left out.")
    elif str(values.name).startswith("Unnamed: "):  # Often row numbers.
        warning = _("{name} has no name in the file, and was left out. To use it, name it.")
    elif _share(values.head(500), DATE) >= 0.5:
        warning = _(
            "{name} holds dates or times, and was left out. To use it, add a column of numbers "
            "to the file, such as the month or the hour."
        )
    elif values.nunique() > max(10, len(values) / 2) and _are_names(values, form):
        warning = _(
            "{name} seldom repeats, like an id or a comment, and was left out. "
            "To use it, set categories=[{name}]."
        )
    else:
        return ""
    return warning.format(name=quote(values.name, 200))


def _are_names(values: pd.Series, form: Format) -> bool:
    """Whether values only tell rows apart: text, or digits that are named or padded like an id."""
    top = values.head(500)
    named = re.search(ID_NAME, str(values.name)) and not _share(top, r".*\d[.,]\d*[1-9]\d*")
    return bool(named) or _share(top, r"0\d{4,}|\d{17,}") >= 0.05 or not holds_numbers(values, form)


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
    if numbers.nunique() < 10 or (numbers % 1).any():
        return False
    in_order = numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing
    counts_rows = in_order or np.ptp(numbers) < 1.2 * len(numbers)
    named = re.search(ID_NAME, str(numbers.name))
    return bool(named or (counts_rows and numbers.nunique() >= 0.8 * len(numbers)))


def _gives_away(feature: pd.Series, y: pd.Series) -> bool:
    """Whether each value's commonest class removes 95% of the baseline's mistakes."""
    right = y.groupby([feature, y]).size().groupby(level=0).max().sum()
    return len(y) - right < 0.05 * (len(y) - y.value_counts().max())


def _share(values: pd.Series, pattern: str) -> float:
    return float(np.mean([bool(re.fullmatch(pattern, str(value))) for value in values]))
