"""A legend leaves room for the picture, whatever the classes are called."""

import numpy as np
import pytest

from lspc_book.run.picture_checks import text_outside
from lspc_helpers import legend, plot_points
from lspc_helpers.drawing.canvas import drawing


@pytest.mark.parametrize("count", [3, 10, 100])
@pytest.mark.parametrize(
    "name", ["", "Adelie Penguin (Pygoscelis adeliae) ", "W" * 200, "企鹅" * 40]
)
def test_many_or_long_names_fit_and_stay_distinct(count, name):
    def draw(ax):
        plot_points(ax, np.zeros((count, 2)), [f"{name}{i:02}" for i in range(count)])
        legend(ax, columns=4)

    with drawing(draw, (1, 1), 4.2) as (figure, _):
        assert text_outside(figure) == []
        assert figure.axes[0].get_position().height > 0.4
        texts = [text.get_text() for text in figure.legends[0].get_texts()]
    assert len(set(texts)) == len(texts)
    assert len(texts) == count or texts[-1] == f"and {count - len(texts) + 1} more"


def test_with_nothing_labeled_there_is_no_legend():
    def draw(ax):
        ax.plot([0, 1])
        legend(ax)

    with drawing(draw, (1, 1), 4.2) as (figure, _):
        assert figure.legends == []
