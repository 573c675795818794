"""Find what a drawn figure fails to show."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

CROPPED = "cropped"  # The gid of an artist that leaves its panel on purpose.


def data_outside(figure: Figure) -> list[str]:
    """Describe each set of points, curve or bar that reaches beyond the limits of its axes."""
    found = []
    for number, ax in enumerate(figure.axes, 1):
        for points in _data(ax):
            places = (ax.transScale + ax.transLimits).transform(points)
            if (outside := (abs(places - 0.5) > 0.5 + 1e-6).any(axis=1)).any():
                x, y = points[outside][0]
                found.append(f"has data outside panel {number}, at ({x:.3g}, {y:.3g})")
    return found


def _data(ax: Axes) -> Iterator[np.ndarray]:
    for line in ax.lines:
        if line.get_gid() != CROPPED and line.get_transform() is ax.transData:
            yield np.asarray(line.get_xydata())
    for dots in ax.collections:
        if dots.get_gid() != CROPPED and isinstance(dots, PathCollection):
            yield np.asarray(dots.get_offsets())
    for bars in ax.containers:
        for bar in getattr(bars, "patches", []):
            if bar.get_gid() != CROPPED:
                yield bar.get_bbox().get_points()[1:]  # Its foot may be below the axis.


def text_outside(figure: Figure) -> list[str]:
    """Say if a label or the legend reaches beyond the picture. This takes as long as drawing."""
    content, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    inside = (
        content.x0 >= 0 and content.x1 <= width and content.y0 >= -0.01 and content.y1 <= height
    )
    return [] if inside else ["has text that is cut off at the edge of the picture"]
