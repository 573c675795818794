"""What a student takes away: kit.zip, and the notebook behind each page's download button."""

import copy
import io
import zipfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util import logging

from lspc_helpers.experiments.publishing import EXPORT_MIME, RESULT

from .chapters import Chapter
from .contents import LINK, unlink
from .files import write_whole
from .kernel import code_cells
from .pages import chapters_of, notebook_pages
from .problems import is_problem_set, without_solutions
from .sources import own_or_packaged

logger = logging.getLogger(__name__)
REQUIREMENTS = """\
cloudpickle>=3.0
ipywidgets>=7.7
jupyterlab>=3.6
matplotlib>=3.10
numpy>=2.0
openpyxl>=3.1
pandas>=2.2
scikit-learn>=1.6
scipy>=1.13
"""
FORWARDERS = ("site.py", "outputs.py")  # They lead to the publisher, which is not in the kit.


def handout(path: Path, chapter: Chapter | None) -> NotebookNode:
    """Return the notebook as stored, but with no solutions, and with outputs if it has none."""
    notebook = nbformat.read(path, as_version=4)
    if is_problem_set(notebook):
        return without_solutions(notebook)
    if chapter and not any(cell.outputs for cell in code_cells(notebook)):
        notebook = copy.deepcopy(chapter.notebook)
        for output in (output for cell in code_cells(notebook) for output in cell.outputs):
            output.get("data", {}).pop(EXPORT_MIME, None)
            output.get("metadata", {}).pop(RESULT, None)
    return notebook


def _bytes(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def _contents(app: Sphinx, handouts: dict[Path, NotebookNode]) -> dict[str, bytes]:
    """Return the kit's files. All the notebooks lie beside lspc_helpers, so that they find it."""
    srcdir, helper = Path(app.srcdir), Path(str(files("lspc_helpers")))
    if len({path.name for path in handouts}) < len(handouts):
        logger.warning("Two notebooks have the same name, and the kit can hold only one of them.")
    pages = {Path(app.env.doc2path(page)).name: page for page in app.env.found_docs}
    linked = {
        link[2]
        for notebook in handouts.values()
        for cell in notebook.cells
        for link in LINK.finditer(cell.source)
    }
    texts = {name: Path(app.env.doc2path(pages[name])) for name in linked & pages.keys()}
    texts = {name: path for name, path in texts.items() if path.suffix == ".md"}
    texts["README.md"] = own_or_packaged(srcdir, "book/kit.md")
    names = {*texts, *(path.name for path in handouts)}

    def mend(markdown: str) -> str:
        return unlink(markdown, lambda target: target not in names)

    contents = {name: mend(path.read_text("utf-8")).encode() for name, path in texts.items()}
    for path, notebook in handouts.items():
        for cell in notebook.cells:
            cell.source = mend(cell.source) if cell.cell_type == "markdown" else cell.source
        contents[path.name] = _bytes(notebook)
    for chapter in chapters_of(app).values():  # A teacher's own tables and modules.
        for path in map(Path, chapter.inputs):
            if chapter.path in handouts and path.is_relative_to(chapter.path.parent):
                name = path.relative_to(chapter.path.parent)
                if path.is_file() and path.suffix != ".ipynb" and name.parts[0][0] != ".":
                    contents.setdefault(name.as_posix(), path.read_bytes())
    for path in helper.rglob("*"):
        name = path.relative_to(helper.parent)
        if path.is_file() and "__pycache__" not in name.parts and path.name not in FORWARDERS:
            contents[name.as_posix()] = path.read_bytes()
    return contents | {"requirements.txt": REQUIREMENTS.encode()}


def write_handouts(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format != "html":
        return
    handouts = {}  # Even a failed build must not leave Sphinx's copy of the solutions behind.
    for page, path in notebook_pages(app).items():
        handouts[path] = handout(path, chapters_of(app).get(page))
        if (download := Path(app.outdir, "_sources", f"{page}.ipynb")).exists():
            write_whole(download, _bytes(handouts[path]))
    if error:
        return
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as kit:
        for name, content in sorted(_contents(app, handouts).items()):
            kit.writestr(f"kit/{name}", content)
    write_whole(Path(app.outdir, "kit.zip"), archive.getvalue())


def link_to_the_kit(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: object
) -> None:
    context["sidebars"] = [*context.get("sidebars", [])]
    context["sidebars"].insert(-1, "book-links.html")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", link_to_the_kit)
    app.connect("build-finished", write_handouts)
