"""A set as the marker has it, and its problems: each a heading, with the parts that earn marks."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_grade, is_solution, is_task

from lspc_helpers.language import LANGUAGE_FILE

from .cells import is_check, label

HEADING = re.compile(r"(?m)^## (.*?)(?: <!--.*)?$")
DOCUMENTS = {".png", ".jpg", ".jpeg", ".heic", ".pdf", ".doc", ".docx", ".odt", ".tex"}
LETTER = re.compile(r"\*\*([(（]\w[)）])")


@dataclass
class Part:
    """A cell that earns marks: a check, or an answer that a person reads."""

    cell: NotebookNode
    question: list[NotebookNode]  # The text since the last part.
    answers: list[NotebookNode]  # The cells for the student's work since then.

    @property
    def name(self) -> str:
        return str(label(self.cell))

    @property
    def letters(self) -> str:
        """Such as "(a) (b)", as the question has them."""
        found = [letter for cell in self.question for letter in LETTER.findall(cell.source)]
        return " ".join(found)


@dataclass
class Problem:
    title: str
    opening: list[NotebookNode] = field(default_factory=list)  # The cell with the heading.
    parts: list[Part] = field(default_factory=list)


def read_master(directory: CourseDirectory, assignment: str, notebook: str) -> NotebookNode:
    """Return the students' copy, with the hidden tests that the gradebook has recorded."""
    folder = directory.format_path(directory.release_directory, ".", assignment)
    master = nbformat.read(Path(folder, f"{notebook}.ipynb"), as_version=4)
    with Gradebook(directory.db_url, directory.course_id) as gradebook:
        recorded = {
            c.name: c.source for c in gradebook.find_notebook(notebook, assignment).source_cells
        }
    for cell in filter(is_check, master.cells):
        cell.source = recorded.get(label(cell), cell.source)
    return master


def language_of(folder: Path) -> str:
    path = folder / LANGUAGE_FILE
    return path.read_text("utf-8-sig").strip() if path.exists() else "en"


def problems(master: list[NotebookNode]) -> list[Problem]:
    found = [Problem("")]
    question, answers = list[NotebookNode](), list[NotebookNode]()
    for i, cell in enumerate(master):
        if is_solution(cell):
            answers.append(cell)
        elif cell.cell_type == "markdown" and (heading := HEADING.search(cell.source)):
            found.append(Problem(heading[1], [cell]))
            question = [cell]
        elif cell.cell_type == "markdown" and i > 0:  # The first has only instructions.
            question.append(cell)
        if is_grade(cell) or is_task(cell):
            found[-1].parts.append(Part(cell, question, answers))
            found[-1].title = found[-1].title or str(label(cell))
            question, answers = [], []
    return [problem for problem in found if problem.parts]


def work_on(
    part: Part, marked: list[NotebookNode], master: list[NotebookNode]
) -> list[NotebookNode]:
    """Return a student's answers to a part, with the cells that they added on either side."""
    labels, texts = set(map(label, master)) - {None}, {cell.source for cell in master}
    wanted = set(map(label, part.answers))
    runs: list[list[NotebookNode]] = [[]]
    for cell in marked:
        if label(cell) not in wanted and (label(cell) in labels or cell.source in texts):
            runs.append([])
        else:
            runs[-1].append(cell)
    return [cell for run in runs if wanted & set(map(label, run)) for cell in run]


def stray_prose(marked: list[NotebookNode], master: list[NotebookNode]) -> list[NotebookNode]:
    """Return the text that a student has added anywhere."""
    texts = {cell.source for cell in master}
    return [c for c in marked if c.cell_type != "code" and not label(c) and c.source not in texts]


def documents(submitted: Path) -> list[Path]:
    """Return the files of a hand-in that could hold a written answer."""
    return sorted(path for path in submitted.rglob("*") if path.suffix.lower() in DOCUMENTS)
