"""The look of every experiment, at the ends of its controls."""

import pickle
from functools import partial

import numpy as np
import pytest
from lspc_helpers.experiments.canvas import render
from project import CHAPTERS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [path.stem for path in CHAPTERS])
def test_experiments_hold_still_and_stay_in_the_frame(chapters, name):
    for made in (exported.experiment for exported in chapters[name].experiments):
        first, *_, last = made.all_settings()
        places = []
        for settings in (first, last):
            draw = partial(pickle.loads(made._frozen), **settings)
            figure, _ = render(draw, made.grid, made.height)
            content = figure.get_tightbbox()
            assert content.x0 >= 0 and content.x1 <= figure.get_figwidth(), made.name
            assert content.y0 >= -0.01 and content.y1 <= figure.get_figheight(), made.name
            places.append([(*ax.bbox.bounds, *ax.viewLim.bounds) for ax in figure.axes])
        np.testing.assert_allclose(*places, err_msg=made.name)
