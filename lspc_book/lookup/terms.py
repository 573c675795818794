"""Find the passage that teaches each term of the glossary, and point the glossary's link at it.

A row of the glossary starts with a term in bold, then its name in the other language in a
``<span lang>``, and ends with links. Each linked page has the term in bold where it teaches it.
A ``<small>`` in the row lists other names, after a colon. The search knows those too.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import snowballstemmer
from bs4 import BeautifulSoup
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from ..site.rebuild import SURROUND

logger = logging.getLogger(__name__)
stemmer = snowballstemmer.stemmer("english")
BRACKETS = re.compile(r"[(（](.*?)[)）]")


@dataclass
class Term:
    name: str
    other_name: str
    anchor: str  # From the English name, so that it is the same in every edition.
    also: list[str]
    places: dict[str, str] = field(default_factory=dict)  # Each page, and its text in bold.


def terms_of(app: Sphinx) -> list[Term]:
    """Return the glossary's terms. They are found anew in each build, once all pages are read."""
    return getattr(app.env, "lspc_terms", [])


def spellings(name: str) -> list[str]:
    """Return the name, the synonyms that it lists, and any abbreviation that it has in brackets."""
    synonyms = re.split("[,，、]", BRACKETS.sub("", name))
    abbreviations = filter(str.isupper, BRACKETS.findall(name))
    return [*dict.fromkeys(filter(None, map(str.strip, [name, *synonyms, *abbreviations])))]


def _letters(text: str, stems: bool) -> str:
    """Return what is left without case, spaces and punctuation, and perhaps without endings."""
    text = text.casefold()
    if stems:
        text = re.sub("[a-z]+", lambda word: stemmer.stemWord(word[0]), text)
    return "".join(filter(str.isalnum, text))


def find_bold(name: str, bold: list[str]) -> str | None:
    """Return the first bold text that spells the name, or else the first that inflects it."""
    for stems in (False, True):
        wanted = {_letters(spelling, stems) for spelling in spellings(name)}
        for text in bold:
            if _letters(BRACKETS.sub("", text), stems) in wanted:
                return text
    return None


def _is_glossary(page: str) -> bool:
    return posixpath.basename(page) == "glossary"


def _rows(glossary: nodes.document) -> Iterator[tuple[nodes.Element, Term]]:
    """Yield the cell that holds a term's links, and the term."""
    for row in glossary.findall(nodes.row):
        first, last = row.children[0], row.children[-1]
        if (bold := first.next_node(nodes.strong)) and isinstance(last, nodes.Element):
            name = bold.astext()
            span = BeautifulSoup(first.astext(), "html.parser").select_one("span[lang]")
            language, other = (str(span["lang"]), span.text) if span else ("", "")
            english = other if language == "en" else name
            words = re.findall(r"[^\W_]+", re.sub("['’]", "", english.lower()))
            notes = BeautifulSoup(row.astext(), "html.parser").select("small")
            also = [listed for note in notes for listed in re.findall("[:：](.*)", note.text)]
            names = [name.strip() for listed in also for name in re.split("[,，、]", listed)]
            yield last, Term(name, other, "-".join(["term", *words]), names)


def find_passages(app: Sphinx, env: BuildEnvironment) -> None:
    bold: dict[str, list[str]] = {}
    env.lspc_terms = []  # type: ignore[attr-defined]
    for glossary in filter(_is_glossary, sorted(env.found_docs)):
        for cell, term in _rows(env.get_doctree(glossary)):
            terms_of(app).append(term)
            for link in cell.findall(addnodes.pending_xref):
                if (page := link["reftarget"]) not in env.found_docs or link.get("reftargetid"):
                    continue
                if page not in bold:
                    bold[page] = [b.astext() for b in env.get_doctree(page).findall(nodes.strong)]
                # A passage that is not yet translated has the term's other name.
                names = filter(None, [term.name, term.other_name])
                if text := next(filter(None, (find_bold(n, bold[page]) for n in names)), None):
                    term.places[page] = text
                elif app.config.lspc_check_terms:
                    logger.warning(
                        f"The glossary says that {page} teaches '{term.name}', but that page does "
                        "not have it in bold. Put it in **bold** there, or change the link.",
                        location=glossary,
                    )


def place_anchors(app: Sphinx, doctree: nodes.document, page: str) -> None:
    first = {bold.astext(): bold for bold in reversed(list(doctree.findall(nodes.strong)))}
    for term in terms_of(app):
        if bold := first.get(term.places.get(page, "")):
            bold["ids"].append(term.anchor)


def link_to_anchors(app: Sphinx, doctree: nodes.document, page: str) -> None:
    places = {term.anchor: term.places for term in terms_of(app)}
    for cell, term in _rows(doctree) if _is_glossary(page) else []:
        addresses = {app.builder.get_relative_uri(page, target) for target in places[term.anchor]}
        for link in cell.findall(nodes.reference):
            if link.get("refuri") in addresses:
                link["refuri"] += f"#{term.anchor}"


def setup(app: Sphinx) -> None:
    app.add_config_value("lspc_check_terms", False, "")
    app.connect("env-updated", find_passages)
    app.connect(SURROUND, lambda app: repr(terms_of(app)))
    app.connect("doctree-resolved", place_anchors, priority=100)
    app.connect("doctree-resolved", link_to_anchors)
