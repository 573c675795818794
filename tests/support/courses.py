"""Courses to mark. A small set, which imports nothing, keeps most of the tests quick."""

import csv
import shutil
import sys
from functools import cache

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook
from problem_sets import cell_of, filled_in
from project import ROOT, run

from lspc_book.course import marking, masters
from lspc_book.course.folder import Course
from lspc_book.files import write_whole
from lspc_book.run.kernel import as_bytes


def labeled(cell, name, points=None, solution=False):
    cell.id = name
    cell.metadata.nbgrader = {
        **{"grade_id": name, "schema_version": 3, "task": False},
        **{"grade": bool(points), "solution": solution, "locked": not solution},
        **({"points": points} if points else {}),
    }
    return cell


def problem(number, name, times):
    """Return the cells of a problem that asks for a multiple, and is worth as many marks."""
    answer = f"def {name}(x):\n    ### BEGIN SOLUTION\n    return {times} * x\n    ### END SOLUTION"
    check = (
        f"assert {name}(1) == {times}, 'Try it on 1.'\n### BEGIN HIDDEN TESTS\n"
        f"assert {name}(4711) == {times * 4711}, 'It fails on other numbers.'\n### END HIDDEN TESTS"
    )
    return [
        new_markdown_cell(f"## {number}. {name} ({times} marks)\n\nMultiply.", id=f"{name}-text"),
        labeled(new_code_cell(answer), name, solution=True),
        labeled(new_code_cell(check), f"{name}-check", times),
    ]


def small_set():
    cells = [
        new_markdown_cell("# A small set", id="title"),
        *problem(1, "double", 2),
        *problem(2, "triple", 3),
        new_markdown_cell("## 3. Why? (5 marks)\n\nSay why.", id="why-text"),
        labeled(new_markdown_cell("Because.\n\n*Marks: 5 for a reason.*"), "why", 5, solution=True),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def answered(why="It is so.", master=None, **code):
    """Return a hand-in of the small set, which is right but for the answers given."""
    notebook = filled_in(master or small_set())
    for name, text in {"why": why, **code}.items():
        cell_of(notebook, name).source = text
    return notebook


@cache
def _template(base):
    root = base / "small course"
    settings = masters.SETTINGS.format(
        code="# YOUR CODE HERE\nraise NotImplementedError()", text="YOUR ANSWER HERE"
    )
    write_whole(root / "nbgrader_config.py", settings.encode())
    write_whole(root / "source/ps1/problem_set_1.ipynb", as_bytes(small_set()))
    masters.update(Course(root))
    return root


def small_course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher") / "course"
    return shutil.copytree(_template(tmp_path_factory.getbasetemp()), folder)


def edit_master(course, change):
    path = course / "source/ps1/problem_set_1.ipynb"
    change(master := nbformat.read(path, 4))
    nbformat.write(master, path)
    return master


def python(folder, *arguments, check=True, **variables):
    command = [sys.executable, "-m", *arguments]
    return run(
        command, folder, check, PYTHONPATH=str(ROOT), PYTHONIOENCODING="utf-8", **variables
    ).stdout


def mark(course, handed_in=None, problem_set="ps1", **options):
    marking.mark(Course(course, problem_set), handed_in, **options)


def gradebook(course):
    return Gradebook(f"sqlite:///{course / 'gradebook.db'}", "classification")


def grades(course, student):
    """Return each cell's automatic marks. None means that it waits for a person."""
    with gradebook(course) as book:
        (work,) = book.find_submission("ps1", student).notebooks
        return {grade.name: grade.auto_score for grade in work.grades}


def give(course, student, marks):
    with gradebook(course) as book:
        grade = book.find_grade("why", "problem_set_1", "ps1", student)
        grade.manual_score, grade.needs_manual_grade = marks, False
        book.db.commit()


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}


def feedback(course, student):
    page = course / "feedback" / student / "ps1" / "problem_set_1.html"
    return BeautifulSoup(page.read_bytes(), "html.parser")
