"""grades.csv, and not_marked.csv.

nbgrader's own export quotes nothing, and gives 0 to a student whose work was never marked.
"""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import nbformat
from nbgrader.api import Grade, SubmittedAssignment

from lspc_helpers.own_data.safeguards import escape_formula, matches_checksum, record_checksum

from ..files import write_whole
from .cover_sheet import CoverSheet
from .folder import Course
from .problems import Problem, problems

GRADES = [
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "unread", "late"),
]
NOT_MARKED = ["assignment", "student_id", "cause"]
CAUSES = ".not_marked.json"  # The same, out of a spreadsheet's reach.
FAILED = "Marking failed:"  # Begins the cause for a hand-in that the course does hold.


def grades_of(work: SubmittedAssignment) -> list[Grade]:
    return [grade for notebook in work.notebooks for grade in notebook.grades]


def unread(work: SubmittedAssignment) -> int:
    return sum(grade.needs_manual_grade for grade in grades_of(work))


def score(work: SubmittedAssignment) -> float:
    return max(0.0, work.score - work.late_submission_penalty)


def marked_work(
    course: Course, submissions: list[SubmittedAssignment]
) -> list[SubmittedAssignment]:
    """Leave out whatever has no marks, or has only those of an earlier hand-in or master."""
    causes = read_not_marked(course).get(course.name, {})
    return [
        work
        for work in sorted(submissions, key=lambda each: each.student.id)
        if any(g.auto_score is not None or g.manual_score is not None for g in grades_of(work))
        and not causes.get(work.student.id, "").startswith(FAILED)
    ]


def write_grades(course: Course) -> None:
    rows = []
    with course.gradebook() as gradebook:
        for assignment in sorted(gradebook.assignments, key=lambda each: each.name):
            one = replace(course, name=assignment.name)
            copies = sorted(one.path("release").glob("*.ipynb"))
            found = [each for path in copies for each in problems(nbformat.read(path, 4).cells)]
            rows += [_row(one, work, found) for work in marked_work(one, assignment.submissions)]
    count = max((len(row) - len(GRADES) for row in rows), default=0)
    header = [*GRADES, *(f"problem_{n}" for n in range(1, count + 1))]
    _write(course, "grades.csv", [header, *(row + [""] * (len(header) - len(row)) for row in rows)])


def _row(course: Course, work: SubmittedAssignment, found: list[Problem]) -> list[object]:
    student, assignment = work.student, work.assignment
    late = CoverSheet.read(course.path("submitted", student.id)).late
    if work.timestamp and assignment.duedate:
        late = work.total_seconds_late > 0
    marks = {grade.name: grade.score for grade in grades_of(work)}
    return [
        *(assignment.name, assignment.duedate, work.timestamp),
        *(student.id, student.last_name, student.first_name, student.email),
        *(work.score, work.late_submission_penalty, score(work), assignment.max_score),
        *(unread(work), {True: "yes", False: "no", None: ""}[late]),
        *(sum(marks.get(part.name, 0) for part in problem.parts) for problem in found),
    ]


def read_not_marked(course: Course) -> dict[str, dict[str, str]]:
    """Return the causes, by set and student. Deleting the table forgets all but the failures."""
    path, is_kept = course.root / CAUSES, (course.root / "not_marked.csv").exists()
    return {
        name: {who: why for who, why in causes.items() if is_kept or why.startswith(FAILED)}
        for name, causes in (json.loads(path.read_bytes()) if path.exists() else {}).items()
    }


def write_not_marked(course: Course, causes: dict[str, dict[str, str]]) -> None:
    write_whole(course.root / CAUSES, json.dumps(causes).encode())
    rows = [[name, *row] for name in sorted(causes) for row in sorted(causes[name].items())]
    _write(course, "not_marked.csv", [NOT_MARKED, *rows])


def _write(course: Course, name: str, rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(escape_formula, row) for row in rows)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    content = text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
    write_guarded(course, course.root / name, content)


def write_guarded(course: Course, path: Path, content: bytes) -> None:
    """Write a file. One that a person may have edited since is first copied to earlier/."""
    if path.exists() and path.read_bytes() != content and not matches_checksum(path):
        kept = course.keep(path.name, path.read_bytes())
        print(f"{path.name} may have been edited. That version is now {kept}.")
    write_whole(path, content)
    record_checksum(path)
