"""A small class, marked by nbgrader itself with the settings in docs/homework.md."""

import os
import re
import sys

import nbformat
import pytest
from problem_sets import HOMEWORK, NUMBERS, has, is_check, marks, name, source
from project import ROOT, read_notebook, run

from lspc_book.handouts.problems import without_solutions

pytestmark = pytest.mark.slow
every_set = pytest.mark.parametrize("number", NUMBERS)


def save(folder, number, notebook):
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / f"problem_set_{number}.ipynb")


def filled_in(number):
    """The kit's copy, with the solutions typed into it."""
    notebook = without_solutions(source(number))
    for cell, original in zip(notebook.cells, source(number).cells):
        if has(cell, "solution"):
            cell.source = original.source
    return notebook


def careless():
    """Set 1 with a right answer that warns, and a wrong one whose check was erased."""
    notebook = filled_in(1)
    cells = {name(cell): cell for cell in notebook.cells}
    cells["vote"].source = cells["vote"].source.replace("### BEGIN SOLUTION", "np.log(0)")
    cells["perceptron"].source = cells["perceptron"].source.replace("<= 0", "< 0")
    cells["perceptron-check"].source = "pass"
    return notebook


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    pytest.importorskip("nbgrader", reason="No nbgrader. Run: pip install -e '.[marking]'")
    folder = tmp_path_factory.mktemp("course")
    settings = re.search(r"(?s)```python\n(.*?)```", HOMEWORK)[1]
    (folder / "nbgrader_config.py").write_text(settings, encoding="utf-8")
    for number in NUMBERS:
        save(folder / "source" / "all", number, source(number))
        save(folder / "submitted" / "solved" / "all", number, filled_in(number))
        save(folder / "submitted" / "blank" / "all", number, without_solutions(source(number)))
    save(folder / "submitted" / "careless" / "all", 1, careless())
    # nbgrader runs the program alembic, so the environment must be active, as the guide says.
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    for command in ("generate_assignment", "autograde"):
        nbgrader = [sys.executable, "-m", "nbgrader", command, "all"]
        run(nbgrader, folder, PYTHONPATH=str(ROOT), PATH=path)
    return folder


def grades(course, student, number):
    """Return each cell's automatic marks. None means that it waits for a person."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "classification") as gradebook:
        work = gradebook.find_submission_notebook(f"problem_set_{number}", "all", student)
        return {grade.name: grade.auto_score for grade in work.grades}


@every_set
def test_our_students_copy_is_nbgraders(course, number):
    release = read_notebook(course / "release" / "all" / f"problem_set_{number}.ipynb")
    ours = without_solutions(source(number))
    assert [cell.source for cell in ours.cells] == [cell.source for cell in release.cells]


@every_set
def test_the_solutions_earn_every_automatic_mark(course, number):
    graded = [cell for cell in source(number).cells if has(cell, "grade")]
    expected = {name(cell): marks([cell]) if is_check(cell) else None for cell in graded}
    assert grades(course, "solved", number) == expected


@every_set
def test_a_blank_copy_earns_nothing(course, number):
    assert set(grades(course, "blank", number).values()) == {0}


def test_a_warning_costs_nothing_and_an_erased_check_is_restored(course):
    assert grades(course, "careless", 1) == grades(course, "solved", 1) | {"perceptron-check": 0}
