"""Put fresh outputs and experiments into the pages, and the frames into the site.

MyST-NB's own execution is off: it runs one notebook at a time, and notices no change to
what a notebook imports or reads.
"""

import shutil
from pathlib import Path

import nbformat
import yaml
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util import logging

from .chapters import Chapter, prepare
from .files import remove_others
from .kernel import NotebookError, code_cells
from .markup import FRAMES_FOLDER, picture_html

logger = logging.getLogger(__name__)
PROMPTS = {"hide-input": "the plotting code", "hide-cell": "the solution"}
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
            "Run 'jupyter-book build .' with no --builder."
        )


def run_chapters(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    paths = {page: Path(env.doc2path(page)) for page in sorted(env.found_docs)}
    notebooks = {page: path for page, path in paths.items() if path.suffix == ".ipynb"}
    cache = Path(app.doctreedir).parent / ".experiments"
    try:
        chapters_of(app).update(prepare(notebooks, cache, _timeout(app)))
    except NotebookError as error:
        raise ExtensionError(str(error)) from None
    for chapter in chapters_of(app).values():
        for message in complaints(chapter, app.config.lspc_check_pictures):
            logger.warning(message)
    return list(paths)  # Reading every page takes seconds, and leaves none stale.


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


def insert_outputs(app: Sphinx, page: str, source: list[str]) -> None:
    if not (chapter := chapters_of(app).get(page)):
        return
    for picture in chapter.pictures:
        data = picture.output.data
        portable = {kind: data[kind] for kind in ("image/png", "text/plain")}
        picture.output.data = portable | {"text/html": picture_html(picture, page)}
    chapter.notebook.metadata.pop("widgets", None)
    for cell in code_cells(chapter.notebook):
        options = cell.metadata.setdefault("mystnb", {})
        for tag in PROMPTS.keys() & cell.metadata.get("tags", []):
            options.setdefault("code_prompt_show", f"Show {PROMPTS[tag]}")
            options.setdefault("code_prompt_hide", f"Hide {PROMPTS[tag]}")
    source[0] = nbformat.writes(chapter.notebook)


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
    app.connect("source-read", insert_outputs)
    app.connect("build-finished", copy_frames)
