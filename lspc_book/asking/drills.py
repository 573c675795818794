"""A drill as HTML. book/practice.ipynb works out its draws, and hands them over in an output."""

from html import escape
from typing import Any

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.locale import _

from lspc_helpers.experiments.controls import draws

from ..run.kernel import code_cells
from ..site.markup import controls_html, json_html
from ..site.pages import NOTEBOOK_READ

DRILL_MIME = "application/x-lspc-drill+json"


def drill_html(drill: dict[str, Any]) -> str:
    """It shows the first draw and its steps even with no script."""
    name, first = escape(drill["name"]), drill["draws"][0]
    words = {
        "right": _("Right."),
        "wrong": _("Not yet. Try again, or open the worked steps."),
        "unread": _("Type a number, such as 0.25, 1/4 or 25%."),
    }
    parts = "".join(
        f'<div class="drill-part"><label><span>{escape(part["label"])}</span>'
        '<input type="text" autocomplete="off" spellcheck="false"></label>'
        '<p role="status"></p></div>'
        for part in first["parts"]
    )
    steps = "".join(f"<li>{escape(step)}</li>" for step in first["steps"])
    data = dict(drill) | {"words": {k: str(v) for k, v in words.items()}}
    return (
        f'<div class="drill" data-name="{name}">'
        f"{controls_html(name, {'draw': draws(len(drill['draws']))}, {})}"
        f'<p class="drill-question" aria-live="polite">{escape(first["question"])}</p>'
        f"<form>{parts}<button hidden>{escape(str(_('Check my answer')))}</button></form>"
        f"<details><summary>{escape(str(_('Worked steps')))}</summary><ol>{steps}</ol></details>"
        f"{json_html(data)}</div>"
    )


def add_drills(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    for output in (output for cell in code_cells(notebook) for output in cell.outputs):
        if drill := output.get("data", {}).get(DRILL_MIME):
            output.data = {"text/html": drill_html(drill), "text/plain": output.data["text/plain"]}


def setup(app: Sphinx) -> None:
    app.connect(NOTEBOOK_READ, add_drills)
