"""The plans in docs/teaching.md name slides that exist, with the right keys, and fill the time."""

import re

import pytest
from project import CHAPTERS, ROOT, read_notebook

from lspc_book.asking.format import find_questions

WEEKS = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8").split("### Week")[1:]
NOTEBOOKS = {path.name.split("_")[0].lstrip("0"): path for path in CHAPTERS}


@pytest.mark.parametrize("week", range(5))
def test_a_plan_is_true_of_the_chapters(week):
    rows = [line.split("|")[1:6] for line in re.findall(r"(?m)^\| \d.*", WEEKS[week])]
    assert sum(int(row[0].split()[0]) for row in rows) == 100
    for _, chapter, slides, right, usual in rows:
        notebook = read_notebook(NOTEBOOKS[chapter.strip()])
        text = "\n".join(cell.source for cell in notebook.cells)
        names = re.findall(r"\*(.+?)\*", slides)
        assert {*names} <= {*re.findall(r"(?m)^#+ (?:30-second experiment: )?(.*)", text)}
        if right.strip():
            [vote] = [
                question
                for question in find_questions(notebook)
                if question.experiment and question.heading.endswith(names[0])
            ]
            assert right.strip() == f"({vote.key})" != usual.strip()[:3]
