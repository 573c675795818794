"""A drill as HTML. Its cell works out the draws, and hands them over in an output."""

from typing import Any

from nbformat import NotebookNode
from sphinx.application import Sphinx

from lspc_helpers.experiments.controls import draws
from lspc_helpers.experiments.drill_view import DRILL_MIME

from ..rendering import render
from ..run.kernel import code_cells
from ..site.pages import NOTEBOOK_READ


def drill_html(drill: dict[str, Any]) -> str:
    controls = {"draw": draws(len(drill["draws"]))}
    return render("drill.html", drill=drill, box=drill["name"], controls=controls, english={})


def add_drills(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    for output in (output for cell in code_cells(notebook) for output in cell.outputs):
        if drill := output.get("data", {}).get(DRILL_MIME):
            output.data = {"text/html": drill_html(drill), "text/plain": output.data["text/plain"]}


def setup(app: Sphinx) -> None:
    app.connect(NOTEBOOK_READ, add_drills)
