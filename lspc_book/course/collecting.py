"""Copy one student's hand-in into the course, or say why it can't be marked."""

from pathlib import Path

from nbformat import NotebookNode

from ..files import digest, write_whole
from . import CourseError
from .cells import read_cells, require_same_set
from .downloads import UNNAMED, HandIn, Parts, safe_name
from .folder import Course

MOST_MEGABYTES, MOST_FILES = 50, 200  # From one student, unpacked.


def collect(course: Course, hand_in: HandIn, master: NotebookNode) -> str | None:
    """Copy the notebook, under the set's name, and the files beside it. Return any note."""
    files = _read(hand_in)
    chosen = _the_notebook(files, master)
    if UNNAMED.fullmatch(f"{hand_in.name}.ipynb"):
        raise CourseError(f"{chosen[-1]} does not say whose it is. Name it after the student")
    folder, notebook = course.path("submitted", hand_in.student), Path(course.notebook().name)
    depth = len(chosen) - 1
    wanted = {
        Path(*map(safe_name, parts[depth:])): content
        for parts, content in files
        # nbgrader would take a timestamp.txt for the time of handing in.
        if parts[:depth] == chosen[:depth]
        and not _is_notebook(parts, content)
        and parts[-1] != "timestamp.txt"
    }
    wanted[notebook] = next(content for parts, content in files if parts == chosen)

    def earlier(name: Path, content: bytes) -> Path:
        return course.path("earlier", hand_in.student) / digest(content)[:8] / name

    changed = {
        name: old
        for name, content in wanted.items()
        if (folder / name).exists() and (old := (folder / name).read_bytes()) != content
    }
    if notebook in changed and (kept := earlier(notebook, wanted[notebook])).exists():
        return f"A later hand-in replaced this one, and still stands. To go back, delete {kept}."
    for name, content in wanted.items():
        if name in changed:
            write_whole(earlier(name, changed[name]), changed[name])
        if name in changed or not (folder / name).exists():
            write_whole(folder / name, content)
    return "This replaces a hand-in that is now under earlier/." if changed else None


def _read(hand_in: HandIn) -> list[tuple[Parts, bytes]]:
    if sum(file.size for _, file in hand_in.files) > MOST_MEGABYTES * 1e6:
        raise CourseError(f"The files come to more than {MOST_MEGABYTES} MB")
    if len(hand_in.files) > MOST_FILES:
        raise CourseError(f"There are more than {MOST_FILES} files")
    files = []
    for parts, file in hand_in.files:
        if ".." in parts:
            raise CourseError(f"The path {'/'.join(parts)} leads out of its folder")
        try:
            files.append((parts, file.read()))
        except Exception as error:  # Each of a zip's compressions and locks has its own error.
            raise CourseError(f"{parts[-1]} can't be read: {error}") from None
    return files


def _is_notebook(parts: Parts, content: bytes) -> bool:
    is_json = content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")
    return parts[-1].lower().endswith(".ipynb") or (is_json and b'"cell_type"' in content)


def _the_notebook(files: list[tuple[Parts, bytes]], master: NotebookNode) -> Parts:
    """Return the one notebook of this set. A student may have added the rest of the kit."""
    notebooks = {content: parts for parts, content in files if _is_notebook(parts, content)}
    if not notebooks:
        names = ", ".join(parts[-1] for parts, _ in files)
        raise CourseError(f"What was handed in is not a notebook: {names}")
    fitting, causes = [], []
    for content, parts in notebooks.items():
        cells = None
        try:
            cells = read_cells(content)
            require_same_set(cells, master.cells)
        except CourseError as error:
            causes.append(f"{parts[-1]} {error}")
            if cells is not None:
                continue
        fitting.append((parts, cells))  # A damaged one may be the one that was meant.
    if all(cells is None for _, cells in fitting):
        raise CourseError(". ".join(causes))
    if len(fitting) > 1:
        names = ", ".join("/".join(parts) for parts, _ in fitting)
        raise CourseError(f"There are two or more notebooks from this student: {names}")
    return fitting[0][0]
