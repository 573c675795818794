"""Serve one page for each written question, with the whole class's answers and the mark scheme."""

import json
import mimetypes
import secrets
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Grade, Gradebook

from ..files import digest
from ..rendering import render
from ..sources import words
from . import CourseError
from .cells import is_blank, is_check, label
from .folder import Course
from .markdown import to_html
from .problems import Part, Problem, documents, language_of, problems, stray_prose, work_on
from .running import PICTURES

MOST_FORM_BYTES = 100_000


@dataclass
class Answer:
    student: str
    work: list[NotebookNode]
    grade: Grade
    comments: Any  # The gradebook's row.
    documents: list[Path]
    worth: float  # When it was run.

    @property
    def version(self) -> str:
        """Changes with the student's work and with its worth, so that no mark outlives either."""
        shown = [(cell.source, cell.get("attachments"), _results(cell)) for cell in self.work]
        files = (path.read_bytes() for path in self.documents)
        return digest(json.dumps([shown, self.worth]), *files)

    @property
    def pictures(self) -> list[str]:
        """Return those documents that a page can show, each as an address that holds it."""
        kinds = {path: mimetypes.guess_type(path)[0] for path in self.documents}
        return [
            f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
            for path, kind in kinds.items()
            if kind in PICTURES
        ]

    @property
    def marks(self) -> str:
        is_given = self.grade.manual_score is not None or not self.grade.needs_manual_grade
        return f"{self.grade.score:g}" if is_given else ""

    @property
    def comment(self) -> str:
        return getattr(self.comments, "manual_comment", None) or ""


def _results(cell: NotebookNode) -> str:
    return "".join(
        str(output.get("text") or output.get("data", {}).get("text/plain") or output.get("ename"))
        for output in cell.get("outputs", [])
    )


def answers(course: Course, gradebook: Gradebook, student: str) -> Iterator[tuple[Part, Answer]]:
    """Yield each part of the set with this student's answer, if their work has been run."""
    notebook = course.notebook()
    if not (path := course.path("autograded", student) / notebook.name).exists():
        return
    master, marked = (nbformat.read(each, 4).cells for each in (notebook, path))
    work = gradebook.find_submission_notebook(notebook.stem, course.name, student)
    grades, comments = ({row.name: row for row in rows} for rows in (work.grades, work.comments))
    for part in (part for problem in problems(master) for part in problem.parts):
        comment = comments.get(label([part.cell, *part.answers][-1]))
        cells, files = work_on(part, marked, master), documents(course.path("submitted", student))
        if is_check(part.cell):
            files = []
        elif all(map(is_blank, cells)):  # The answer may be anywhere.
            cells = cells + stray_prose(marked, master)
        worth = next((c.metadata.nbgrader.points for c in marked if label(c) == part.name), 0)
        yield part, Answer(student, cells, grades[part.name], comment, files, float(worth))


class Reader:
    """Makes the pages, and takes the marks that are given on them."""

    def __init__(self, course: Course) -> None:
        self.course, self.language = course, language_of(course.path("source"))
        source = nbformat.read(course.path("source") / course.notebook().name, 4).cells
        with course.gradebook() as gradebook:
            work = gradebook.find_assignment(course.name).submissions
            grades = [grade for each in work for n in each.notebooks for grade in n.grades]
            overruled = {grade.name for grade in grades if grade.manual_score is not None}
        self.questions: dict[str, tuple[Problem, Part]] = {
            part.name: (problem, part)
            for problem in problems(source)
            for part in problem.parts
            if not is_check(part.cell) or part.name in overruled
        }
        if not grades or not self.questions:
            raise CourseError(f"{course.name} has no marked hand-in with an answer to read.")

    def page(self, name: str) -> str:
        problem, part = self.questions[name]
        titles = {key: f"{each.title} {p.letters}" for key, (each, p) in self.questions.items()}
        with self.course.gradebook() as gradebook:
            found = [
                answer
                for student in self.course.students()
                for each, answer in answers(self.course, gradebook, student)
                if each.name == name
            ]
            return render(
                "reading.html",
                _=words(self.language),
                language=self.language,
                markdown=to_html,
                nonce=secrets.token_urlsafe(),
                title=titles[name],
                questions=titles,
                part=part,
                model=part.answers,
                question=list({id(c): c for c in problem.opening + part.question}.values()),
                answers=found,
            )

    def save(self, name: str, form: dict[str, str]) -> bool:
        """Put a form's marks and comment in the gradebook. Say if the answer is still unread."""
        _ = words(self.language)
        with self.course.gradebook() as gradebook:
            known = form["student"] in self.course.students()
            theirs = answers(self.course, gradebook, form["student"]) if known else ()
            answer = next((answer for part, answer in theirs if part.name == name), None)
            if not answer or answer.version != form["version"]:
                raise ValueError(_("Not saved, since this answer has changed. Reload the page."))
            grade, marks = answer.grade, float(form["marks"]) if form["marks"] else None
            if marks is not None and not 0 <= marks <= grade.max_score:
                raise ValueError(_("Not saved, since the marks are out of range."))
            is_unread = marks is None and grade.auto_score is None
            grade.manual_score, grade.needs_manual_grade = marks, is_unread
            if answer.comments:
                answer.comments.manual_comment = form["comment"].replace("\r\n", "\n") or None
            gradebook.db.commit()
        return is_unread


def reading_server(course: Course) -> tuple[ThreadingHTTPServer, str]:
    """Return a server for this machine alone, and its address, which holds a secret."""
    reader, prefix = Reader(course), f"/{secrets.token_urlsafe()}/"

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if name := self._question():
                self._send(200, "text/html", reader.page(name))

        def do_POST(self) -> None:
            if name := self._question():
                try:
                    if (size := int(self.headers.get("Content-Length", 0))) > MOST_FORM_BYTES:
                        raise ValueError(f"Not saved: the limit is {MOST_FORM_BYTES} bytes.")
                    form = dict(parse_qsl(self.rfile.read(size).decode(), keep_blank_values=True))
                    reply = json.dumps({"unread": reader.save(name, form)})
                    self._send(200, "application/json", reply)
                except (ValueError, KeyError) as error:
                    self._send(400, "text/plain", str(error))

        def _question(self) -> str | None:
            name = unquote(self.path.removeprefix(prefix)) or next(iter(reader.questions))
            if self.path.startswith(prefix) and name in reader.questions:
                return name
            self.send_error(404)
            return None

        def _send(self, status: int, kind: str, text: str) -> None:
            self.send_response(status)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Cache-Control", "no-store")
            self.send_header("Referrer-Policy", "no-referrer")  # A student's link would tell it.
            self.end_headers()
            self.wfile.write(text.encode(errors="replace"))

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    return server, f"http://127.0.0.1:{server.server_port}{prefix}"
