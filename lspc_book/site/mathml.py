"""Typeset mathematics as MathML at build time, so that it needs no script and no network."""

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

logger = logging.getLogger(__name__)
converter = LatexToMathML()
OPENING, CLOSING = "(（“", ".,:;?!)。，、：；？！）”"


def visit_math(translator: HTML5Translator, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    try:
        markup = converter.convert_with_local_state(node.astext(), displaystyle=block)
    except LatexError as error:
        logger.warning(f"cannot typeset {node.astext()!r}: {error}", location=node)
        markup = translator.encode(node.astext())
    tag = "div" if block else "span"
    translator.body.append(f"{translator.starttag(node, tag, '', CLASS='math')}{markup}</{tag}>")
    raise nodes.SkipNode


def bind_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Keep a formula and the punctuation around it on one line. Browsers break between them."""
    for formula in list(doctree.findall(nodes.math)):
        parent, at = formula.parent, formula.parent.index(formula)
        before, after = (
            parent[i] if 0 <= i < len(parent) and isinstance(parent[i], nodes.Text) else ""
            for i in (at - 1, at + 1)
        )
        head, tail = before.rstrip(OPENING), after.lstrip(CLOSING)
        if (head, tail) != (before, after):
            opening, closing = before[len(head) :], after[: len(after) - len(tail)]
            bound = nodes.inline("", opening, formula, nodes.Text(closing), classes=["unbroken"])
            parent[at - bool(before) : at + 1 + bool(after)] = [
                nodes.Text(head),
                bound,
                nodes.Text(tail),
            ]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", bind_punctuation)
    app.add_html_math_renderer("mathml", (visit_math, None), (visit_math, None))
