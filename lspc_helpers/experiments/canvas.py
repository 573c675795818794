"""The book's look, and the path from a drawing function to a PNG."""

import io
import pickle
from collections.abc import Callable
from functools import cache
from typing import Any

import matplotlib as mpl
import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.rcsetup import cycler
from PIL import Image
from threadpoolctl import ThreadpoolController

from ..plots import COLORS, INK

WIDTH, DPI = 6.6, 130  # Inches. At this width 12-point text is still legible on a phone.
CHINESE_FONTS = [
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
]


@cache
def _style() -> dict[Any, Any]:
    with mpl.style.context("default"):
        defaults = {key: mpl.rcParams[key] for key in mpl.rcParams if "backend" not in key}
    del defaults["interactive"]
    return defaults | {
        "font.family": ["DejaVu Sans", *[f for f in CHINESE_FONTS if f in get_font_names()][:1]],
        "font.size": 12,
        "axes.titlesize": 12,
        "axes.titley": 1.0,
        "axes.edgecolor": "#8a8f98",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=COLORS),
        "axes.formatter.useoffset": False,
        "legend.frameon": False,
        "legend.fontsize": 11,
        "lines.linewidth": 2,
        "text.color": INK,
        "axes.labelcolor": INK,
        "xtick.labelsize": 11,
        "ytick.labelsize": 11,
    }


@cache
def _blank(rows: int, columns: int, height: float) -> bytes:
    """Pickle an empty figure. Loading one is faster than making one, and cleaner than reuse."""
    figure = Figure((WIDTH, height), DPI)
    # Margins in inches, the same in every frame, so that the axes hold still.
    left, right, top, bottom, gap = 0.72, 0.2, 0.36, 0.6, 0.8
    panel_width = (WIDTH - left - right - gap * (columns - 1)) / columns
    panel_height = (height - top - bottom - gap * (rows - 1)) / rows
    figure.subplots(rows, columns)
    figure.subplots_adjust(
        left / WIDTH, bottom / height, 1 - right / WIDTH, 1 - top / height,
        gap / panel_width, gap / panel_height,
    )  # fmt: skip
    for ax in figure.axes:
        ax.locator_params(nbins=5 if columns < 3 else 3, steps=[1, 2, 5, 10])
        # Left to itself, matplotlib measures every tick label to place these.
        for axis, spot, offset in [
            (ax.xaxis, (0.5, 0), (0, -0.3)),
            (ax.yaxis, (0, 0.5), (-0.47, 0)),
        ]:
            shift = mpl.transforms.ScaledTranslation(*offset, figure.dpi_scale_trans)
            axis.set_label_coords(*spot, transform=ax.transAxes + shift)
            axis.get_major_ticks(6)
    return pickle.dumps(figure)


_threads = cache(ThreadpoolController)


def render(
    draw: Callable[[Any], object], grid: tuple[int, int], height: float
) -> tuple[Figure, object]:
    """Call draw on new axes. Return the drawn figure, and what draw returned."""
    # On a busy machine, threaded BLAS can make a small solve a hundred times slower.
    with mpl.rc_context(), _threads().limit(limits=1):
        mpl.rcParams.update(_style())
        figure = pickle.loads(_blank(*grid, height))
        result = draw(figure.axes[0] if grid == (1, 1) else np.array(figure.axes))
        FigureCanvasAgg(figure).draw()
    return figure, result


def to_png(figure: Figure) -> bytes:
    """Encode a drawn figure with a palette, which takes a third of the space."""
    pixels = np.asarray(figure.canvas.buffer_rgba())  # type: ignore[attr-defined]
    image = Image.fromarray(pixels).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    # Quantizing averages the white ground with its neighbors, into a gray that shows on a page.
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    palette[np.asarray(image)[0, 0]] = pixels[0, 0, :3]
    image.putpalette(palette.ravel().tolist())
    buffer = io.BytesIO()
    image.save(buffer, "png", compress_level=4)
    return buffer.getvalue()
