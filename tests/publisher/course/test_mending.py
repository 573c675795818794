"""Whatever a student has done to the cells, their answers reach the marker. No kernel runs here."""

import copy
import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from problem_sets import (
    NUMBERS,
    blank,
    cell_of,
    filled_in,
    has,
    name,
    released,
    source,
    unlabeled,
)

from lspc_book.course import CourseError
from lspc_book.handouts.problems import without_solutions

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def nbgrader():
    pytest.importorskip("nbgrader", reason="No nbgrader. Run: pip install -e '.[marking]'")


def mended(notebook, master, save=lambda notebook: json.dumps(notebook).encode()):
    from lspc_book.course.cells import read_cells, require_same_set
    from lspc_book.course.mending import mend

    cells = read_cells(save(notebook))
    require_same_set(cells, master.cells)
    return mend(cells, master)


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def insert_after(notebook, cell_name, cell):
    notebook.cells.insert(notebook.cells.index(cell_of(notebook, cell_name)) + 1, cell)


@pytest.mark.parametrize("number", NUMBERS)
def test_lost_labels_are_found_again(number):
    for notebook in (filled_in(source(number)), blank(number)):
        assert mended(notebook, blank(number), unlabeled) == notebook


@pytest.mark.parametrize("number", NUMBERS)
def test_every_cell_may_be_pasted_twice(number):
    notebook = filled_in(source(number))
    notebook.cells = [
        cell for pair in zip(notebook.cells, blank(number).cells) for cell in copy.deepcopy(pair)
    ]
    assert mended(notebook, blank(number)) == filled_in(source(number))


def test_a_second_version_runs_after_the_first_and_before_the_check():
    notebook = filled_in(source(1))
    second = copy.deepcopy(cell_of(notebook, "vote"))
    second.source += "\n# Better."
    insert_after(notebook, "vote", second)
    result = mended(notebook, blank(1))
    assert sources(result) == sources(notebook)
    assert [name(cell) for cell in result.cells].count("vote") == 1


def test_what_is_added_to_a_given_cell_is_kept_and_the_cell_restored():
    notebook = filled_in(source(1))
    cell_of(notebook, "imports").source += "\nimport math"
    cell_of(notebook, "vote-check").source = "import heapq\ndef check():\n    pass"
    notebook.cells.remove(cell_of(notebook, "tools"))
    result = sources(mended(notebook, blank(1)))
    extra = [text for text in result if text not in sources(filled_in(source(1)))]
    assert extra == [cell_of(notebook, "imports").source, "import heapq"]
    assert len(result) == len(source(1).cells) + 2


def test_a_stub_never_replaces_an_answer_that_is_in_another_cell():
    notebook, solved = copy.deepcopy(blank(1)), filled_in(source(1))
    both = "\n".join(cell_of(solved, each).source for each in ("perceptron", "vote"))
    insert_after(notebook, "tools", new_code_cell(both))
    result = mended(notebook, blank(1))
    assert (cell_of(result, "perceptron").source, cell_of(result, "vote").source) == (both, "")


@pytest.mark.parametrize("where", ["below", "in the question", "as code", "in a picture"])
def test_a_written_answer_in_the_wrong_place_is_still_read(where):
    notebook = copy.deepcopy(blank(1))
    slot = cell_of(notebook, "gain")
    if where == "in the question":
        notebook.cells[notebook.cells.index(slot) - 1].source += "\n\nMy proof."
    elif where == "in a picture":
        slot.update(source="My proof. ![](attachment:a)", attachments={"a": {"image/png": "AA=="}})
    else:
        cell = (
            new_code_cell("# My proof.") if where == "as code" else new_markdown_cell("My proof.")
        )
        insert_after(notebook, "gain", cell)
    result = mended(notebook, blank(1))
    assert cell_of(result, "gain").source != "YOUR ANSWER HERE"
    assert cell_of(result, "gain").get("attachments") == slot.get("attachments")
    assert "".join(sources(result)).count("My proof.") == 1


def test_an_untouched_answer_is_untouched_in_any_language():
    notebook = copy.deepcopy(blank(5))
    for cell in notebook.cells:
        if has(cell, "solution"):
            cell.source = cell.source.replace("YOUR ANSWER HERE", "在这里作答")
            cell.source = cell.source.replace("YOUR CODE HERE", "在这里写代码")
    assert mended(notebook, blank(5)) == blank(5)


@pytest.mark.parametrize("save", [lambda notebook: json.dumps(notebook).encode(), unlabeled])
@pytest.mark.parametrize("number", NUMBERS)
def test_another_set_or_edition_is_named(number, save):
    with pytest.raises(CourseError, match=f"not this problem set. It begins 'Problem set {number}"):
        mended(filled_in(source(number)), blank(number % 5 + 1), save)
    old, new = released(number), source(number)
    assert mended(filled_in(old), without_solutions(old), save) == filled_in(old)
    for theirs, ours in [(old, new), (new, old)]:
        if number < 5:
            with pytest.raises(CourseError, match="another edition"):
                mended(filled_in(theirs), without_solutions(ours), save)
        else:  # Its questions have not changed.
            result = mended(filled_in(theirs), without_solutions(ours), save)
            for cell in filter(name, filled_in(ours).cells):
                kept = cell_of(filled_in(theirs), name(cell)) if has(cell, "solution") else cell
                assert cell_of(result, name(cell)).source.startswith(kept.source)
