"""The sources solve their own problems, and the student's copies give nothing away."""

import re

import numpy as np
import pytest
from problem_sets import (
    HOMEWORK,
    NUMBERS,
    code_cells,
    execute,
    has,
    is_check,
    marks,
    name,
    solved,
    source,
)

from lspc_book.handouts.problems import without_solutions
from lspc_helpers import KNN, SVM

every_set = pytest.mark.parametrize("number", NUMBERS)


@every_set
def test_the_solutions_pass_and_every_cell_can_be_rerun(number):
    names, printed = solved(number)
    names = dict(names)
    for cell in code_cells(source(number)):
        assert not is_check(cell) or printed[name(cell)] == "The check passes.\n"
        assert execute(cell.source, names) == printed[name(cell)]


@every_set
def test_a_blank_copy_fails_only_where_an_answer_is_missing(number):
    names = {}
    for cell in code_cells(without_solutions(source(number))):
        try:
            execute(cell.source, names)
        except NotImplementedError:
            assert not name(cell).endswith("-bug"), "A planted bug must run with no answers."
        else:
            assert not has(cell, "grade")


@every_set
def test_a_blank_copy_keeps_no_answer(number):
    notebook = source(number)
    for cell, blank in zip(notebook.cells, without_solutions(notebook).cells):
        assert not re.search(r"SOLUTION|HIDDEN|\*Marks:", blank.source)
        if has(cell, "solution"):
            stub = r'def .*\n    """.*"""\n    # YOUR CODE HERE\n    raise NotImplementedError\(\)'
            whole = ["YOUR ANSWER HERE", "# YOUR CODE HERE\nraise NotImplementedError()"]
            assert blank.source in whole or re.fullmatch(stub, blank.source)


@every_set
def test_a_source_stands_alone(number):
    notebook = source(number)
    opening = notebook.cells[0].source
    assert opening.startswith(f"# Problem set {number}: ")
    assert opening.endswith("Both are in `kit.zip`, which every page of the book offers.*")
    for cell in notebook.cells:
        assert not cell.get("outputs") and not cell.get("execution_count")
        assert cell.cell_type == "code" or "](" not in cell.source
    for cell in code_cells(notebook):
        assert name(cell), "nbgrader restores only the cells that it knows."
        assert is_check(cell) or len(cell.source.splitlines()) <= 30


@every_set
def test_the_stated_marks_are_the_real_ones(number):
    cells = source(number).cells
    headings = {i: re.match(r"## .*\((\d+) marks\)", c.source) for i, c in enumerate(cells)}
    starts = [i for i, heading in headings.items() if heading]
    for start, end in zip(starts, [*starts[1:], None]):
        assert marks(cells[start:end]) == int(headings[start][1])
    automatic, total = marks(filter(is_check, cells)), marks(cells)
    assert f"worth {total} marks" in cells[0].source
    assert f"| {number} | {automatic} | {total - automatic} | {total} |" in HOMEWORK


@pytest.mark.parametrize(
    ("number", "answer", "experiments"),
    [
        (1, "change-explanation", ["change-experiment"]),
        (2, "copies-explanation", ["copies-experiment"]),
        (3, "penalty-explanation", ["penalty-experiment"]),
        (4, "honest-explanation", ["honest-experiment"]),
        (5, "project-report", ["project-contest", "project-test"]),
    ],
)
def test_a_model_answer_quotes_what_its_experiment_prints(number, answer, experiments):
    text = next(cell.source for cell in source(number).cells if name(cell) == answer)
    printed = "".join(solved(number)[1][each] for each in experiments)
    quoted = set(re.findall(r"\d\.\d+", text))
    assert quoted and quoted <= set(re.findall(r"\d\.\d+", printed))


def test_each_planted_bug_shows_its_symptom():
    assert solved(1)[1]["folds-bug"] == "accuracy: 0.90\n"
    assert solved(2)[1]["shared-bug"].endswith("0.24 0.51 0.25\n")
    assert solved(3)[1]["auc-bug"].endswith("Always one half 1.000\n")
    assert "4 words: (0.20, 0.10)\nafter 6 words: (0.11, 0.17)" in solved(4)[1]["shift-bug"]
    assert float(solved(5)[1]["gaps-bug"].split()[-1]) > 0.7


def test_mending_a_leak_brings_noise_back_to_chance():
    one, five = solved(1)[0], solved(5)[0]
    folds = one["cross_validated_accuracy"](KNN(1), one["noise"], one["tosses"], 5)
    gaps = float(execute("try_on_noise(fill_gaps)", dict(five)).split()[-1])
    assert np.allclose([folds, gaps], 0.5, atol=0.1)


def test_copied_rows_equal_the_settings_that_the_model_answer_names():
    two = solved(2)[0]
    for method, same in {"KNN": KNN(1), "Gaussian SVM": SVM(5, "rbf", 0.5)}.items():
        copied = two["variance"](two["models"][method], two["copied"])
        assert two["variance"](same, two["small"]) == pytest.approx(copied, abs=1e-4)
