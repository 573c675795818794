"""Read a student's notebook, and recognize a problem set's cells in it, labeled or not."""

import json
import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from nbgrader.utils import is_grade, is_solution

from ..handouts.problems import SECRET, all_stubs
from . import CourseError

NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}
WORDS_AND_SPACES = re.compile(r'""".*?"""|f?"(?:\\.|[^"\\\n])*"|#[^\n]*|[\s(),]', re.DOTALL)


def read_cells(content: bytes) -> list[NotebookNode]:
    """Return each cell's text, pictures, id, label and marks alone, whatever else is amiss."""
    cells = []
    try:
        for given in json.loads(content)["cells"]:
            cell = NEW_CELL[given["cell_type"]]("".join(given["source"]).replace("\r\n", "\n"))
            marks = (given.get("metadata") or {}).get("nbgrader") or {}
            cell.metadata.update(label=str(marks.get("grade_id") or ""), id=str(given.get("id")))
            cell.metadata.is_problem = bool(marks.get("solution") or marks.get("grade"))
            cell.metadata.points = float(marks.get("points") or 0)
            if cell.cell_type == "markdown" and given.get("attachments"):
                cell.attachments = nbformat.from_dict(given["attachments"])
            cells.append(cell)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CourseError("is not a notebook, or is damaged") from None
    return cells


def label(cell: NotebookNode) -> str | None:
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_check(cell: NotebookNode) -> bool:
    return is_grade(cell) and not is_solution(cell)


def is_read(cell: NotebookNode) -> bool:
    """Say whether a person marks this answer."""
    return is_grade(cell) and is_solution(cell)


def functions(cell: NotebookNode) -> set[str]:
    is_code = cell.cell_type == "code"
    return set(re.findall(r"(?m)^def (\w+)", cell.source)) if is_code else set()


def outline(cell: NotebookNode) -> str:
    """Return code less its words, layout and hidden tests, or a text's first line."""
    if cell.cell_type == "code":
        return WORDS_AND_SPACES.sub("", SECRET.sub("", cell.source))
    return cell.source.strip().partition("\n")[0]


def is_blank(cell: NotebookNode) -> bool:
    """Say whether the cell is empty, or only a stub, in any language."""
    return cell.source.strip() in {"", *all_stubs()}


def places(cells: list[NotebookNode], master: list[NotebookNode]) -> list[int | None]:
    """For each of a student's cells, return the index of the set's cell that it is a copy of."""
    answers = {i: functions(cell) for i, cell in enumerate(master) if is_solution(cell)}
    labels = {label(cell): i for i, cell in enumerate(master)}
    outlines = {outline(cell): i for i, cell in enumerate(master) if not is_solution(cell)}
    ids = {cell.get("id"): i for i, cell in enumerate(master)}

    def place(cell: NotebookNode) -> int | None:
        clues = [
            *(i for i, names in answers.items() if names & functions(cell)),
            labels.get(cell.metadata.label),
            outlines.get(outline(cell)),
            ids.get(cell.metadata.id),
        ]
        return next((clue for clue in clues if clue is not None), None)

    return [place(cell) for cell in cells]


def is_untouched(cell: NotebookNode, stub: NotebookNode) -> bool:
    return is_blank(cell) or (bool(functions(stub)) and outline(cell) == outline(stub))


def own_work(cells: list[NotebookNode], master: list[NotebookNode]) -> list[NotebookNode]:
    """Return the student's answers, and the cells that they added."""

    def is_own(cell: NotebookNode, place: int | None) -> bool:
        if place is None:
            return not is_blank(cell) and not cell.metadata.label  # Or another edition gave it.
        return is_solution(master[place]) and not is_untouched(cell, master[place])

    pairs = zip(cells, places(cells, master), strict=True)
    return [cell for cell, place in pairs if is_own(cell, place)]


def require_same_set(cells: list[NotebookNode], master: list[NotebookNode]) -> None:
    """Raise if these cells are of another set altogether, or of none."""
    found = set(places(cells, master))
    answers = [i for i, cell in enumerate(master) if is_solution(cell)]
    if sum(i in found for i in answers) < min(2, len(answers)):
        title = outline(cells[0]).split("<!--")[0].strip("# ")[:60] if cells else ""
        raise CourseError(f"is not this problem set. It begins {title!r}")
