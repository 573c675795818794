"""Each set has one source, its master under source/. The marking and the book follow from it."""

import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbgrader.api import MissingEntry, SubmittedAssignment
from nbgrader.converters import GenerateAssignment
from nbgrader.utils import determine_grade, is_solution

from lspc_helpers.language import LANGUAGE_FILE

from ..files import write_whole
from ..handouts.problems import (
    SECRET,
    all_stubs,
    is_master,
    remove_traces,
    stubs,
    without_solutions,
)
from ..handouts.teachers_folder import PROBLEM_SETS
from ..run.kernel import as_bytes
from ..sources import words
from ..translation.edition import write_edition
from . import CourseError
from .cells import functions, is_check, is_read, label
from .folder import CONFIG, Course, refuse_wildcards
from .problems import language_of
from .running import ExecuteFairly
from .tied_book import TIE, copy_to_book, require_book, tie

SETTINGS = """from lspc_book.course.settings import configure

c = get_config()
c.CourseDirectory.course_id = "classification"
c.Execute.timeout = 30  # Seconds for one cell. A project's cells get at least 300.
c.ClearSolutions.code_stub = {{"python": {code!r}}}
c.ClearSolutions.text_stub = {text!r}
configure(c)  # nbgrader's own commands, and Formgrader, then mark as lspc-course does.
"""


def new_course(folder: Path, language: str | None = None, book: Path | None = None) -> None:
    """Take the masters from the package, or from the book if that has its own."""
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is not an empty folder. Nothing was changed.")
    refuse_wildcards(folder)
    if book:
        require_book(book)
        if language not in (None, language_of(book / "book")):
            raise CourseError(f"{book} is in another language. Leave out --language.")
    language = language_of(book / "book") if book else language or "en"
    with TemporaryDirectory() as scratch:
        write_edition(Path(scratch), language)
        masters = {path.name: _read(path) for path in Path(scratch).glob(PROBLEM_SETS)}
    if book:
        theirs = {path.name: _read(path) for path in book.glob(PROBLEM_SETS)}
        masters = {n: own if is_master(own) else masters.get(n, own) for n, own in theirs.items()}
    if lacking := [name for name, notebook in masters.items() if not is_master(notebook)]:
        raise CourseError(
            f"there is no master for {min(lacking)}. The package in a book's .github has none: "
            "install it from its repository."
        )
    code, text = stubs(words(language))
    write_whole(folder / CONFIG, SETTINGS.format(code=code, text=text).encode())
    course = Course(folder)
    with course.in_use():
        for name, notebook in masters.items():
            source = Course(folder, Path(name).stem.replace("problem_set_", "ps")).path("source")
            write_whole(source / name, as_bytes(notebook))
            if language != "en":
                write_whole(source / LANGUAGE_FILE, f"{language}\n".encode())
        for name in course.sets():
            _set(replace(course, name=name))
        if book:
            tie(course, book)
            copy_to_book(course, {})


def update(course: Course, book: Path | None = None) -> None:
    """Bring the students' copies, the marking and the course's book into line with the masters."""
    if book:
        require_book(book)
    with course.in_use():
        names = Counter(path.name for path in course.root.glob("source/*/*.ipynb"))
        if (course.root / TIE).exists() or book:
            for name in (name for name, count in names.items() if count > 1):
                raise CourseError(f"two masters are named {name}. Rename the new one.")
        before = {path.name: _read(path) for path in course.root.glob("release/*/*.ipynb")}
        changed = [each for name in course.sets() if is_stale(each := replace(course, name=name))]
        for each in changed:
            _check_the_answers(each)
            _try_the_solutions(each)
        for each in changed:
            _set(each)
            print(f"{each.name} is set anew." + " Mark it again." * bool(each.students()))
        for folder in course.root.glob("release/*"):
            if folder.is_dir() and folder.name not in course.sets():
                for path in filter(Path.is_file, folder.rglob("*")):
                    course.keep(path.name, path.read_bytes())
                shutil.rmtree(folder)
                print(f"{folder.name} is dropped. Any marks for it are kept.")
        if book:
            tie(course, book)
        copy_to_book(course, before)


def _read(path: Path) -> NotebookNode:
    try:
        notebook = nbformat.read(path, as_version=4)
        without_solutions(notebook)
    except (ValueError, nbformat.ValidationError) as error:
        raise CourseError(f"{path}: {error}") from None
    return notebook


def is_stale(course: Course) -> bool:
    """Say whether a master has changed since its students' copy and its marking were made."""
    for path in course.path("source").glob("*.ipynb"):
        if not (copy := course.path("release") / path.name).exists():
            return True
        with course.gradebook() as gradebook:
            try:
                recorded = gradebook.find_notebook(path.stem, course.name).source_cells
            except MissingEntry:
                return True
            tests = {cell.name: cell.source for cell in recorded}
        master, given = _read(path), _read(copy).cells
        if _marks(master.cells) != _marks(given):
            return True
        texts = {cell.source.strip() for cell in given}
        stub_lines = {line for stub in all_stubs() for line in stub.splitlines()}
        for cell, blank in zip(master.cells, without_solutions(master).cells, strict=True):
            if is_check(cell):  # nbgrader rewrites a cell that asks for AUTOTEST.
                if cell.source != tests.get(label(cell)) and "AUTOTEST" not in cell.source:
                    return True
            elif is_solution(cell):  # Its stub is the course's own, so only the rest must agree.
                released = next(each.source for each in given if label(each) == label(cell))
                lines = {line.strip() for line in blank.source.splitlines()} - stub_lines
                if not all(line in released for line in lines):
                    return True
            elif blank.source.strip() not in texts:
                return True
        if len(master.cells) != len(given) and not _has_header(course):
            return True
    return False


def _has_header(course: Course) -> bool:
    return bool(course.directory().config.get("IncludeHeaderFooter"))


def _marks(cells: list[NotebookNode]) -> list[tuple[str | None, float | None]]:
    problems = [cell for cell in cells if is_solution(cell) or is_check(cell)]
    return [(label(cell), cell.metadata.nbgrader.get("points")) for cell in problems]


def _check_the_answers(course: Course) -> None:
    """Raise if an answer's cell would give the students more, or less, than seems to be meant."""
    for path in course.path("source").glob("*.ipynb"):
        for cell in filter(is_solution, _read(path).cells):
            _, end, rest = SECRET.sub("", cell.source).rpartition("END SOLUTION")
            if end and cell.cell_type == "markdown" and rest.partition("\n")[2].strip():
                cause = "has text below END SOLUTION, which the students would see. Move it above"
            elif not end and functions(cell) and not is_read(cell):
                cause = (
                    "lacks BEGIN SOLUTION and END SOLUTION, so the students would not see its def"
                )
            else:
                continue
            raise CourseError(f"nothing was changed, since {label(cell)!r} in {path} {cause}.")


def _try_the_solutions(course: Course) -> None:
    """Raise unless the model answers earn all of the checks' marks. This is the teacher's code."""
    for path in course.path("source").glob("*.ipynb"):
        master = _read(path)
        run = ExecuteFairly(config=course.directory().config, trust=True)
        run.preprocess(master, {"metadata": {"path": str(path.parent)}})
        for cell in filter(is_check, master.cells):
            parts, points = cell.source.count("with part()"), cell.metadata.nbgrader.points
            if parts and parts != points:
                cause = f"has {parts} parts, of a mark each, but is worth {points:g}"
            elif determine_grade(cell)[0] != points:
                said = [out.get("evalue") or out.get("text", "") for out in cell.outputs]
                cause = f"does not pass the model answer: {' '.join(said).strip()}"
            else:
                continue
            raise CourseError(f"nothing was changed, since {label(cell)!r} in {path} {cause}")


def _set(course: Course) -> None:
    """Make the students' copy, and record the checks. Marks given by hand stay with their cells."""
    with _marks_lifted(course):
        course.convert(GenerateAssignment)
    for path in course.path("release").glob("*.ipynb"):
        remove_traces(notebook := _read(path))
        write_whole(path, as_bytes(notebook))


@contextmanager
def _marks_lifted(course: Course) -> Iterator[None]:
    """Take a set's hand-ins out of the gradebook for a while, or nbgrader lets no cell be added."""
    with course.gradebook() as gradebook:
        sets = [each for each in gradebook.assignments if each.name == course.name]
        lifted = {
            work.student.id: (
                {name: getattr(work, name) for name in ("timestamp", "extension")},
                {
                    key: {name: getattr(row, name) for name in names}
                    for key, row, names in _rows(work)
                },
            )
            for each in sets
            for work in each.submissions
        }
        for student in lifted:
            gradebook.remove_submission(course.name, student)
    try:
        yield
    finally:
        with course.gradebook() as gradebook:
            for student, (dates, rows) in lifted.items():
                work = gradebook.add_submission(course.name, student, **dates)
                for key, row, _ in _rows(work):
                    for name, value in rows.get(key, {}).items():
                        setattr(row, name, value)
            gradebook.db.commit()


def _rows(work: SubmittedAssignment) -> Iterator[tuple[tuple[str, ...], Any, list[str]]]:
    """Yield each of a hand-in's rows in the gradebook, with a key and the fields worth keeping."""
    marks = ["auto_score", "manual_score", "extra_credit", "needs_manual_grade"]
    for notebook in work.notebooks:
        yield (notebook.name,), notebook, ["flagged", "late_submission_penalty"]
        for grade in notebook.grades:
            yield (notebook.name, "grade", grade.name), grade, marks
        for comment in notebook.comments:
            yield (notebook.name, "comment", comment.name), comment, ["manual_comment"]
