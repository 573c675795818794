"""The directives that list things for the appendices."""

import re
from collections.abc import Iterator
from importlib.resources import files

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.locale import _
from sphinx.util.docutils import SphinxDirective

from lspc_helpers.experiments.experiment import Experiment

from ..rendering import render
from ..run.chapters import Chapter
from ..site.book import chapters_of
from ..site.markdown import headings
from ..translation.prose import rewrite_prose

LEAD_IN = re.compile("^[^:：]*[:：] *(?=.)")  # Of a heading: "30-second experiment: ".


class ExperimentIndex(SphinxDirective):
    """``{experiment-index}`` lists every experiment, under the title of its heading."""

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # Its titles come from the prose of other pages.
        app = self.env.app
        chapters = [
            (page, app.builder.get_relative_uri(self.env.docname, page), [*_titled(app, chapter)])
            for page, chapter in chapters_of(app).items()
            if page in self.env.found_docs and chapter.experiments
        ]
        return self.parse_text_to_nodes(render("experiment-index.md", chapters=chapters))


class DataCredits(SphinxDirective):
    """``{data-credits}`` shows the notice that ships beside the package's tables."""

    def run(self) -> list[nodes.Node]:
        notice = (files("lspc_helpers") / "data" / "CREDITS.md").read_text(encoding="utf-8")
        notice = rewrite_prose(notice, lambda passage: str(_(passage)))
        # Its headings are set in bold, so that they stay out of the page's contents.
        bold = {at: f"**{title}**" for at, title in headings(self.env.app, notice).items()}
        lines = [bold.get(at, line) for at, line in enumerate(notice.split("\n"))]
        return self.parse_text_to_nodes("\n".join(lines))


def _titled(app: Sphinx, chapter: Chapter) -> Iterator[tuple[str, Experiment]]:
    """Yield each experiment, with the title in the last heading above it."""
    experiments, title = {id(p.output): p.experiment for p in chapter.experiments}, ""
    for cell in chapter.notebook.cells:
        if cell.cell_type == "markdown" and "#" in cell.source:
            for heading in headings(app, cell.source).values():
                title = LEAD_IN.sub("", heading)
        for output in cell.get("outputs", []):
            if made := experiments.get(id(output)):
                yield title[:1].upper() + title[1:] or made.name.replace("_", " "), made


def setup(app: Sphinx) -> None:
    app.add_directive("experiment-index", ExperimentIndex)
    app.add_directive("data-credits", DataCredits)
