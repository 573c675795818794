"""The drawing helpers."""

import numpy as np
from lspc_helpers.experiments.canvas import render
from lspc_helpers.plots import tint

from lspc_helpers import DecisionTree, legend, plane, plot_points, plot_regions, plot_tree


def drawn(draw):
    return render(draw, (1, 1), 4)[0]


def test_labels_stay_text():
    labels = ["$5 or $\\oops", "<b>", "_café"]

    def draw(ax):
        plane(ax, (0, 1), (0, 1), labels[0], labels)
        plot_points(ax, np.eye(3)[:, :2], labels)
        legend(ax)

    assert [text.get_text() for text in drawn(draw).legends[0].get_texts()] == sorted(labels)


def test_a_positive_score_takes_the_second_color():
    def draw(ax):
        plane(ax, (-1, 1), (-1, 1))
        plot_regions(ax, lambda P: P[:, 0])

    figure = drawn(draw)
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1]
    for x, i in [(-0.5, 0), (0.5, 1)]:
        column, row = figure.axes[0].transData.transform((x, 0)).astype(int)
        np.testing.assert_allclose(pixels[row, column, :3] / 255, tint(i), atol=0.01)


def test_a_region_has_no_outline_along_the_edge_of_the_panel():
    def draw(ax):
        plane(ax, (-1, 1), (-1, 1))
        plot_regions(ax, lambda P: P[:, 0])

    figure = drawn(draw)
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1]
    column, row = figure.axes[0].transData.transform((1, 0)).astype(int)
    assert pixels[row, column - 3 : column + 3, :3].min() > 200
    assert figure.axes[0].get_xlim() == (-1, 1)


def test_a_tree_marks_the_path_of_a_sample():
    tree = DecisionTree().fit(np.arange(1, 7)[:, None], list("AABBBA"))
    texts = drawn(lambda ax: plot_tree(ax, tree, ["length"], [4.2])).axes[0].texts
    bold = {t.get_text().split("\n")[0] for t in texts if t.get_bbox_patch().get_linewidth() > 2}
    assert bold == {"length ≤ 2.5?", "length ≤ 5.5?", "B"}
