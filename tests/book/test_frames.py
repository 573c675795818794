"""The look of every picture. The build itself checks for data and text that fall outside."""

import pytest
from project import CHAPTERS


@pytest.mark.parametrize("name", [path.stem for path in CHAPTERS])
def test_no_frame_or_still_warns_or_has_a_flaw(chapters, name):
    frames = [frame for picture in chapters[name].pictures for frame in picture.frames]
    assert frames and [f["notes"] + f["flaws"] for f in frames if f["notes"] + f["flaws"]] == []
