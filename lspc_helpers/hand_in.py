"""The last cell of a problem set: is the saved notebook ready to hand in?"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from IPython.utils.capture import capture_output
from nbformat import NotebookNode

from .exercises.checks import hint_for
from .language import _

# A problem's heading ends with its marks, which tells it from a heading of the student's own.
PROBLEM = re.compile(r"## (?P<title>[^<\n]*[(（](?P<marks>\d+) ?\w+[)）])")


def ready_to_hand_in(file: str) -> None:
    """Run the saved notebook afresh, and list what is left to do."""
    if "NBGRADER_EXECUTION" in os.environ:
        return
    if not Path(file).is_file():
        problem = _(
            "There is no {file} in this folder. Give the name of your saved notebook. "
            "In Colab, download it, and upload it under Files first."
        )
        print(problem.format(file=file))
        return
    left = dict.fromkeys(_left_to_do(nbformat.read(file, as_version=4).cells, file))
    if left:
        print(_("Not ready yet. In {file}, as it was last saved:").format(file=file))
    else:
        done = _("{file} is ready to hand in. Every cell runs, and every check passes.")
        print(done.format(file=file))
    for title, hint in left:
        print(f"- {title}: {hint}")


def _left_to_do(cells: list[NotebookNode], title: str) -> Iterator[tuple[str, str]]:
    """Yield the title of each unfinished problem, with a hint."""
    names: dict[str, Any] = {"__name__": "__main__"}
    unclaimed = {title: 0.0}  # The marks in each heading, less those of the cells under it.
    is_labeled = any("nbgrader" in cell.metadata for cell in cells)  # Some editors drop labels.
    for cell in cells:
        source, label = cell.source.strip(), cell.metadata.get("nbgrader", {})
        is_answer = label.get("solution") if is_labeled else cell.cell_type == "markdown"
        if not label.get("solution") and (heading := PROBLEM.match(source)):
            title = heading["title"]
            unclaimed.setdefault(title, float(heading["marks"]))
        unclaimed[title] -= label.get("points", 0)
        is_blank = source == _("YOUR ANSWER HERE") or (is_answer and not source)
        if is_blank and cell.cell_type == "code":
            yield title, _("An answer is still missing.")
        elif is_blank:
            yield title, _("A written answer is still missing.")
        elif cell.cell_type == "code" and not re.search(r"(?m)^ready_to_hand_in\(", source):
            try:
                with capture_output():
                    exec(TransformerManager().transform_cell(source), names)
            except Exception as error:
                yield title, hint_for(error).splitlines()[0]
    for title, marks in unclaimed.items():
        if is_labeled and marks > 0:
            yield title, _("The cell for a written answer, or a check, has been deleted.")
