"""Lead a link to the helper's code to a highlighted copy in the site.

Such a link is [`KNN.fit`](../lspc_helpers/models/knn.py): its text says where in the file it lands.
sphinx.ext.viewcode writes the pages. By itself it knows only what the package reference
documents, and a teacher's book may have no reference.
"""

import re
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.errors import PycodeError
from sphinx.ext import viewcode
from sphinx.pycode import ModuleAnalyzer
from sphinx.util import logging

from .rebuild import SURROUND

logger = logging.getLogger(__name__)
HELPER_FILE = re.compile(r"(?:\.\./)*(lspc_helpers/[\w/]+)\.py")
ADDED_BY_VIEWCODE = re.compile(r'\n<a class="viewcode-back".*?</a>\n|(?<=</div>)\n\n?')


def line_of(file: str, name: str) -> int | None:
    """Return the line on which a def or a class starts, in a file named without its .py."""
    try:
        analyzer = ModuleAnalyzer.for_module(file.replace("/", "."))
        analyzer.find_tags()
    except PycodeError:
        return None
    return analyzer.tags[name][1] if name in analyzer.tags else None


def resolve_links(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    # MyST makes a download of a file that it finds, as in a checkout, and else a cross-reference.
    links = [*doctree.findall(addnodes.download_reference), *doctree.findall(addnodes.pending_xref)]
    for link in links:
        if not (found := HELPER_FILE.fullmatch(link["reftarget"])):
            continue
        file, name = found[1], link.astext()
        text = nodes.literal(name, name)
        if line_of(file, name) is None:
            logger.warning(
                f"{file}.py defines no '{name}'. The text of a link to the helper's code "
                "must name a function, a class or a method, such as `KNN.fit`.",
                location=link,
            )
            link.replace_self(text)
            continue
        _ask_for_a_page(app, file.replace("/", "."), name)
        app.env.metadata[page].setdefault("source_links", []).append(f"{file}#{name}")
        address = app.builder.get_relative_uri(page, f"{viewcode.OUTPUT_DIRNAME}/{file}")
        link.replace_self(nodes.reference("", "", text, refuri=f"{address}#{name}", internal=True))


def _ask_for_a_page(app: Sphinx, module: str, name: str) -> None:
    """Show viewcode the entry that a reference would have."""
    entry = addnodes.desc("", addnodes.desc_signature(module=module, fullname=name), domain="py")
    viewcode.doctree_read(app, entry)


def all_links(app: Sphinx) -> str:
    pages = app.env.metadata.values()
    return repr(sorted(link for page in pages for link in page.get("source_links", [])))


def only_the_code(app: Sphinx, page: str, _: str, context: dict[str, Any], __: object) -> None:
    """Drop viewcode's links back to a reference that the book may lack, and its blank lines."""
    if page.startswith(f"{viewcode.OUTPUT_DIRNAME}/"):
        context["body"] = ADDED_BY_VIEWCODE.sub("", context["body"])


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.viewcode")
    app.connect("doctree-read", resolve_links, priority=100)  # Before downloads are collected.
    app.connect(SURROUND, all_links)
    app.connect("html-page-context", only_the_code)
