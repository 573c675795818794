"""Put fresh outputs and experiments into the pages, and the frames into the site.

MyST-NB's own execution is off: it runs one notebook at a time, and notices no change to
this package.
"""

import re
import shutil
from html import escape
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from .export import Chapter, export, remove_others
from .markup import FRAMES_FOLDER, experiment_html
from .running import PACKAGE, code_cells

PROMPTS = {"hide-input": "the plotting code", "hide-cell": "the solution"}
HEADING = re.compile(r"^#+ 30-second experiment(?: \d+)?: (.+)$", re.MULTILINE)
chapters: dict[str, Chapter] = {}  # Of the build in progress, in reading order.


def run_chapters(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    paths = {page: Path(env.doc2path(page)) for page in sorted(env.found_docs)}
    notebooks = {page: path for page, path in paths.items() if path.suffix == ".ipynb"}
    chapters.clear()
    chapters.update(export(notebooks, Path(app.doctreedir).parent / ".experiments"))
    return list(paths)  # Reading every page takes seconds, and leaves none stale.


def insert_outputs(app: Sphinx, page: str, source: list[str]) -> None:
    if page not in chapters:
        return
    chapter = chapters[page]
    for exported in chapter.experiments:
        exported.output["data"] = {"text/html": experiment_html(exported, page)}
    chapter.notebook.metadata.pop("widgets", None)
    for cell in code_cells(chapter.notebook):
        options = cell.metadata.setdefault("mystnb", {})
        for tag in PROMPTS.keys() & cell.metadata.get("tags", []):
            options.setdefault("code_prompt_show", f"Show {PROMPTS[tag]}")
            options.setdefault("code_prompt_hide", f"Hide {PROMPTS[tag]}")
        for output in cell.outputs:
            if alt := output.get("metadata", {}).get("image/png", {}).get("alt"):
                output["data"] = {"text/html": _figure_html(output.data["image/png"], alt)}
    source[0] = nbformat.writes(chapter.notebook)


def _figure_html(png: str, alt: str) -> str:
    return f'<img class="book-figure" src="data:image/png;base64,{png}" alt="{escape(alt)}">'


def copy_frames(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    target = Path(app.outdir) / FRAMES_FOLDER
    folders = [exported.frames for chapter in chapters.values() for exported in chapter.experiments]
    remove_others(target, {folder.name for folder in folders})
    for folder in folders:
        ignore = shutil.ignore_patterns("*.txt", ".*")
        shutil.copytree(folder, target / folder.name, ignore=ignore, dirs_exist_ok=True)


class ShowExperiment(SphinxDirective):
    """``{experiment} PAGE NAME`` shows a chapter's experiment again, on a Markdown page."""

    required_arguments = 2

    def run(self) -> list[nodes.Node]:
        page, name = self.arguments
        for exported in chapters[page].experiments if page in chapters else []:
            if exported.experiment.name == name:
                return [nodes.raw("", experiment_html(exported, self.env.docname), format="html")]
        raise self.error(f"{page} has no experiment named {name}.")


class ExperimentIndex(SphinxDirective):
    """``{experiment-index}`` lists every experiment, under the title of its heading."""

    def run(self) -> list[nodes.Node]:
        lines = []
        for page, chapter in chapters.items():
            titles = _titles(chapter)
            if chapter.experiments:
                lines += ["", f"**[](/{page})**", ""]
            address = self.env.app.builder.get_relative_uri(self.env.docname, page)
            for exported in chapter.experiments:
                name = exported.experiment.name
                title = titles.get(id(exported.output), name.replace("_", " "))
                controls = ", ".join(f"`{control}`" for control in exported.experiment.controls)
                lines.append(f'- <a href="{address}#experiment-{name}">{title}</a> ({controls})')
        return self.parse_text_to_nodes("\n".join(lines))


class DataCredits(SphinxDirective):
    """``{data-credits}`` shows the notice that ships beside the package's tables."""

    def run(self) -> list[nodes.Node]:
        notice = (PACKAGE / "data" / "CREDITS.md").read_text(encoding="utf-8")
        return self.parse_text_to_nodes(re.sub(r"(?m)^## (.+)", r"**\1**", notice))


def _titles(chapter: Chapter) -> dict[int, str]:
    """Map each output's id to the title in the last experiment heading above it."""
    titles, title = {}, ""
    for cell in chapter.notebook.cells:
        if cell.cell_type == "markdown" and (found := HEADING.findall(cell.source)):
            title = found[-1][0].upper() + found[-1][1:]
        titles.update({id(output): title for output in cell.get("outputs", []) if title})
    return titles


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", run_chapters)
    app.connect("source-read", insert_outputs)
    app.connect("build-finished", copy_frames)
    app.add_directive("experiment", ShowExperiment)
    app.add_directive("experiment-index", ExperimentIndex)
    app.add_directive("data-credits", DataCredits)
