"""Make the students' copy of a problem set from its master, which is in nbgrader's format."""

import copy
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.locale import _

from ..run.kernel import is_problem_set
from ..site.pages import NOTEBOOK_READ
from ..sources import PACKAGE, words

SOLUTION = re.compile(r"(?ms)^([ \t]*)[^\n]*BEGIN SOLUTION.*?END SOLUTION[^\n]*")
SECRET = re.compile(r"(?ms)^[^\n]*BEGIN (HIDDEN TESTS|MARK SCHEME).*?END \1[^\n]*\n?")
# A marker that is left over, or mistyped, would let through what it was meant to hide.
MARKER = re.compile(
    r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)"
    r"|(?im:^ *[#=]{2,} *(begin|end)\W*(sol|hid|mark).*)"
)
Translate = Callable[[str], object]


def stubs(_: Translate = _) -> tuple[str, str]:
    """Return what stands for missing code, and for a missing written answer."""
    return f"# {_('YOUR CODE HERE')}\nraise NotImplementedError()", str(_("YOUR ANSWER HERE"))


@cache
def all_stubs() -> set[str]:
    languages = ["en", *(folder.name for folder in PACKAGE.glob("locale/*"))]
    return {stub for language in languages for stub in stubs(words(language))}


def without_solutions(notebook: NotebookNode, translate: Translate = _) -> NotebookNode:
    """Return a copy with no solutions, hidden tests, mark schemes or outputs.

    A students' copy comes back as it is. The stubs are in the build's language by default.
    """
    blank = copy.deepcopy(notebook)
    for cell in blank.cells:
        cell.source = _blank_source(cell, translate)
    remove_traces(blank)
    return blank


def remove_traces(notebook: NotebookNode) -> None:
    """Remove what an answer leaves outside the cells' text."""
    for name in ("lspc_english", "widgets"):  # The first lists strings from a translation's code.
        notebook.metadata.pop(name, None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        for name in [name for name in cell.get("attachments", {}) if name not in cell.source]:
            del cell.attachments[name]


def files_named(blank: NotebookNode, folder: Path) -> list[Path]:
    """Return the files in a set's folder that its students' copy names, and so needs."""
    text = "\n".join(cell.source for cell in blank.cells)
    beside = [path for path in folder.glob("*.*") if path.is_file() and path.suffix != ".ipynb"]
    return [path for path in beside if re.search(rf"(?<![\w-]){re.escape(path.name)}\b", text)]


def is_master(notebook: NotebookNode) -> bool:
    return any(_blank_source(cell, _) != cell.source.rstrip("\n") for cell in notebook.cells)


def _blank_source(cell: NotebookNode, translate: Translate) -> str:
    stub = stubs(translate)[cell.cell_type != "code"]
    source, regions = SOLUTION.subn(
        lambda found: "\n".join(found[1] + line for line in stub.splitlines()), cell.source
    )
    unindented = re.sub(r"(?m)^\s+", "", source)
    has_stub = regions or any(each in unindented for each in all_stubs())
    if cell.metadata.get("nbgrader", {}).get("solution") and not has_stub:
        return stub
    source = SECRET.sub("", source).rstrip("\n")
    if marker := MARKER.search(source):
        raise ValueError(f"{marker[0]} is mistyped, or has no partner, in:\n\n{cell.source}")
    return source


def blank_the_page(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    if is_problem_set(notebook):
        notebook.cells = without_solutions(notebook).cells


def setup(app: Sphinx) -> None:
    app.connect(NOTEBOOK_READ, blank_the_page, priority=0)
