"""Make the student's copy of a problem set, whose source is in nbgrader's format."""

import copy
import re

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.locale import _

from ..run.kernel import is_problem_set
from ..site.pages import NOTEBOOK_READ

SOLUTION = re.compile(r"(?ms)^([ \t]*)[^\n]*BEGIN SOLUTION.*?END SOLUTION[^\n]*")
SECRET = re.compile(r"(?ms)^[^\n]*BEGIN (HIDDEN TESTS|MARK SCHEME).*?END \1[^\n]*\n?")


def without_solutions(notebook: NotebookNode) -> NotebookNode:
    """Return a copy with no solutions, hidden tests, mark schemes or outputs."""
    blank = copy.deepcopy(notebook)
    for cell in blank.cells:
        cell.source = _blank_source(cell)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return blank


def _blank_source(cell: NotebookNode) -> str:
    code_stub = "# {}\nraise NotImplementedError()".format(_("YOUR CODE HERE"))
    stub = code_stub if cell.cell_type == "code" else str(_("YOUR ANSWER HERE"))
    source, regions = SOLUTION.subn(
        lambda found: "\n".join(found[1] + line for line in stub.splitlines()), cell.source
    )
    if cell.metadata.get("nbgrader", {}).get("solution") and not regions:
        return stub
    source = SECRET.sub("", source).rstrip("\n")
    if marker := re.search("(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)", source):
        raise ValueError(f"This cell's {marker[0]} has no partner:\n\n{cell.source}")
    return source


def blank_the_page(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    if is_problem_set(notebook):
        notebook.cells = without_solutions(notebook).cells


def setup(app: Sphinx) -> None:
    app.connect(NOTEBOOK_READ, blank_the_page, priority=0)
