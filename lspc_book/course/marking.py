"""Mark a class: collect the hand-ins, give each to nbgrader by itself, and report."""

import json
import warnings
from concurrent.futures import as_completed
from pathlib import Path

from loky import get_reusable_executor
from nbformat import NotebookNode
from nbgrader.api import MissingEntry
from nbgrader.converters import Autograde, GenerateFeedback

from ..files import digest, tree_digest, write_whole
from ..run.kernel import ONE_THREAD, as_bytes
from . import CourseError
from .collecting import collect
from .downloads import hand_ins
from .folder import CONFIG, Course
from .mending import read_master
from .tables import read_not_marked, write_grades, write_not_marked

FAILED = "Marking failed:"
MOST_GIGABYTES = 4


def mark(course: Course, handed_in: Path | None) -> None:
    master = read_master(course.directory(), course.name, course.notebook().stem)
    causes = read_not_marked(course.root)
    refused = causes.setdefault(course.name, {})
    if handed_in:
        _collect_all(course, handed_in.resolve(), master, refused)
        write_not_marked(course.root, causes)
    students = sorted(p.parent.name for p in course.root.glob(f"submitted/*/{course.name}"))
    if not students and not refused:
        raise CourseError(f"nothing has been handed in for {course.name}. Give a zip or a folder.")
    print("Marking runs the students' code, with your permissions.")
    failed = _mark_all(course, students, digest(as_bytes(master)))
    for student in students:  # A cause that an earlier run met may have gone.
        if refused.get(student, "").startswith(FAILED):
            del refused[student]
    refused |= {student: f"{FAILED} {cause}" for student, cause in failed.items()}
    write_not_marked(course.root, causes)

    with course.gradebook() as gradebook:
        write_grades(course.root, gradebook)
        submissions = gradebook.find_assignment(course.name).submissions
        marked = [work for work in submissions if work.student.id not in failed]
        waiting = sum(g.needs_manual_grade for w in marked for n in w.notebooks for g in n.grades)
    print(f"\nMarked: {len(marked)}. See grades.csv and feedback/ in {course.root}.")
    if waiting:
        print(f"Answers that wait for you in Formgrader, and count 0 until then: {waiting}.")
    if refused:
        print(f"\nNOT MARKED: {len(refused)}. They are also in not_marked.csv.")
        for student, cause in sorted(refused.items()):
            print(f"  {student}: {cause}")
        print("To mark one, name the right notebook STUDENT.ipynb, and give it as HANDED_IN.")
        print("To clear this list, delete not_marked.csv.")
    if not marked:
        raise CourseError("no hand-in could be marked.")


def _collect_all(course: Course, path: Path, master: NotebookNode, refused: dict[str, str]) -> None:
    if course.root.is_relative_to(path):
        raise CourseError(f"{path} holds the course itself. Give a folder with only the hand-ins.")
    # Some systems take two names that differ only in case for the same folder.
    students = [*refused, *(folder.name for folder in course.root.glob("submitted/*"))]
    known = {student.casefold(): student for student in students}
    with hand_ins(path) as found:
        if not found:
            raise CourseError(f"{path} holds no files.")
        if sum(file.size for each in found for _, file in each.files) > MOST_GIGABYTES * 1e9:
            raise CourseError(f"{path} holds more than {MOST_GIGABYTES} GB. Mark it in parts.")
        for hand_in in found:
            student = hand_in.student = known.get(hand_in.student.casefold(), hand_in.student)
            try:
                if note := collect(course, hand_in, master):
                    print(f"{student}: {note}")
            except (CourseError, OSError) as error:
                stands = course.path("submitted", student).exists()
                refused[student] = f"{error}." + " An earlier hand-in stands." * stands
                continue
            refused.pop(student, None)
            with course.gradebook() as gradebook:
                try:
                    gradebook.find_student(student)
                except MissingEntry:
                    gradebook.add_student(student, last_name=hand_in.name)


def _mark_all(course: Course, students: list[str], version: str) -> dict[str, str]:
    """Mark the students side by side, and return the cause of each failure."""
    failed = {}
    pool = get_reusable_executor(env=ONE_THREAD)
    try:
        jobs = {pool.submit(_mark_one, course, student, version): student for student in students}
        for done, job in enumerate(as_completed(jobs), 1):
            student = jobs[job]
            try:
                lines = job.result()
            except Exception as error:
                failed[student] = str(error) or repr(error)
                lines = ["not marked"]
            print(f"[{done}/{len(students)}] {student}: " + "\n    ".join(lines))
    except KeyboardInterrupt:
        pool.shutdown(kill_workers=True)
        raise
    return failed


def _mark_one(course: Course, student: str, version: str) -> list[str]:
    """Run a hand-in, unless nothing has changed, and write its feedback. Return lines to show."""
    warnings.filterwarnings("ignore", module="nbgrader")  # About its use of SQLAlchemy.
    notebook, submitted = course.notebook(), course.path("submitted", student)
    if not (submitted / notebook.name).exists():
        raise CourseError(f"{submitted} has no {notebook.name}.")
    inputs = [submitted, course.path("source"), course.root / CONFIG]
    receipt = course.path("autograded", student) / f".{digest(version, *map(tree_digest, inputs))}"
    if not receipt.exists():
        write_whole(receipt, json.dumps(course.convert(Autograde, student)).encode())
    course.convert(GenerateFeedback, student, notebook.stem)
    with course.gradebook() as gradebook:
        work = gradebook.find_submission_notebook(notebook.stem, course.name, student)
        notes = json.loads(receipt.read_bytes())
        if any(g.needs_manual_grade and g.manual_score is not None for g in work.grades):
            notes.append("Your marks were kept, but the notebook has run again since. Review them.")
        return [f"{work.score:g} of {work.max_score:g}", *notes]
