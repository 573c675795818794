"""Put fresh outputs and experiments into the pages, and the frames into the site.

MyST-NB's own execution is off: it runs one notebook at a time, and notices no change to
what a notebook imports or reads.
"""

import copy
import re
import shutil
from pathlib import Path

import nbformat
import yaml
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.locale import _
from sphinx.util import logging

from lspc_helpers.experiments.publishing import EXPORT_MIME, RESULT

from .chapters import Chapter, prepare
from .contents import reading_order
from .files import remove_others
from .kernel import NotebookError, code_cells
from .markup import FRAMES_FOLDER, picture_html
from .problems import is_problem_set, without_solutions
from .sources import own_or_packaged

logger = logging.getLogger(__name__)
DIRECTIVE = re.compile(r"\{experiment\} +(\S+) +(\w+)")
# A notebook's first cell ends by telling its reader in Jupyter about the kit. A page has a link.
JUPYTER_NOTE = re.compile(r"\n+\*[^\n]*`kit\.zip`[^\n]*")
TIMEOUT = 600  # Seconds for a cell or a frame, where _config.yml sets no limit.


def chapters_of(app: Sphinx) -> dict[str, Chapter]:
    """Return each notebook page's chapter. They live on the app, since the env gets pickled."""
    return vars(app).setdefault("lspc_chapters", {})


def let_linkcheck_read_outputs(app: Sphinx, config: Config) -> None:
    config.nb_mime_priority_overrides = [
        *config.nb_mime_priority_overrides,
        ("linkcheck", "text/plain", 0),
    ]


def refuse_other_builders(app: Sphinx) -> None:
    if app.builder.name not in ("html", "linkcheck"):
        raise ExtensionError(
            f"The {app.builder.name} builder cannot show this book's experiments. "
            "Run 'jupyter-book build .' with no --builder, or 'python -m lspc_book.pdf' for a PDF."
        )


def notebook_pages(app: Sphinx) -> dict[str, Path]:
    paths = {page: Path(app.env.doc2path(page)) for page in reading_order(app)}
    return {page: path for page, path in paths.items() if path.suffix == ".ipynb"}


def _borrowed(app: Sphinx) -> dict[str, set[str]]:
    """Return the experiments that Markdown pages show from chapters that are not in the book."""
    names: dict[str, set[str]] = {}
    for path in (Path(app.env.doc2path(page)) for page in app.env.found_docs):
        for page, name in DIRECTIVE.findall(path.read_bytes().decode(app.config.source_encoding)):
            exists = own_or_packaged(Path(app.srcdir), f"{page}.ipynb").exists()
            if exists and page not in app.env.found_docs:
                names.setdefault(page, set()).add(name)
    return names


def run_chapters(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
    notebooks = {
        page: path
        for page, path in notebook_pages(app).items()
        if not is_problem_set(nbformat.read(path, as_version=4))
    }
    borrowed = _borrowed(app)
    notebooks |= {page: own_or_packaged(Path(app.srcdir), f"{page}.ipynb") for page in borrowed}
    cache = Path(app.doctreedir).parent / ".experiments"
    try:
        chapters_of(app).update(prepare(notebooks, cache, _timeout(app), borrowed))
    except NotebookError as error:
        raise ExtensionError(str(error)) from None
    for chapter in chapters_of(app).values():
        for message in complaints(chapter, app.config.lspc_check_pictures):
            logger.warning(message)
    return list(env.found_docs)  # Reading every page takes seconds, and leaves none stale.


def _timeout(app: Sphinx) -> int | None:
    """Sphinx's own setting won't do: it can't tell a chosen 30 seconds from the default."""
    file = Path(app.srcdir) / "_config.yml"
    config = yaml.safe_load(file.read_bytes()) if file.exists() else {}
    seconds = (config.get("execute") or {}).get("timeout", TIMEOUT)
    return seconds if seconds and seconds > 0 else None


def complaints(chapter: Chapter, with_flaws: bool) -> list[str]:
    """Return the first warning, and the first flaw, of each picture that has any."""
    found = []
    for picture in chapter.pictures:
        for kind in ["notes", "flaws"] if with_flaws else ["notes"]:
            if bad := [n for n, frame in enumerate(picture.frames) if frame[kind]]:
                name = picture.batches[0].name(picture.settings[bad[0]])
                others = f" ({len(bad) - 1} more frames too)" if len(bad) > 1 else ""
                found.append(f"{name} {picture.frames[bad[0]][kind][0]}{others}")
    return found


def notebook_for_the_page(app: Sphinx, page: str, source: list[str]) -> None:
    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        return
    if chapter := chapters_of(app).get(page):
        notebook = _with_pictures(chapter, page)
    else:
        notebook = without_solutions(nbformat.reads(source[0], as_version=4))
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells[:1]:
        cell.source = JUPYTER_NOTE.sub("", cell.source)
    for cell in code_cells(notebook):
        prompts = zip(["code_prompt_show", "code_prompt_hide"], _prompts(cell), strict=True)
        cell.metadata["mystnb"] = {k: str(v) for k, v in prompts} | cell.metadata.get("mystnb", {})
    source[0] = nbformat.writes(notebook)


def _prompts(cell: NotebookNode) -> tuple[str, str]:
    """Return the labels that open and close a cell, if it is folded."""
    if "hide-cell" in cell.metadata.get("tags", []):
        return _("Show the solution"), _("Hide the solution")
    if any("image/png" in output.get("data", {}) for output in cell.outputs):
        return _("Show the plotting code"), _("Hide the plotting code")
    if cell.source.startswith(("import ", "from ")) and not cell.outputs:
        return _("Show the imports"), _("Hide the imports")
    return _("Show the code"), _("Hide the code")


def _with_pictures(chapter: Chapter, page: str) -> NotebookNode:
    """Return a copy in which each picture has HTML, beside its portable PNG and text."""
    notebook = copy.deepcopy(chapter.notebook)
    pictures = {id(picture.output): picture for picture in chapter.pictures}
    for original, cell in zip(code_cells(chapter.notebook), code_cells(notebook), strict=True):
        for before, output in zip(original.outputs, cell.outputs, strict=True):
            if picture := pictures.get(id(before)):
                del output.data[EXPORT_MIME]
                output.data["text/html"] = picture_html(picture, page)
        # The picture's HTML already holds the result that follows it.
        cell.outputs = [o for o in cell.outputs if RESULT not in o.get("metadata", {})]
    return notebook


def copy_frames(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    target = Path(app.outdir) / FRAMES_FOLDER
    folders = {p.version: p.folder for c in chapters_of(app).values() for p in c.pictures}
    remove_others(target, set(folders))
    for version, folder in folders.items():
        ignore = shutil.ignore_patterns("*.json", "*.busy", ".*")
        shutil.copytree(folder, target / version, ignore=ignore, dirs_exist_ok=True)


def setup(app: Sphinx) -> None:
    app.add_config_value("lspc_check_pictures", False, "")
    app.connect("config-inited", let_linkcheck_read_outputs)
    app.connect("builder-inited", refuse_other_builders, priority=100)
    app.connect("env-get-outdated", run_chapters)
    app.connect("source-read", notebook_for_the_page)
    app.connect("build-finished", copy_frames)
