"""Make each experiment one unit with its heading and its question."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .book import chapters_of
from .markup import EXPERIMENT, picture_html

UNIT = "experiment-unit"


def unit(name: str, *children: nodes.Node) -> nodes.Element:
    """Return the element on which a link to the experiment lands."""
    return nodes.compound("", *children, ids=[f"experiment-{name}"], classes=[UNIT])


def wrap_units(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """A section belongs to its first experiment. Any other is a unit by itself."""
    for box in list(doctree.findall(nodes.raw)):
        if not (found := EXPERIMENT.match(box.astext())) or UNIT in box.parent["classes"]:
            continue
        part: nodes.Element = box
        while part.parent and not isinstance(part, nodes.section):
            part = part.parent
        if not part.parent or UNIT in part.parent["classes"]:
            part = box
        part.parent.replace(part, wrapper := unit(found[1]))
        wrapper.append(part)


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


def setup(app: Sphinx) -> None:
    app.add_directive("experiment", ShowExperiment)
    app.connect("doctree-resolved", wrap_units, priority=900)
