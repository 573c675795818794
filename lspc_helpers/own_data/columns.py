"""What a column of cells holds: numbers, categories, or nothing that a model should see."""

import re
from collections import Counter

import pandas as pd

from ..language import _
from .files import Format
from .names import key, quote, some
from .notation import is_number, without_gaps

MOST_CATEGORIES = 20
AMOUNT = r"\W{0,3}\d+(?:[.,'’\s]\d{3}|,\d\d)*(?:[.,]\d+)?(?:[eE][-+]?\d+)?(?P<unit>\D{0,12})"
ID_NAME = (
    r"(?i:(\b|_)id|^(customer|ticket|account|invoice|serial|student|patient)[ _]?(number|no\.?)?)$"
    r"|[a-z]I[Dd]$|[编序学]号"
)
DATE = (
    r"\d{1,4}([-/.年])\s?(\d{1,2}|[A-Za-z]{3})(\1|月)\s?\d{1,4}(\D.*)?|\d\d?:\d\d.*"
    r"|(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d"
)


def as_categories(cells: pd.Series, form: Format) -> pd.Series:
    return without_gaps(cells, form, usual={""}).map(str).astype(object)


def one_spelling(values: pd.Series, notes: list[str]) -> pd.Series:
    """Spell each word in its commonest way. In a shorter code, such as Aa, the case may matter."""
    words = [word for word in values.value_counts().index if len(word) > 2]
    commonest = {key(word): word for word in reversed(words)}
    if others := {word: usual for word in words if (usual := commonest[key(word)]) != word}:
        note = _("In {name}, {old} became {new}. To keep them apart, set categories=[{name}].")
        facts = {"old": some(others), "new": some(others.values())}
        notes.append(note.format(name=quote(values.name, 200), **facts))
    return values.map(others).fillna(values).astype(object) if others else values


def holds_numbers(values: pd.Series) -> bool:
    """Whether the values are meant as numbers, even if some cannot be read as they stand."""
    sample = [str(value) for value in values.iloc[:: 1 + len(values) // 500]]
    if varied := len(set(sample)) > 10:  # A word for a gap may be the commonest value.
        sample = list(set(sample))
    others = [value for value in sample if not is_number(value)]
    # Amounts share a few units. Digits in any other company make a code, as in PC 16566.
    matches = [re.fullmatch(AMOUNT, value) for value in others if re.search(r"\d", value)]
    units = Counter(match["unit"] for match in matches if match)
    codes = len(matches) - sum(count for _unit, count in units.most_common(3))
    if (varied and codes >= max(3, 0.05 * len(sample))) or _share(
        values, r"0\d{4,}|\d{17,}"
    ) > 0.05:
        return False
    return len(others) <= len(sample) / 2 or (varied and _share(values, AMOUNT) >= 0.8)


def why_unusable(values: pd.Series, numeric: bool) -> str:
    """Return the warning for a column that is left out, or nothing."""
    named = re.search(ID_NAME, str(values.name)) and not _share(values, r".*\d[.,]\d*[1-9]\d*")
    if values.empty:
        warning = _("{name} is empty, or has only gaps, and was left out.")
    elif str(values.name).startswith("Unnamed: "):  # Often row numbers.
        warning = _("{name} has no name in the file, and was left out. To use it, name it.")
    elif _share(values, DATE) >= 0.5:
        warning = _(
            "{name} holds dates or times, and was left out. To use it, add a column of numbers "
            "to the file, such as the month or the hour."
        )
    elif (named or not numeric) and values.nunique() > max(10, len(values) / 2):
        warning = _(
            "{name} seldom repeats, like an id or a comment, and was left out. "
            "To use it, set keep=[{name}]."
        )
    else:
        return ""
    return warning.format(name=quote(values.name, 200))


def _share(values: pd.Series, pattern: str) -> float:
    """Return the share of the first values that match."""
    top, match = values.to_numpy()[:500], re.compile(pattern).fullmatch
    return sum(bool(match(str(value))) for value in top) / max(len(top), 1)
