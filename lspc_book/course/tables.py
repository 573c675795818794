"""grades.csv, and not_marked.csv.

nbgrader's own export quotes nothing, and gives 0 to a student whose work was never marked.
"""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from nbgrader.api import Gradebook

from ..files import digest, write_whole

GRADES = [
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
]
NOT_MARKED = ["assignment", "student_id", "cause"]
CAUSES = ".not_marked.json"  # The same, out of a spreadsheet's reach.


def write_grades(root: Path, gradebook: Gradebook) -> None:
    rows = []
    for assignment in sorted(gradebook.assignments, key=lambda each: each.name):
        for work in sorted(assignment.submissions, key=lambda each: each.student.id):
            grades = [grade for notebook in work.notebooks for grade in notebook.grades]
            if any(g.auto_score is not None or g.manual_score is not None for g in grades):
                student, penalty = work.student, work.late_submission_penalty
                when = [assignment.name, assignment.duedate, work.timestamp]
                who = [student.id, student.last_name, student.first_name, student.email]
                score = max(0.0, work.score - penalty)
                rows.append([*when, *who, work.score, penalty, score, assignment.max_score])
    _write(root / "grades.csv", [GRADES, *rows])


def read_not_marked(root: Path) -> dict[str, dict[str, str]]:
    """Return the causes, by set and student. They are forgotten if the table is deleted."""
    known = (root / "not_marked.csv").exists() and (root / CAUSES).exists()
    return json.loads((root / CAUSES).read_bytes()) if known else {}


def write_not_marked(root: Path, causes: dict[str, dict[str, str]]) -> None:
    write_whole(root / CAUSES, json.dumps(causes).encode())
    rows = [[name, *row] for name in sorted(causes) for row in sorted(causes[name].items())]
    _write(root / "not_marked.csv", [NOT_MARKED, *rows])


def _write(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Write a table. One that a person has edited since is first copied to earlier/."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    # Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    content = text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
    receipt = path.with_name(f".{path.name}.digest")
    old = path.read_bytes() if path.exists() else content
    if old != content and not (receipt.exists() and receipt.read_text("ascii") == digest(old)):
        kept = path.parent / "earlier" / f"{path.stem}-{digest(old)[:8]}.csv"
        write_whole(kept, old)
        print(f"{path.name} was not as this command left it. Your version is now {kept}.")
    write_whole(path, content)
    write_whole(receipt, digest(content).encode())


def _inert(value: object) -> object:
    """Keep a spreadsheet from taking a name for a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
