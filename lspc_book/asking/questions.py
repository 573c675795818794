"""Give each question its inputs. The markup is only wrapped around the Markdown, for MyST."""

from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from ..rendering import render
from ..run.kernel import is_problem_set
from ..site.pages import NOTEBOOK_READ
from .format import ENGLISH_VERSIONS, Question, QuestionError, find_questions


def questions_of(app: Sphinx, page: str, notebook: NotebookNode) -> list[Question]:
    try:
        return [] if is_problem_set(notebook) else find_questions(notebook)
    except QuestionError as error:
        raise ExtensionError(f"{Path(app.env.doc2path(page)).name}, {error}") from None


def anchor(page: str, question: Question) -> str:
    return f"question-{page.replace('/', '-')}-{question.name}"


def asking(page: str, question: Question, notebook: NotebookNode) -> str:
    version = notebook.metadata.get(ENGLISH_VERSIONS, {}).get(question.name, question.version)
    name = anchor(page, question)
    return render("question.html", name=name, question=question, version=version) + "\n\n"


def answering(page: str, question: Question) -> str:
    return render("verdict.html", name=anchor(page, question), question=question)


def add_inputs(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    for question in reversed(questions_of(app, page, notebook)):  # The earlier places stay true.
        for place, text in [
            (question.answered_at, answering(page, question)),
            (question.asked_at, asking(page, question, notebook)),
        ]:
            cell = notebook.cells[place.cell]
            cell.source = f"{cell.source[: place.start]}\n\n{text}{cell.source[place.end :]}"


def setup(app: Sphinx) -> None:
    app.connect(NOTEBOOK_READ, add_inputs)
