"""The problem sets, and a way to run their cells without a kernel."""

import contextlib
import io
import json
import os
import re
import zipfile
from functools import cache
from unittest import mock

import nbformat
from project import RELEASED, ROOT, read_notebook

from lspc_book.handouts.problems import without_solutions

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


def working_cells(notebook):
    """All the code but the last cell, which runs the saved file."""
    return code_cells(notebook)[:-1]


def execute(code, names):
    """Run the code among the given names, and return what it printed."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    return printed.getvalue()


@cache
def solved(number):
    """Run a source from the top. Return its names, and what each cell printed."""
    names = {"__name__": "__main__"}
    return names, {
        name(cell): execute(cell.source, names) for cell in working_cells(source(number))
    }


@cache
def blank(number):
    return without_solutions(source(number))


def verdict(number, answer, code, hidden=False):
    """Run the student's copy of a check, or the marker's, on this answer."""
    names = dict(solved(number)[0])
    execute(code, names)
    check = cell_of(source(number) if hidden else blank(number), f"{answer}-check")
    return execute(check.source, names)


def earned(number, answer, code):
    """Return the marks that nbgrader would give this answer."""
    names, check = dict(solved(number)[0]), cell_of(source(number), f"{answer}-check")
    definitions, _, last_line = check.source.rpartition("\n")
    execute(f"{code}\n{definitions}", names)
    with mock.patch.dict(os.environ, NBGRADER_EXECUTION="autograde"):
        try:
            execute(f"earned = {last_line}", names)
        except Exception:
            return 0
    return marks([check]) if names["earned"] is None else names["earned"]


def cell_of(notebook, cell_name):
    return next(cell for cell in notebook.cells if name(cell) == cell_name)


@cache
def released(number, release="2"):
    with zipfile.ZipFile(RELEASED / release / "book.zip") as book:
        return nbformat.reads(book.read(f"book/problems/problem_set_{number}.ipynb").decode(), 4)


def filled_in(original):
    """The kit's copy, with the solutions typed into it."""
    notebook = without_solutions(original)
    for cell, solution in zip(notebook.cells, original.cells):
        if has(cell, "solution"):
            cell.source = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", solution.source)
    return notebook


def unlabeled(notebook):
    """The file that an editor saves if it keeps neither a cell's metadata nor its id."""
    cells = [{"cell_type": cell.cell_type, "source": cell.source} for cell in notebook.cells]
    return json.dumps({"cells": cells, "nbformat": 4, "nbformat_minor": 2}).encode()


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, content in files.items():
            archive.writestr(file, json.dumps(content) if isinstance(content, dict) else content)
    return path
