"""Every measured number in a notebook's prose is one that the notebook computes."""

import copy

import pytest
from project import NOTEBOOKS
from support.prose import numbers, unsupported


@pytest.mark.parametrize("name", [path.stem for path in NOTEBOOKS])
def test_numbers_in_the_prose_are_computed(chapters, name):
    assert unsupported(chapters[name]) == set()


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("0.6825", "0.6826"), ("wins 46", "wins 47"), ("0.6496", "accuracy 0.85")],
)
def test_a_changed_number_is_caught(chapters, right, wrong):
    chapter = copy.deepcopy(chapters["08_multitask_alignment"])
    for cell in chapter.notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace(right, wrong)
    assert unsupported(chapter) == numbers(wrong)
