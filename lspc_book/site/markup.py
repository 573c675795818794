"""A picture as HTML. controls.js and frames.js bring those with controls to life."""

import re

from ..rendering import render
from ..run.chapters import Picture

FRAMES_FOLDER = "_frames"
EXPERIMENT = re.compile(r'<div class="(?:experiment|drill)" data-name="([^"]+)"')


def picture_html(picture: Picture, page: str) -> str:
    experiment, texts = picture.experiment, picture.texts()
    width, height = experiment.size
    return render(
        "picture.html",
        experiment=experiment,
        english=picture.english,
        folder=f"{'../' * page.count('/')}{FRAMES_FOLDER}/{picture.version}/",
        start=picture.settings.index(experiment.start) if len(texts) > 1 else 0,
        texts=texts,
        width=width,
        height=height,
        handles={point: _stops(picture, point) for point in experiment.points},
    )


def _stops(picture: Picture, point: str) -> list[list[float]]:
    """Return where a point's xs and ys lie, as fractions of the picture."""
    frames = list(zip(picture.settings, picture.frames, strict=True))
    return [
        list({s[f"{point}_{axis}"]: frame["places"][point][i] for s, frame in frames}.values())
        for i, axis in enumerate("xy")
    ]
