"""Read a student's notebook, and recognize a problem set's cells in it, labeled or not."""

import gettext
import json
import re
from functools import cache

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from nbgrader.utils import is_grade, is_solution

from ..sources import PACKAGE
from ..translation.catalogs import languages
from . import CourseError

NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}
WORDS_AND_SPACES = re.compile(r'""".*?"""|f?"(?:\\.|[^"\\\n])*"|#[^\n]*|[\s(),]', re.DOTALL)


@cache
def stubs(language: str) -> tuple[str, str]:
    """Return what stands for missing code, and for a missing written answer."""
    words = gettext.translation("sphinx", PACKAGE / "locale", [language], fallback=True)
    code, text = map(words.gettext, ["YOUR CODE HERE", "YOUR ANSWER HERE"])
    return f"# {code}\nraise NotImplementedError()", text


def read_cells(content: bytes) -> list[NotebookNode]:
    """Return the cells with only their text, pictures, id and label, whatever else is amiss."""
    cells = []
    try:
        for given in json.loads(content)["cells"]:
            cell = NEW_CELL[given["cell_type"]]("".join(given["source"]).replace("\r\n", "\n"))
            marks = (given.get("metadata") or {}).get("nbgrader") or {}
            cell.metadata.update(label=str(marks.get("grade_id") or ""), id=str(given.get("id")))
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
    """Return code less its words and layout, as it is in every language, or a text's first line."""
    if cell.cell_type == "code":
        return WORDS_AND_SPACES.sub("", cell.source)
    return cell.source.strip().partition("\n")[0]


def is_blank(cell: NotebookNode) -> bool:
    """Say whether the cell is empty, or only a stub, in any language."""
    blanks = {stub for language in ["en", *languages()] for stub in stubs(language)}
    return cell.source.strip() in {"", *blanks}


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


def require_same_set(cells: list[NotebookNode], master: list[NotebookNode]) -> None:
    """Raise if these cells are of another set, or of an edition that asks other questions."""
    found, defined = set(places(cells, master)), set().union(*map(functions, cells))
    answers = [i for i, cell in enumerate(master) if is_solution(cell)]
    # An answer with no label is known by its function, or by the question above it.
    missing = [i for i in answers if not found & ({i, i - 1} if is_read(master[i]) else {i})]
    if sum(i in found for i in answers) < min(2, len(answers)):
        title = outline(cells[0]).split("<!--")[0].strip("# ")[:60] if cells else ""
        raise CourseError(f"is not this problem set. It begins {title!r}")
    checks = list(filter(is_check, master))
    has_others = {cell.metadata.label for cell in cells} - {"", *map(label, master)}
    has_other_checks = defined & set().union(*map(functions, checks)) and not (
        set(map(outline, checks)) & set(map(outline, cells))
    )
    if missing and (has_others or has_other_checks):
        raise CourseError(
            "is of another edition of this problem set, which has no "
            f"{label(master[missing[0]])!r}. Mark it in a course made from that edition"
        )
