"""A student's feedback page: marks, hints, and comments beside their written answers.

It shows no check, no checked answer, which could be a key, and no output: a student's code can
print a hidden test, or raise it.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook

from ..rendering import render
from ..sources import words
from .cells import functions, is_check, label
from .markdown import to_html
from .problems import Part, language_of, problems, read_master, work_on


class FeedbackPage(Exporter):
    """Writes for nbgrader's GenerateFeedback."""

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> Any:
        directory, ids = self.parent.coursedir, resources["nbgrader"]  # type: ignore[union-attr]
        where = ids["notebook"], ids["assignment"], ids["student"]
        master = read_master(directory, ids["assignment"], ids["notebook"]).cells
        source = directory.format_path(directory.source_directory, ".", ids["assignment"])
        language, marked = language_of(Path(source)), {label(cell): cell for cell in nb.cells}
        with Gradebook(directory.db_url, directory.course_id) as gradebook:
            work = gradebook.find_submission_notebook(*where)
            grades = {grade.name: grade for grade in work.grades}
            comments = {comment.name: comment.manual_comment for comment in work.comments}

            def about(part: Part) -> dict[str, Any]:
                names = dict.fromkeys(map(label, [*part.answers, part.cell]))
                return {
                    "letters": part.letters,
                    "grade": grades[part.name],
                    "functions": sorted(set().union(*map(functions, part.answers))),
                    "work": [] if is_check(part.cell) else work_on(part, nb.cells, master),
                    "comments": [comments[name] for name in names if comments.get(name)],
                    "trouble": trouble(part.cell, marked[part.name]),
                }

            page = render(
                "feedback.html",
                _=words(language),
                language=language,
                markdown=to_html,
                title=master[0].source.partition("\n")[0].split("<!--")[0].strip("# "),
                work=work,
                problems=[(each.title, list(map(about, each.parts))) for each in problems(master)],
            )
        return page, {**resources, "output_extension": ".html"}

    def _file_extension_default(self) -> str:
        return ".html"


def trouble(check: NotebookNode, marked: NotebookNode) -> dict[str, list[str]]:
    """Return which of the check's own hints it gave, and the names of the errors that it met."""
    outputs = marked.get("outputs", []) if is_check(check) else []
    raised = [output for output in outputs if output.output_type == "error"]
    if not raised and not any(output.output_type == "execute_result" for output in outputs):
        return {"hints": [], "errors": []}
    text = "\n".join(output.get("text") or output.get("evalue", "") for output in outputs)
    hints = [
        "…".join(pieces)
        for pieces in _sentences(check.source)
        if re.search(f"(?m)^{'.*'.join(map(re.escape, pieces))}$", text)
    ]
    known = {*dir(builtins), "Borrowed", "Stopped", "LinAlgError"} - {"AssertionError"}
    names = [output.ename for output in raised] + re.findall(r"(?m)^(\w+Error):", text)
    errors = [name for name in dict.fromkeys(names) if name in known]
    return {"hints": list(dict.fromkeys(hints)), "errors": errors}


def _sentences(source: str) -> Iterator[list[str]]:
    """Yield each string that could be a hint, as its pieces between any {fields}."""
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.JoinedStr):
                pieces = [
                    str(v.value) if isinstance(v, ast.Constant) else "\0" for v in node.values
                ]
                yield "".join(pieces).split("\0")
            elif isinstance(node, ast.Constant) and str(node.value).endswith(tuple(".?!。？！")):
                yield [str(node.value)]
