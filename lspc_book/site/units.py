"""Make each experiment one unit with its heading and its question, and bring it to life."""

from docutils import nodes
from sphinx.application import Sphinx

from .markup import EXPERIMENT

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


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", wrap_units, priority=900)
    for style in ("experiments.css", "drag.css"):
        app.add_css_file(style, priority=900)
    for script in ("experiments.js", "address.js", "drag.js"):
        app.add_js_file(script, defer="defer")
