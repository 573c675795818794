"""The directives that the book's Markdown pages use."""

import re
from importlib.resources import files

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from .chapters import Chapter
from .markup import picture_html
from .pages import chapters_of
from .translation.prose import rewrite_prose
from .units import unit

# The last heading above an experiment is its title, less any "30-second experiment:".
HEADING = re.compile(r"^#+ (?:[^:：\n]*[:：] *)?(.+)$", re.MULTILINE)
ANCHOR = re.compile(" <!--.*?-->")


class ShowExperiment(SphinxDirective):
    """``{experiment} PAGE NAME`` shows a chapter's experiment again, on a Markdown page.

    Its content, if it has any, is the question that stands above the controls.
    """

    required_arguments = 2
    has_content = True

    def run(self) -> list[nodes.Node]:
        page, name = self.arguments
        chapter = chapters_of(self.env.app).get(page)
        for picture in chapter.experiments if chapter else []:
            if picture.experiment.name == name:
                box = nodes.raw("", picture_html(picture, self.env.docname), format="html")
                return [unit(name, *self.parse_content_to_nodes(), box)]
        raise self.error(f"{page} has no experiment named {name}.")


class ExperimentIndex(SphinxDirective):
    """``{experiment-index}`` lists every experiment, under the title of its heading."""

    def run(self) -> list[nodes.Node]:
        lines = []
        for page, chapter in chapters_of(self.env.app).items():
            if page not in self.env.found_docs:
                continue
            titles = _titles(chapter)
            if chapter.experiments:
                lines += ["", f"**[](/{page})**", ""]
            address = self.env.app.builder.get_relative_uri(self.env.docname, page)
            for picture in chapter.experiments:
                name = picture.experiment.name
                title = titles.get(id(picture.output), name.replace("_", " "))
                controls = ", ".join(f"`{control}`" for control in picture.experiment.controls)
                lines.append(f'- <a href="{address}#experiment-{name}">{title}</a> ({controls})')
        return self.parse_text_to_nodes("\n".join(lines))


class DataCredits(SphinxDirective):
    """``{data-credits}`` shows the notice that ships beside the package's tables."""

    def run(self) -> list[nodes.Node]:
        notice = (files("lspc_helpers") / "data" / "CREDITS.md").read_text(encoding="utf-8")
        notice = ANCHOR.sub("", rewrite_prose(notice, lambda passage: str(_(passage))))
        return self.parse_text_to_nodes(re.sub(r"(?m)^## (.+)", r"**\1**", notice))


def _titles(chapter: Chapter) -> dict[int, str]:
    """Map each output's id to the title in the last heading above it."""
    titles, title = {}, ""
    for cell in chapter.notebook.cells:
        if cell.cell_type == "markdown" and (found := HEADING.findall(ANCHOR.sub("", cell.source))):
            title = found[-1][0].upper() + found[-1][1:]
        titles.update({id(output): title for output in cell.get("outputs", []) if title})
    return titles


def setup(app: Sphinx) -> None:
    app.add_directive("experiment", ShowExperiment)
    app.add_directive("experiment-index", ExperimentIndex)
    app.add_directive("data-credits", DataCredits)
