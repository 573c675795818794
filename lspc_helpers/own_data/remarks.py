"""Rows that are no examples: notes and units above or below the others, and totals."""

import re
from itertools import takewhile

import pandas as pd

from .notation import MISSING, is_number

TOTAL = r"(?i)((grand |sub)?totals?|sum|average|mean|[合总小]计|平均值?)[:：]?"
MISTYPED = r"\W*\d[\d.,]*\s?\S{0,3}|\w[.,]\d+"  # Such as 4O, 12 g and O.7.


def remark_rows(rows: pd.DataFrame, used: list[str], known: pd.DataFrame, least: int) -> pd.Series:
    """Mark the rows at either end that say Total, or have words and no number in the used columns.

    A word that its column in ``known`` has at ``least`` so often marks a true example.
    """

    def is_remark(row: pd.Series) -> bool:
        cells = {name: cell for name in used if (cell := str(row[name])).casefold() not in MISSING}
        totals = [name for name, cell in row.items() if re.fullmatch(TOTAL, str(cell))]
        if not any(rows[name].eq(row[name]).sum() == 1 for name in totals):
            words = [cell for cell in cells.values() if not re.fullmatch(MISTYPED, cell)]
            if not words or any(map(is_number, cells.values())):
                return False
        words = [name for name in cells if name in known and not is_number(cells[name])]
        return all(known[name].eq(cells[name]).sum() < least for name in words)

    found = pd.Series(False, rows.index)
    for order in (rows.index[:20], rows.index[::-1][:20]):
        found[list(takewhile(lambda number: is_remark(rows.loc[number]), order))] = True
    return found
