"""A picture as HTML. experiments.js brings those with controls to life."""

import json
from html import escape

from lspc_helpers.experiments.controls import Control

from .chapters import Picture

FRAMES_FOLDER = "_frames"


def picture_html(picture: Picture, page: str) -> str:
    """Return the markup for a page. It shows the starting frame even with no script."""
    experiment, texts = picture.experiment, picture.texts()
    folder = f"{'../' * page.count('/')}{FRAMES_FOLDER}/{picture.version}/"
    name, (width, height) = escape(experiment.name), experiment.size
    image = f'alt="{escape(experiment.alt)}" width="{width}" height="{height}"'
    if len(texts) == 1:
        result = f'<p class="figure-text">{escape(texts[0])}</p>' if texts[0] else ""
        return f'<img class="book-figure" src="{folder}0.svg" {image}>{result}'
    start = picture.settings.index(experiment.start)
    controls = "".join(_control(name, *item) for item in experiment.controls.items())
    handles = "".join(_handle(picture, point) for point in experiment.points)
    data = json.dumps(texts, ensure_ascii=False).replace("<", "\\u003c")
    return (
        f'<div class="experiment" id="experiment-{name}" data-name="{name}" data-frames="{folder}"'
        f' role="group" aria-label="Experiment: {name.replace("_", " ")}">'
        f'<div class="experiment-controls" hidden>{controls}'
        '<button type="button" class="experiment-reset">Reset</button></div>'
        f'<p class="experiment-settings">{escape(experiment.describe(experiment.start))}</p>'
        f'<div class="experiment-picture"><img src="{folder}{start}.svg" {image}>{handles}</div>'
        f'<p class="experiment-text" role="status" aria-live="polite">{escape(texts[start])}</p>'
        f'<script type="application/json">{data}</script></div>'
    )


def _handle(picture: Picture, point: str) -> str:
    """Return a point's handle, with the place of each stop as a fraction of the picture."""
    frames = list(zip(picture.settings, picture.frames, strict=True))
    xs, ys = (
        list({s[f"{point}_{axis}"]: frame["places"][point][i] for s, frame in frames}.values())
        for i, axis in enumerate("xy")
    )
    return (
        f'<span class="experiment-handle" data-point="{point}" data-xs="{xs}" data-ys="{ys}"'
        f' tabindex="0" role="application" hidden'
        f' aria-label="Drag {point}, or move it with the arrow keys"></span>'
    )


def _control(experiment: str, name: str, control: Control) -> str:
    identifier = f"{experiment}-control-{name}"
    common = (
        f'id="{identifier}" name="{name}" autocomplete="off" data-start="{control.start}"'
        f' data-values="{escape(json.dumps(control.texts))}"'
    )
    shown = escape(control.texts[control.start])
    if control.kind == "slider":
        field = (
            f'<input type="range" {common} min="0" max="{len(control.values) - 1}" step="1"'
            f' value="{control.start}" aria-valuetext="{shown}">'
            f'<output for="{identifier}" aria-hidden="true">{shown}</output>'
        )
    elif control.kind == "switch":
        field = f'<input type="checkbox" {common}{" checked" * control.start}>'
    else:
        options = (
            f"<option{' selected' * (i == control.start)}>{escape(text)}</option>"
            for i, text in enumerate(control.texts)
        )
        field = f"<select {common}>{''.join(options)}</select>"
    label = f'<label for="{identifier}">{name}</label>'
    return f'<div class="experiment-control experiment-{control.kind}">{label}{field}</div>'
