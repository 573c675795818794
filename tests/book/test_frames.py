"""The look of every picture. The build itself checks for data and text that fall outside."""

import numpy as np
import pytest
from project import CHAPTERS


@pytest.mark.parametrize("name", [path.stem for path in CHAPTERS])
def test_no_frame_or_still_warns_or_has_a_flaw(chapters, name):
    frames = [frame for picture in chapters[name].pictures for frame in picture.frames]
    assert frames and [f["notes"] + f["flaws"] for f in frames if f["notes"] + f["flaws"]] == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [path.stem for path in CHAPTERS])
def test_the_axes_hold_still(chapters, name):
    for picture in chapters[name].experiments:
        places = []
        for settings in (picture.settings[0], picture.settings[-1]):
            with picture.experiment.drawn(settings) as (figure, _):
                places.append(
                    [(*ax.get_position().bounds, *ax.viewLim.bounds) for ax in figure.axes]
                )
        np.testing.assert_allclose(*places, err_msg=picture.experiment.name)
