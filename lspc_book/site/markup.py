"""A picture as HTML. controls.js and frames.js bring those with controls to life."""

import json
import re
from collections.abc import Mapping
from html import escape

from sphinx.locale import _

from lspc_helpers.experiments.controls import Control

from ..run.chapters import Picture

FRAMES_FOLDER = "_frames"
EXPERIMENT = re.compile(r'<div class="(?:experiment|drill)" data-name="([^"]+)"')


def picture_html(picture: Picture, page: str) -> str:
    """Return the markup for a page. It shows the starting frame even with no script."""
    experiment, texts = picture.experiment, picture.texts()
    folder = f"{'../' * page.count('/')}{FRAMES_FOLDER}/{picture.version}/"
    if len(texts) == 1:
        result = f'<p class="figure-text">{escape(texts[0])}</p>' if texts[0] else ""
        view = _view(picture, f"{folder}0.svg", "book-figure")
        return f'<div class="still">{view}{result}{_enlarge_button()}</div>'
    name, start = escape(experiment.name), picture.settings.index(experiment.start)
    label = _("Experiment: {name}").format(name=experiment.name.replace("_", " "))
    lost = _("(The picture could not be loaded.)")
    buttons = (
        '<div class="experiment-buttons"><button type="button" class="experiment-reset">'
        f"{_text(_('Reset'))}</button>{_enlarge_button()}</div>"
    )
    return (
        f'<div class="experiment" data-name="{name}" data-frames="{folder}"'
        f' role="group" aria-label="{_text(label)}">'
        f"{controls_html(name, experiment.controls, picture.english, buttons)}"
        f"{_view(picture, f'{folder}{start}.svg', 'experiment-frame')}"
        f'<p class="experiment-text" role="status" aria-live="polite" data-lost="{_text(lost)}">'
        f"{escape(texts[start])}</p>{json_html(texts)}</div>"
    )


def controls_html(
    name: str, controls: Mapping[str, Control], english: Mapping[str, str], buttons: str = ""
) -> str:
    """Return a box's controls, and what stands in for them on paper or with no script."""
    moved = _("This page has no picture for {name} = {wanted}, so it shows {name} = {shown}.")
    no_script = _("The controls need JavaScript. Without it, you see only these settings:")
    fields = "".join(_control(name, *item, english) for item in controls.items())
    start = ", ".join(
        f"{key} = {control.texts[control.start]}" for key, control in controls.items()
    )
    return (
        f'<noscript><p class="experiment-note">{_text(no_script)}</p></noscript>'
        f'<p class="experiment-note" role="note" data-words="{_text(moved)}" hidden></p>'
        f'<div class="experiment-controls" hidden>{fields}{buttons}</div>'
        f'<p class="experiment-settings">{escape(start)}</p>'
    )


def json_html(value: object) -> str:
    data = json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json">{data}</script>'


def _text(phrase: object) -> str:
    return escape(str(phrase))


def _view(picture: Picture, source: str, kind: str) -> str:
    """Return the image and its handles."""
    experiment = picture.experiment
    width, height = experiment.size
    handles = "".join(_handle(picture, point) for point in experiment.points)
    return (
        f'<div class="experiment-picture" style="--shape: {width / height:.4f}">'
        f'<img class="{kind}" src="{source}" alt="{escape(experiment.alt)}"'
        f' width="{width}" height="{height}">{handles}</div>'
    )


def _enlarge_button() -> str:
    return f'<button type="button" class="enlarge" hidden>{_text(_("Enlarge"))}</button>'


def _handle(picture: Picture, point: str) -> str:
    """Return a point's handle, with the place of each stop as a fraction of the picture."""
    frames = list(zip(picture.settings, picture.frames, strict=True))
    xs, ys = (
        list({s[f"{point}_{axis}"]: frame["places"][point][i] for s, frame in frames}.values())
        for i, axis in enumerate("xy")
    )
    label = _("Drag {name}, or move it with the arrow keys").format(name=point)
    return (
        f'<span class="experiment-handle" data-point="{point}" data-xs="{xs}" data-ys="{ys}"'
        f' data-invitation="{_text(_("Drag me"))}" aria-label="{_text(label)}"'
        ' tabindex="0" role="application" hidden></span>'
    )


def _control(experiment: str, name: str, control: Control, english: Mapping[str, str]) -> str:
    in_links = [english.get(text, text) for text in control.texts]
    identifier = f"{experiment}-control-{name}"
    common = (
        f'id="{identifier}" name="{name}" autocomplete="off" data-start="{control.start}"'
        f' data-values="{escape(json.dumps(in_links))}"'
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
    if control.kind == "draws":
        field += f'<button type="button" class="draw-again">{_text(_("Draw again"))}</button>'
    label = f'<label for="{identifier}">{name}</label>'
    return f'<div class="experiment-control experiment-{control.kind}">{label}{field}</div>'
