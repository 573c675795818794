"""Give each question its inputs. The markup is only wrapped around the Markdown, for MyST."""

from html import escape
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.locale import _

from ..run.kernel import is_problem_set
from ..site.pages import NOTEBOOK_READ
from .format import ENGLISH_VERSIONS, Question, QuestionError, find_questions


def questions_of(app: Sphinx, page: str, notebook: NotebookNode) -> list[Question]:
    try:
        return [] if is_problem_set(notebook) else find_questions(notebook)
    except QuestionError as error:
        raise ExtensionError(f"{Path(app.env.doc2path(page)).name}, {error}") from None


def anchor(page: str, question: Question) -> str:
    return escape(f"question-{page.replace('/', '-')}-{question.name}")


def asking(page: str, question: Question, notebook: NotebookNode) -> str:
    name = anchor(page, question)
    version = notebook.metadata.get(ENGLISH_VERSIONS, {}).get(question.name, question.version)
    options = "".join(
        f'- <label><input type="radio" name="{name}" value="{letter}" autocomplete="off">'
        f" <span>({letter}) {text}</span></label>\n"
        for letter, text in question.options
    )
    return (
        f'<div class="question" id="{name}" role="group" aria-labelledby="{name}-stem"'
        f' data-key="{question.key}" data-version="{version}">\n'
        f'<div class="question-stem" id="{name}-stem">\n\n{question.stem}\n\n</div>\n\n'
        f"{options}\n</div>\n\n"
    )


def answering(page: str, question: Question) -> str:
    words = {
        "right": _("Right."),
        "wrong": _("Not this time. The answer is ({key}).").format(key=question.key),
        "unchosen": _("Choose an option first, or skip to the answer."),
    }
    if question.experiment:
        words["wrong"] = _("A good thing to find out: it is ({key}).").format(key=question.key)
    data = "".join(f' data-{name}="{escape(str(text))}"' for name, text in words.items())
    label = _("Check my prediction") if question.experiment else _("Check my answer")
    return (
        f'<div class="verdict" id="{anchor(page, question)}-verdict"{data}>'
        f'<button type="button" hidden>{escape(str(label))}</button>'
        f'<div role="status"></div></div>\n\n{question.answer}'
    )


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
