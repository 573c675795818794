"""A course's folder, in nbgrader's layout: make one, and find things in it."""

import glob
import logging
import os
import sysconfig
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from lspc_helpers.language import LANGUAGE_FILE

from ..files import write_whole
from ..sources import write_sources
from ..translation.edition import write_edition
from . import CourseError
from .cells import stubs
from .running import NOTE
from .settings import configure

CONFIG = "nbgrader_config.py"
SETTINGS = """from lspc_book.course.settings import configure

c = get_config()
c.CourseDirectory.course_id = "classification"
c.Execute.timeout = 30  # Seconds for one cell. A project's cells get at least 300.
c.ClearSolutions.code_stub = {{"python": {code!r}}}
c.ClearSolutions.text_stub = {text!r}
configure(c)  # nbgrader's own commands, and Formgrader, then mark as lspc-course does.
"""


@dataclass(frozen=True)
class Course:
    """A course, and the problem set in hand."""

    root: Path
    name: str

    def directory(self, student: str = "*") -> CourseDirectory:
        """Return nbgrader's view of the course, whose ``config`` holds the course's settings."""
        if not (self.root / CONFIG).is_file():
            raise CourseError(
                f"{self.root} is not a course: it has no {CONFIG}. 'lspc-course new DIR' makes one."
            )
        _refuse_wildcards(self.root)
        try:
            config: Config = PyFileConfigLoader(CONFIG, str(self.root)).load_config()
        except Exception as error:
            raise CourseError(f"{self.root / CONFIG} has a mistake: {error!r}") from None
        configure(config)
        config.CourseDirectory.update(
            root=str(self.root), assignment_id=self.name, student_id=student
        )
        # Several students are marked at once, so each may have to wait for the gradebook.
        database = f"sqlite:///{self.root / 'gradebook.db'}?timeout=120"
        config.CourseDirectory.setdefault("db_url", database)
        return CourseDirectory(config=config)

    def gradebook(self) -> Gradebook:
        directory = self.directory()
        return Gradebook(directory.db_url, directory.course_id)

    def path(self, step: str, student: str = ".") -> Path:
        """Return this set's folder for a step: source, release, submitted, autograded, feedback."""
        return self.root / step / student / self.name

    def notebook(self) -> Path:
        """Return the students' copy of the set."""
        sets = sorted(path.name for path in self.root.glob("source/*") if path.is_dir())
        if self.name not in sets:
            raise CourseError(f"the course has no set {self.name!r}. It has: {', '.join(sets)}.")
        found = list(self.path("release").glob("*.ipynb"))
        if len(found) > 1:
            raise CourseError(f"{self.name} has several notebooks. Use 'nbgrader autograde'.")
        if not found or not (self.root / "gradebook.db").exists():
            raise CourseError(
                f"{self.name} has not been set. In {self.root}, run: "
                f"nbgrader generate_assignment {self.name} --force"
            )
        return found[0]

    def convert(self, converter: Any, student: str = "*", notebook: str = "*") -> list[str]:
        """Run one of nbgrader's steps quietly, and return its notes for the teacher."""
        directory = self.directory(student)
        directory.notebook_id = notebook
        log, records = logging.Logger(student), BufferingHandler(10**6)
        log.addHandler(records)
        try:
            converter(directory, config=directory.config, log=log, force=True).start()
        except NbGraderException as error:
            # nbgrader logs the cause's traceback, and raises only a pointer to it.
            traces = [str(r.msg) for r in records.buffer if str(r.msg).startswith("Traceback")]
            cause = traces[-1].strip().splitlines()[-1] if traces else str(error)
            raise CourseError(cause.rpartition("CourseError: ")[2]) from None
        return list(
            dict.fromkeys(r.getMessage() for r in records.buffer if NOTE.keys() <= vars(r).keys())
        )


def _refuse_wildcards(root: Path) -> None:
    if glob.escape(str(root)) != str(root):
        raise CourseError(f"nbgrader can't work in {root}, since that path has a [, * or ?.")


def new_course(folder: Path, language: str) -> None:
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CourseError(f"{folder} is not an empty folder. Nothing was changed.")
    _refuse_wildcards(folder)
    code, text = stubs(language)
    write_whole(folder / CONFIG, SETTINGS.format(code=code, text=text).encode())
    with TemporaryDirectory() as scratch:
        book = Path(scratch, "book")
        write_sources(book.parent) if language == "en" else write_edition(book.parent, language)
        for path in book.glob("problems/*.ipynb"):
            source = Course(folder, path.stem.replace("problem_set_", "ps")).path("source")
            for file in [path, *book.glob(LANGUAGE_FILE)]:
                write_whole(source / file.name, file.read_bytes())
    # nbgrader starts its database with the program alembic, which lies beside this Python.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    Course(folder, "*").convert(GenerateAssignment)
