"""A course's folder, in nbgrader's layout: find things in it, and keep them safe."""

import glob
import logging
import os
import shutil
import sqlite3
import sysconfig
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config, PyFileConfigLoader

from ..files import digest, write_whole
from . import CourseError
from .problems import read_master
from .running import NOTE
from .settings import configure

CONFIG, GRADEBOOK = "nbgrader_config.py", "gradebook.db"
MOST_COPIES = 20  # Of the gradebook.


@dataclass(frozen=True)
class Course:
    """A course, and the problem set in hand."""

    root: Path
    name: str = "*"
    trust: bool = False  # Whether students' code may run where it can't be confined.

    def directory(self, student: str = "*") -> CourseDirectory:
        """Return nbgrader's view of the course, whose ``config`` holds the course's settings."""
        if not (self.root / CONFIG).is_file():
            raise CourseError(
                f"{self.root} is not a course: it has no {CONFIG}. 'lspc-course new DIR' makes one."
            )
        refuse_wildcards(self.root)
        # nbgrader starts its database with the program alembic, which lies beside this Python.
        if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
            os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
        try:
            config: Config = PyFileConfigLoader(CONFIG, str(self.root)).load_config()
        except Exception as error:
            raise CourseError(f"{self.root / CONFIG} has a mistake: {error!r}") from None
        configure(config)
        if self.trust:
            config.ExecuteFairly.trust = True
        config.CourseDirectory.update(
            root=str(self.root), assignment_id=self.name, student_id=student
        )
        # Several students are marked at once, so each may have to wait for the gradebook.
        database = f"sqlite:///{self.root / GRADEBOOK}?timeout=120"
        config.CourseDirectory.setdefault("db_url", database)
        return CourseDirectory(config=config)

    def gradebook(self) -> Gradebook:
        directory = self.directory()
        return Gradebook(directory.db_url, directory.course_id)

    def path(self, step: str, student: str = ".") -> Path:
        """Return this set's folder for a step: source, release, submitted, autograded, feedback."""
        return self.root / step / student / self.name

    def sets(self) -> list[str]:
        return sorted({path.parent.name for path in self.root.glob("source/*/*.ipynb")})

    def students(self) -> list[str]:
        """Return those who have handed in this set."""
        return sorted(path.parent.name for path in self.root.glob(f"submitted/*/{self.name}"))

    def notebook(self) -> Path:
        """Return the students' copy of the set."""
        if self.name not in (sets := self.sets()):
            raise CourseError(f"the course has no set {self.name!r}. It has: {', '.join(sets)}.")
        found = list(self.path("release").glob("*.ipynb"))
        if len(found) > 1:
            raise CourseError(f"{self.name} has several notebooks. Use 'nbgrader autograde'.")
        if not found:
            raise CourseError(
                f'{self.name} has not been set. Run: lspc-course update "{self.root}"'
            )
        return found[0]

    def master(self) -> NotebookNode:
        return read_master(self.directory(), self.name, self.notebook().stem)

    def keep(self, name: str, content: bytes) -> Path:
        """Save a file that is about to be replaced, and return where."""
        path = Path(name)
        kept = self.root / "earlier" / f"{path.stem}-{digest(content)[:8]}{path.suffix}"
        write_whole(kept, content)
        return kept

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep other commands out, and copy the gradebook before and after."""
        self.directory()
        if not (self.root / ".gitignore").exists():
            write_whole(self.root / ".gitignore", b"# Answers, hand-ins and marks.\n*\n")
        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise CourseError(
                f"another lspc-course is at work in {self.root}. Let it finish, or stop it."
            ) from None
        try:
            _restore_gradebook(self.root)
            _copy_gradebook(self.root)
            yield
        finally:
            _copy_gradebook(self.root)
            lock.release()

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
            cause = traces[0].strip().splitlines()[-1] if traces else str(error)
            raise CourseError(cause.rpartition("CourseError: ")[2]) from None
        return list(
            dict.fromkeys(r.getMessage() for r in records.buffer if NOTE.keys() <= vars(r).keys())
        )


def refuse_wildcards(root: Path) -> None:
    if glob.escape(str(root)) != str(root):
        raise CourseError(f"nbgrader can't work in {root}, since that path has a [, * or ?.")


def _is_whole(gradebook: Path) -> bool:
    """Say whether it opens, and has a set. Where there is none, nbgrader makes an empty one."""
    if gradebook.exists():
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(gradebook, 120)) as database:
            is_sound = database.execute("pragma quick_check").fetchone() == ("ok",)
            return is_sound and bool(database.execute("select 1 from assignment").fetchone())
    return False


def _copies(root: Path) -> list[Path]:
    return sorted(root.glob("earlier/gradebooks/*.db"))


def _copy_gradebook(root: Path) -> None:
    if not _is_whole(root / GRADEBOOK):
        return
    with closing(sqlite3.connect(root / GRADEBOOK, 120)) as database:
        content = database.serialize()
    if not any(path.read_bytes() == content for path in _copies(root)[-1:]):
        when = datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S-%f")
        write_whole(root / "earlier" / "gradebooks" / f"{when}.db", content)
    for path in _copies(root)[:-MOST_COPIES]:
        path.unlink()


def _restore_gradebook(root: Path) -> None:
    if _copies(root) and not _is_whole(root / GRADEBOOK):
        if (root / GRADEBOOK).exists():
            Course(root).keep(GRADEBOOK, (root / GRADEBOOK).read_bytes())
        shutil.copyfile(_copies(root)[-1], root / GRADEBOOK)
        for receipt in filter(Path.is_file, root.glob("autograded/*/*/.*")):
            receipt.unlink()  # It may be of a run that the copy does not know.
        print(f"{GRADEBOOK} was lost or damaged, and has been restored from {_copies(root)[-1]}.")
