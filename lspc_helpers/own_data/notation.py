"""Numbers as people write them: 45.5, 45,5, 1 032, 12% and $3."""

import re
from functools import cache

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..language import _
from .files import Format
from .names import as_list, first_lines, quote

# Among numbers these mark a gap. Among text they are categories like any other.
MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "?", ".", "-", "--",
           "–", "—", "inf", "-inf", "#n/a", "#div/0!", "#value!", "#num!", "#ref!"}  # fmt: skip
OTHER_MARK = {".": ",", ",": "."}
SPACERS, CURRENCIES = " \u00a0\u2009\u202f'’", "$€£¥￥"
FOR_PYTHON = dict.fromkeys(SPACERS + CURRENCIES) | {"−": "-", "－": "-", "．": ".", "%": "e-2"}


@cache
def _pattern(decimal: str) -> re.Pattern[str]:
    """Match a number that has this decimal mark. The other mark, or a space, may group digits."""
    point = "[.．]" if decimal == "." else decimal
    group, minus = f"[{OTHER_MARK[decimal]}{SPACERS}]", "[-+−－]?"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d\d)*(?:{group}\d{{3}})+"
    before, after = (
        rf"(?:[{CURRENCIES}] ?)?",
        rf"[eE][-+]?\d+|[{SPACERS}]?[%{CURRENCIES}]",
    )
    digits = rf"(?:{whole})(?:{point}\d*)?|{point}\d+"
    return re.compile(rf"{minus}{before}(?:{digits})(?:{after})?")


def is_number(cell: object) -> bool:
    return any(_pattern(decimal).fullmatch(str(cell)) for decimal in OTHER_MARK)


def without_gaps(cells: pd.Series, form: Format, usual: set[str] = MISSING) -> pd.Series:
    """Drop the cells that have a usual mark or one of the reader's. -999 matches -999,0."""
    own = [str(mark) for mark in as_list(form.missing)]
    marks = {*usual, *map(str.casefold, own)}
    gaps = np.array([str(cell).casefold() in marks for cell in cells.to_numpy()], dtype=bool)
    if own and len(numbers := pd.to_numeric(pd.Series(own), "coerce").dropna()):
        plain = cells.astype(str).str.replace(r",(?!\d{3}$)", ".", regex=True)
        gaps |= pd.to_numeric(plain, "coerce").isin(numbers).to_numpy()
    return cells[~gaps]


def read_numbers(
    columns: dict[str, pd.Series], form: Format, usual: str, notes: list[str]
) -> tuple[dict[str, pd.Series], str]:
    """Return columns that have no gaps as floats, and the file's decimal mark, if that is known.

    A column takes the mark with which all its cells are numbers. If both will do, as for 1,032,
    the settings decide, or else the other columns, or else the ``usual`` mark.
    """
    readings = {name: _readings(values) for name, values in columns.items()}
    shown = {mark for found in readings.values() if len(found) == 1 for mark in found}
    told = "," if form.decimal == "," else OTHER_MARK.get(form.thousands or "", "")
    mark = told or ("" if len(shown) > 1 else min(shown, default=usual))
    numbers, problems = {}, []
    for name, found in readings.items():
        values, decimal = columns[name], min(found, default="")
        if len(found) == 2 and (differ := found["."] != found[","]).any():
            typed = values[row := differ.idxmax()]
            # With nothing to go by, a point is a decimal point, unless semicolons hint otherwise.
            decimal = mark or ("." if "." in typed and (form.sep != ";" or form.decimal) else "")
            # Beside 872, numbers that all look like 1.032 are hardly fractions.
            if not decimal or (not told and decimal in typed and found["."][~differ].max() >= 100):
                problems.append(_two_readings(values, row, found))
                continue
        if not found:
            problems.append(_no_reading(values, form))
            continue
        numbers[name] = found[decimal]
        unusual = re.compile(f"[%{CURRENCIES}{SPACERS}{OTHER_MARK[decimal]}]")
        if unusual.search("".join((text := _text(values)).tolist())):
            row = text.map(unusual.search).first_valid_index()
            note = _("In {name}, {value} was read as {number:.12g}, and so on.")
            facts = {"name": quote(name), "value": quote(values[row]), "number": numbers[name][row]}
            notes.append(note.format(**facts))
    if problems:
        raise ValueError(first_lines(problems))
    if "," in shown:
        notes.append(_("Decimal commas were read as such."))
    return numbers, mark


def _text(values: pd.Series) -> pd.Series:
    """A workbook's fractions are not text, and no decimal mark applies to them."""
    return values if infer_dtype(values) == "string" else values[values.map(type).eq(str)]


def _readings(values: pd.Series) -> dict[str, pd.Series]:
    """Return the numbers under each decimal mark that reads every cell."""
    text, found = _text(values), {}
    joined, fractions = "\n".join(cells := text.tolist()), values.drop(text.index).astype(float)
    # Most digits are alike to the pattern, so a long column has only a few shapes to match.
    shapes = joined.translate(str.maketrans("23456789", "1" * 8)).split("\n") if cells else []
    for decimal, thousands in OTHER_MARK.items():
        if len(shapes) == len(cells) and all(map(_pattern(decimal).fullmatch, set(shapes))):
            plain = str.maketrans(FOR_PYTHON | {thousands: None, decimal: "."})
            numbers = pd.Series(np.array(joined.translate(plain).split(), float), text.index)
            numbers = pd.concat([numbers, fractions]).sort_index()
            if np.isfinite(numbers).all():
                found[decimal] = numbers
    return {} if len(_odd_signs(text, joined)) else found


def _odd_signs(text: pd.Series, joined: str) -> pd.Series:
    """Return the cells that lack a sign which others have: 45 beside 45%, or €3 beside $3."""
    signs = [sign for sign in "%" + CURRENCIES if sign in joined]
    if signs[:1] != ["%"] and len(signs) < 2:
        return text[:0]
    return text[~text.str.contains(signs[0], regex=False) & text.str.contains("[1-9]")]


def _two_readings(values: pd.Series, row: object, found: dict[str, pd.Series]) -> str:
    problem = _("Column {name} has {value} in row {row}, which can be read in two ways.")
    reading = _("If it means {number:.12g}, set decimal={decimal!r}, thousands={mark!r}.")
    ways = [reading.format(number=found[d][row], decimal=d, mark=t) for d, t in OTHER_MARK.items()]
    problem = problem.format(name=quote(values.name, 200), value=quote(values[row]), row=row)
    return " ".join([problem, *ways])


def _no_reading(values: pd.Series, form: Format) -> str:
    """Name the first cell that is unlike most."""
    text = _text(values)
    unread = min((text[text.map(_pattern(mark).fullmatch).isna()] for mark in OTHER_MARK), key=len)
    suspects = (
        unread,
        _odd_signs(text, "".join(text)),
        text[np.isinf(pd.to_numeric(text, "coerce"))],
        text,
    )
    row, value = next(cell for cells in suspects for cell in cells.items())
    return _(
        "Column {name} has {value} in row {row}, where a number like the others is expected. "
        "Write plain numbers in the file, or set missing={marks} if that marks a gap, "
        "or categories=[{name}] if these are not amounts, or add {name} to ignore."
    ).format(
        name=quote(values.name, 200),
        value=quote(value),
        row=row,
        marks=[*as_list(form.missing), value[:200]],
    )
