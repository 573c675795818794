"""An experiment as HTML, which experiments.js brings to life."""

import json
from html import escape

from ..experiments.controls import Control
from .export import Exported

FRAMES_FOLDER = "_frames"


def experiment_html(exported: Exported, page: str) -> str:
    """Return the markup for a page. It shows the starting frame even with no script."""
    experiment, texts = exported.experiment, exported.texts()
    start = experiment.all_settings().index(experiment.start)
    folder = f"{'../' * page.count('/')}{FRAMES_FOLDER}/{exported.frames.name}/"
    name, (width, height) = escape(experiment.name), experiment.size
    controls = "".join(_control(name, *item) for item in experiment.controls.items())
    settings = ", ".join(f"{n} = {c.texts[c.start]}" for n, c in experiment.controls.items())
    data = json.dumps(texts, ensure_ascii=False).replace("<", "\\u003c")
    return (
        f'<div class="experiment" id="experiment-{name}" data-name="{name}" data-frames="{folder}"'
        f' role="group" aria-label="Experiment: {name.replace("_", " ")}">'
        f'<div class="experiment-controls" hidden>{controls}'
        '<button type="button" class="experiment-reset">Reset</button></div>'
        f'<p class="experiment-settings">{escape(settings)}</p>'
        f'<img src="{folder}{start}.png" alt="{escape(experiment.alt)}"'
        f' width="{width}" height="{height}">'
        f'<p class="experiment-text" role="status" aria-live="polite">{escape(texts[start])}</p>'
        f'<script type="application/json">{data}</script></div>'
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
