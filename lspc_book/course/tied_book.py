"""The teacher's book, which gets the students' copy of each of the course's sets."""

import os
from filecmp import cmp
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..files import write_whole
from ..handouts.problems import files_named, is_master, without_solutions
from ..handouts.teachers_folder import write_wheel
from ..launch import build
from ..run.kernel import as_bytes
from ..sources import words
from . import CourseError
from .folder import Course
from .problems import language_of

TIE = "book.txt"  # In the course. It holds the path from there to the book.


def require_book(book: Path) -> None:
    if not (book / "_toc.yml").is_file() or (book / "lspc_book").exists():
        raise CourseError(f"{book} is not a folder from lspc-book. 'lspc-book DIR' writes one.")


def tie(course: Course, book: Path) -> None:
    book = book.resolve()
    path = os.path.relpath(book, course.root) if book.drive == course.root.drive else book
    write_whole(course.root / TIE, f"{path}\n".encode())
    if any(book.glob(".github/lspc_helpers-*.whl")):  # An earlier release's has the masters.
        write_wheel(book)


def copy_to_book(course: Course, before: dict[str, NotebookNode]) -> None:
    """Write the sets into the book, and build it again if it was built.

    ``before`` has the students' copies as they were. A set that the book has dropped stays out.
    """
    if not (course.root / TIE).exists():
        print("No book was changed. To tie one to this course, run update with --book.")
        return
    book = (course.root / (course.root / TIE).read_text("utf-8").strip()).resolve()
    if not (book / "_toc.yml").is_file():
        raise CourseError(f"the course's book is no longer in {book}. Run update with --book.")
    masters = {path.name: path for path in course.root.glob("source/*/*.ipynb")}
    for name in sorted({*masters, *before}):
        page, new = book / "book" / "problems" / name, None
        if name in masters:
            master = masters[name]
            new = without_solutions(nbformat.read(master, 4), words(language_of(master.parent)))
        if page.exists():
            _keep_if_edited(course, page, [new, before.get(name)])
        if new is None:
            page.unlink(missing_ok=True)
        elif page.exists() or name not in before:
            _list(book / "_toc.yml", f"book/problems/{page.stem}", is_new=not page.exists())
            write_whole(page, as_bytes(new))
            for file in files_named(new, masters[name].parent):
                if (old := page.with_name(file.name)).exists() and not cmp(old, file, False):
                    course.keep(old.name, old.read_bytes())
                write_whole(old, file.read_bytes())
    if (book / "_build" / "html").exists():
        build(book)
    print(f"The sets in {book} are those of the course.")


def _keep_if_edited(course: Course, page: Path, ours: list[NotebookNode | None]) -> None:
    theirs = nbformat.read(page, 4)
    texts = [[cell.source for cell in each.cells] for each in [theirs, *filter(None, ours)]]
    if texts[0] not in texts[1:]:
        kept = course.keep(page.name, page.read_bytes())
        why = "held answers" if is_master(theirs) else "was not a copy of the course's master"
        print(f"{page} {why}. That version is now {kept}.")


def _list(contents: Path, page: str, is_new: bool) -> None:
    """Add a new set to _toc.yml, as a line under the last set's, so that any comments stay."""
    lines = contents.read_text("utf-8-sig").splitlines()
    sets = [i for i, line in enumerate(lines) if "- file: book/problems/" in line]
    if not is_new or any(line.split("#")[0].strip().endswith(page) for line in lines):
        return
    if not sets:
        print(f"To show the new set, add '- file: {page}' to {contents}.")
        return
    lines.insert(sets[-1] + 1, f"{lines[sets[-1]].partition('-')[0]}- file: {page}")
    write_whole(contents, "".join(f"{line}\n" for line in lines).encode())
