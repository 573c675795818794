"""kit.zip: the notebooks, the helper as a folder, and the starters."""

import io
import re
import stat
import time
import zipfile
from importlib.metadata import requires
from importlib.resources import files
from pathlib import Path
from posixpath import basename
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.util import logging

from ..files import write_whole
from ..run.kernel import as_bytes, is_problem_set
from ..site.book import chapters_of, source_files
from ..site.contents import LINK, unlink
from ..site.source_links import HELPER_FILE, line_of
from ..sources import own_or_packaged
from .downloads import download_of
from .problems import files_named
from .starting import UNIX, starters

logger = logging.getLogger(__name__)
# Which of the package's requirements a student needs.
NEEDED = re.compile(
    r"(cloudpickle|ipywidgets|jupyterlab|matplotlib|numpy|openpyxl|pandas|scikit-learn|scipy)>"
)
FOR_THE_PUBLISHER = ("site.py", "outputs.py")  # Of the helper's files. The kit has no publisher.
SOURCE_LINK = re.compile(rf"\[`([\w.]+)`\]\({HELPER_FILE.pattern}\)")


def _contents(app: Sphinx) -> dict[str, bytes]:
    """Return the kit's files. All the notebooks lie beside lspc_helpers, so that they find it."""
    srcdir, helper = Path(app.srcdir), Path(str(files("lspc_helpers")))
    handouts = {
        path: nbformat.read(download_of(app, page), as_version=4)
        for page, path in source_files(app).items()
        if path.suffix == ".ipynb"
    }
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
        flat = LINK.sub(lambda link: link[0].replace(link[2], basename(link[2])), markdown)
        return unlink(SOURCE_LINK.sub(_to_its_line, flat), lambda target: target not in names)

    contents = {name: mend(path.read_text("utf-8")).encode() for name, path in texts.items()}
    for path, notebook in handouts.items():
        for cell in notebook.cells:
            cell.source = mend(cell.source) if cell.cell_type == "markdown" else cell.source
        contents[path.name] = as_bytes(notebook)
        if is_problem_set(notebook):  # It is never run, so nobody has seen what it reads.
            contents |= {
                file.name: file.read_bytes() for file in files_named(notebook, path.parent)
            }
    for chapter in chapters_of(app).values():  # A teacher's own tables and modules.
        for path in map(Path, chapter.inputs):
            if chapter.path in handouts and path.is_relative_to(chapter.path.parent):
                name = path.relative_to(chapter.path.parent)
                if path.is_file() and path.suffix != ".ipynb" and name.parts[0][0] != ".":
                    contents.setdefault(name.as_posix(), path.read_bytes())
    for path in helper.rglob("*"):
        name = path.relative_to(helper.parent)
        if path.is_file() and not {"__pycache__", *FOR_THE_PUBLISHER} & set(name.parts):
            contents[name.as_posix()] = path.read_bytes()
    needed = filter(NEEDED.match, requires("lspc-helpers") or [])
    contents["requirements.txt"] = "".join(f"{line}\n" for line in needed).encode()
    return contents | starters(next((path.name for path in handouts), ""))


def _to_its_line(link: re.Match[str]) -> str:
    """Point a link at the kit's own copy of the helper. JupyterLab counts lines from 0."""
    name, file = link.groups()
    return f"[`{name}`]({file}.py#line={(line_of(file, name) or 1) - 1})"


def _entry(name: str) -> zipfile.ZipInfo:
    """Describe a file as Unix does, whatever system builds the book, so that it has a run bit."""
    entry = zipfile.ZipInfo(f"kit/{name}", time.localtime()[:6])
    entry.create_system, entry.compress_type = 3, zipfile.ZIP_DEFLATED
    entry.external_attr = (stat.S_IFREG | (0o755 if name == UNIX else 0o644)) << 16
    return entry


def write_kit(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as kit:
        for name, content in sorted(_contents(app).items()):
            kit.writestr(_entry(name), content)
    write_whole(Path(app.outdir, "kit.zip"), archive.getvalue())


def link_to_the_kit(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: object
) -> None:
    context["sidebars"] = [*context.get("sidebars", [])]
    context["sidebars"].insert(-1, "book-links.html")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", link_to_the_kit)
    app.connect("build-finished", write_kit)
