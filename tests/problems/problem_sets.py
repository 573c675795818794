"""The problem sets, and a way to run their cells without a kernel."""

import contextlib
import io
from functools import cache

from project import ROOT, read_notebook

NUMBERS = range(1, 6)
HOMEWORK = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")


@cache
def source(number):
    return read_notebook(ROOT / "book" / "problems" / f"problem_set_{number}.ipynb")


def name(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def has(cell, flag):
    return cell.metadata.get("nbgrader", {}).get(flag, False)


def is_check(cell):
    return has(cell, "grade") and not has(cell, "solution")


def marks(cells):
    return sum(cell.metadata.nbgrader.points for cell in cells if has(cell, "grade"))


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def execute(code, names):
    """Run the code among the given names, and return what it printed."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    return printed.getvalue()


@cache
def solved(number):
    """Run a source from the top. Return its names, and what each cell printed."""
    names = {}
    return names, {name(cell): execute(cell.source, names) for cell in code_cells(source(number))}
