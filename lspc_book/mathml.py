"""Typeset mathematics as MathML at build time, so that it needs no script and no network."""

import re

from docutils import nodes
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

logger = logging.getLogger(__name__)
converter = LatexToMathML()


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
    """Keep a formula and the punctuation after it on one line. Browsers break between them."""
    for formula in list(doctree.findall(nodes.math)):
        parent, at = formula.parent, formula.parent.index(formula)
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (marks := re.match(r"[.,:;?!)]+", after)):
            bound = nodes.inline("", "", formula, nodes.Text(marks[0]), classes=["unbroken"])
            parent[at : at + 2] = [bound, nodes.Text(after[marks.end() :])]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", bind_punctuation)
    app.add_html_math_renderer("mathml", (visit_math, None), (visit_math, None))
