"""Fill in the site's sheet with the marks that are final, and pack their feedback for the site."""

import io
import re
import unicodedata
import zipfile
from collections import defaultdict
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook, new_output
from nbgrader.api import SubmittedAssignment
from nbgrader.converters import GenerateFeedback

from ..files import write_whole
from ..run.kernel import as_bytes
from . import CourseError
from .autograding import is_up_to_date
from .cover_sheet import CoverSheet
from .folder import Course
from .hand_ins import safe_name
from .marking import current_master
from .sheets import Sheet, Student, read_sheet
from .tables import marked_work, read_not_marked, score, unread, write_grades, write_guarded


def return_marks(course: Course, path: Path, column: str | None = None) -> None:
    with course.in_use():
        current_master(course)
        folder = course.root / "returned" / course.name
        if path.resolve().is_relative_to(folder):
            raise CourseError(f"{path} is what this command wrote. Give the site's own download.")
        sheet = read_sheet(path, course.name, column)
        remarks: dict[str, list[str]] = defaultdict(list)
        final = _fill_in(course, sheet, remarks)
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as feedback:
            for student, row in final.items():
                if file := _feedback(course, student, row, sheet.site):
                    feedback.writestr(*file)
                else:
                    remarks["No feedback until you mark Canvas's own download"].append(student)
        write_grades(course)
        write_guarded(course, folder / "grades.csv", sheet.as_bytes())
        write_whole(folder / "feedback.zip", archive.getvalue())
    title = sheet.rows[0][sheet.column]
    print(f"Marks in the column {title!r}, out of {sheet.maximum:g}: {len(final)}.")
    if final:
        print(f"Upload grades.csv and feedback.zip from {folder} to {sheet.site}.")
    for remark, names in remarks.items():
        print(f"\n{remark} ({len(names)}):", *names, sep="\n  ")


def _fill_in(course: Course, sheet: Sheet, remarks: dict[str, list[str]]) -> dict[str, Student]:
    """Write each final mark in its row, and return those rows. Remark on all the others."""
    causes, master = read_not_marked(course).get(course.name, {}), course.master()
    hand_ins = defaultdict(list)  # Of each row.
    for student in sorted({*course.students(), *causes}):
        rows = _rows_of(course, student, sheet)
        if len(rows) == 1:
            hand_ins[rows[0].number].append(student)
        else:
            why = "more than one row has that name" if rows else "not in the sheet"
            remarks[f"Handed in, but {why}"].append(student)
    if not hand_ins:
        raise CourseError(f"nobody in this sheet has handed in {course.name}. Is it another set's?")
    final = {}
    with course.gradebook() as gradebook:
        submissions = gradebook.find_assignment(course.name).submissions
        marked = {work.student.id: work for work in marked_work(course, submissions)}
        for row in sheet.students:
            students, old = hand_ins[row.number], row.cells[sheet.column].strip()
            student = " and ".join(students)
            if not students:
                remarks["In the sheet, but handed in nothing"].append(f"{row.name} ({row.number})")
            elif len(students) > 1:
                remarks["Held back, as two hand-ins for one row"].append(student)
            elif student in causes:
                remarks["Held back, as listed in not_marked.csv"].append(student)
            elif student not in marked or not is_up_to_date(course, student, master):
                remarks["Held back until you run mark again"].append(student)
            elif unread(_named(marked[student], row)):
                remarks["Held back until you have read their answers"].append(student)
            elif old.upper() == "EX":
                remarks["Excused in the sheet, and left so"].append(student)
            else:
                share = score(marked[student]) / marked[student].max_score
                # Moodle skips a grade above the maximum, as extra credit may be.
                share = min(share, 1) if sheet.site == "Moodle" else share
                new = row.cells[sheet.column] = sheet.written(share * sheet.maximum)
                final[student] = row
                if old and old != new:
                    remarks["Had another grade in the sheet"].append(f"{student}: {old}, now {new}")
        gradebook.db.commit()
    return final


def _named(work: SubmittedAssignment, row: Student) -> SubmittedAssignment:
    """Note who the student is. Moodle's numbers change from set to set, and its names repeat."""
    if row.email:
        work.student.email, work.student.last_name = row.email, row.name
    return work


def _letters(name: str) -> list[str]:
    """Return what is left of a name in any order, case or spacing, as the two sites write it."""
    return sorted(filter(str.isalnum, unicodedata.normalize("NFC", name).casefold()))


def _rows_of(course: Course, student: str, sheet: Sheet) -> list[Student]:
    """A number counts if the site gave it, or if the name agrees. A name alone must be whole."""
    site = CoverSheet.read(course.path("submitted", student)).site
    name, _, number = student.rpartition("_")
    if site:
        return [row for row in sheet.students if row.number == number and site == sheet.site]
    words = sorted(re.findall(r"[^\W_]+", student.casefold()))
    return [
        row
        for row in sheet.students
        if (row.number == number and _letters(row.name) == _letters(name))
        or sorted(re.findall(r"[^\W_]+", row.name.casefold())) == words
    ]


def _feedback(course: Course, student: str, row: Student, site: str) -> tuple[str, bytes] | None:
    """Return the file's name and content. Both sites split the name at its underscores."""
    notebook = course.notebook()
    course.convert(GenerateFeedback, student, notebook.stem)
    page = (course.path("feedback", student) / f"{notebook.stem}.html").read_bytes()
    name = safe_name(row.name).replace("_", " ").lstrip("~")
    if site == "Moodle":
        return f"{name}_{row.number}_assignsubmission_file/{course.name}-feedback.html", page
    if not (attachment := CoverSheet.read(course.path("submitted", student)).attachment):
        return None
    # Canvas shows feedback under the name of the student's own file, so it must be a notebook.
    body = BeautifulSoup(page, "html.parser").find_all("body")[0]
    shown = new_output(
        "display_data", {"text/html": body.decode_contents(), "text/plain": body.text}
    )
    name = "".join(filter(str.isalpha, name.lower())) or "student"
    wrapped = new_notebook(cells=[new_code_cell(outputs=[shown])])
    return f"{name}_{row.number}_{attachment}_feedback.ipynb", as_bytes(wrapped)
