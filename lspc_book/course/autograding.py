"""Give one hand-in to nbgrader, unless nothing has changed since the last time."""

import json
import warnings
from contextlib import suppress
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import MissingEntry
from nbgrader.converters import Autograde, GenerateFeedback

from ..files import digest, tree_digest, write_whole
from ..run.kernel import as_bytes
from . import CourseError
from .cover_sheet import CoverSheet
from .folder import CONFIG, Course
from .reading import answers


def _receipt(course: Course, student: str, master: NotebookNode) -> Path:
    """Return the file that holds a run's notes. Its name covers all that the run depended on."""
    inputs = [course.path("submitted", student), course.path("source"), course.root / CONFIG]
    name = digest(digest(as_bytes(master)), *map(tree_digest, inputs))
    return course.path("autograded", student) / f".{name}"


def is_up_to_date(course: Course, student: str, master: NotebookNode) -> bool:
    return _receipt(course, student, master).exists()


def mark_one(course: Course, student: str, master: NotebookNode) -> list[str]:
    """Run a hand-in, unless nothing has changed, and write its feedback. Return lines to show."""
    warnings.filterwarnings("ignore", module="nbgrader")  # About its use of SQLAlchemy.
    notebook, submitted = course.notebook(), course.path("submitted", student)
    if not (submitted / notebook.name).exists():
        raise CourseError(f"{submitted} has no {notebook.name}.")
    receipt = _receipt(course, student, master)
    if not receipt.exists():
        write_whole(receipt, json.dumps(_autograde(course, student)).encode())
    course.convert(GenerateFeedback, student, notebook.stem)
    with course.gradebook() as gradebook:
        work = gradebook.find_submission_notebook(notebook.stem, course.name, student)
        notes = json.loads(receipt.read_bytes())
        if any(g.needs_manual_grade and g.manual_score is not None for g in work.grades):
            notes.append("Your marks were kept, but an answer or its worth has changed. Read it.")
        return [f"{work.score:g} of {work.max_score:g}", *notes]


def _autograde(course: Course, student: str) -> list[str]:
    """nbgrader calls every answer unread after a run. One that has not changed stays read."""
    sheet = CoverSheet.read(folder := course.path("submitted", student))
    with course.gradebook() as gradebook, suppress(MissingEntry):
        for part, answer in answers(course, gradebook, student):
            if not answer.grade.needs_manual_grade:
                sheet.already_read[part.name] = answer.version
    sheet.write(folder)  # A run that fails takes the last one's notebook with it.
    notes = course.convert(Autograde, student)
    with course.gradebook() as gradebook:
        for part, answer in answers(course, gradebook, student):
            is_same = sheet.already_read.get(part.name) == answer.version
            if is_same and answer.grade.manual_score is not None:
                answer.grade.needs_manual_grade = False
        gradebook.db.commit()
    return notes
