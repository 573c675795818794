"""Making a legend of any number of labels, of any length, fit under a picture."""

from functools import lru_cache

import matplotlib as mpl
import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ..language import _

MOST_ROWS = 5
HANDLE, GAP = 2.0, 1.1  # In units of the font's size, as ``legend`` spaces them.


def arrange(labels: list[str], columns: int, points: float) -> tuple[list[str], int]:
    """Return the labels to show and the number of columns, for a picture so many points wide."""
    size = FontProperties(size=mpl.rcParams["legend.fontsize"]).get_size_in_points()
    room = points / size - 0.8  # Less the legend's own padding.
    while True:
        shown = labels
        if len(labels) > (most := MOST_ROWS * columns):
            shown = [
                *labels[: most - 1],
                _("and {count} more").format(count=len(labels) - most + 1),
            ]
        rows = -(-len(shown) // columns)
        columns = -(-len(shown) // rows)
        if columns == 1:
            return [_shortened(label, room - HANDLE) for label in shown], 1
        widths = np.array_split([_width(label) for label in shown], columns)
        if sum(column.max() + HANDLE + GAP for column in widths) - GAP <= room:
            return shown, columns
        columns -= 1


def _shortened(label: str, room: float) -> str:
    """Cut from the middle, since names that begin alike may differ at the end."""
    if _width(label) <= room:
        return label
    short, keep = label, min(len(label) // 2, 50)
    while _width(short) > 0.85 * room:  # Rounded to pixels, letters can come out wider.
        keep -= 1
        short = f"{label[:keep]}…{label[-keep:]}"
    return short


@lru_cache(maxsize=1000)
def _width(label: str) -> float:
    font = FontProperties(size=1)
    sizes = (text_to_path.get_text_width_height_descent(s, font, False) for s in label.split("\n"))
    return max(size[0] for size in sizes)
