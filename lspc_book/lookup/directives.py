"""The directives that list things for the appendices."""

import re
from importlib.resources import files

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from ..run.chapters import Chapter
from ..site.book import chapters_of
from ..translation.prose import rewrite_prose

# The last heading above an experiment is its title, less any "30-second experiment:".
HEADING = re.compile(r"^#+ (?:[^:：\n]*[:：] *)?(.+)$", re.MULTILINE)
ANCHOR = re.compile(" <!--.*?-->")


class ExperimentIndex(SphinxDirective):
    """``{experiment-index}`` lists every experiment, under the title of its heading."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # Its titles come from the prose of other pages.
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
    app.add_directive("experiment-index", ExperimentIndex)
    app.add_directive("data-credits", DataCredits)
