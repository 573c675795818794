"""How the problems in a hand-in differ from the master's. Another language is no difference."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import cache

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from ..translation import catalogs
from ..translation.pages import PROSE
from ..translation.prose import rewrite_prose
from .cells import functions, is_check, label, outline, places
from .problems import HEADING, Part, problems


def differences(cells: list[NotebookNode], master: list[NotebookNode], notebook: str) -> list[str]:
    """Return a sentence for each. A cell that was deleted, or added to, is the student's doing."""
    copies: dict[int | None, list[NotebookNode]] = {}
    for cell, place in zip(cells, places(cells, master), strict=True):
        copies.setdefault(None if place is None else id(master[place]), []).append(cell)
    found = list(_extra(copies.get(None, []), cells, master))
    for problem in problems(master):
        for part in problem.parts:
            where = f"{problem.title} {part.letters}".strip()
            found += [f"{where}: {what}." for what in _changes(part, copies, cells, notebook)]
    return list(dict.fromkeys(found))


def _extra(
    unknown: list[NotebookNode], cells: list[NotebookNode], master: list[NotebookNode]
) -> Iterator[str]:
    if names := [cell.metadata.label for cell in unknown if cell.metadata.is_problem]:
        yield f"It has {', '.join(map(repr, dict.fromkeys(names)))}, which the master lacks."
        return
    # With no labels, a check is known by the name of its function.
    checks = list(filter(is_check, master))
    defined = set().union(*map(functions, checks)) & {"check"}
    theirs = {outline(cell) for cell in cells if functions(cell) & defined}
    if len(theirs) > len(checks):
        yield f"It has {len(theirs)} different checks, and the master has {len(checks)}."


def _changes(
    part: Part, copies: dict[int | None, list[NotebookNode]], cells: list[NotebookNode], name: str
) -> Iterator[str]:
    # A question's cell may be taken for another by its id, so it must also say the same.
    asked = {id(c): _first_change(c, copies[id(c)], name) for c in part.question if id(c) in copies}
    if "" not in asked.values() and not any(id(c) in copies for c in [*part.answers, part.cell]):
        yield "it lacks this problem"
        return
    yield from filter(None, asked.values())
    points = part.cell.metadata.nbgrader.points
    for copy in copies.get(id(part.cell), []):
        if copy.metadata.label == label(part.cell) and copy.metadata.points not in (0, points):
            yield f"it is worth {copy.metadata.points:g} there, and {points:g} in the master"
    for answer in filter(is_solution, part.answers):
        theirs = set().union(*map(functions, copies.get(id(answer), [])))
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        for wanted in functions(answer) if theirs else ():
            if not re.search(rf"(def|import|as) {wanted}\b|\b{wanted} *=[^=]", code):
                yield f"it asks for {min(theirs)}, and the master for {wanted}"


def _first_change(ours: NotebookNode, copies: list[NotebookNode], name: str) -> str:
    """Return nothing if some copy still has each line of the question, in some language."""
    theirs = [_lines(text) for copy in copies for text in _editions(copy.source, name)]
    for lines in map(_lines, _editions(ours.source, name)):
        if any(all(line in " ".join(their) for line in lines) for their in theirs):
            return ""
    line = next(line for line in _lines(ours.source) if line not in " ".join(theirs[0]))
    closest = "".join(get_close_matches(line, theirs[0], 1))
    if not closest:
        return f"its question lacks {line[:60]!r}"
    start = max(0, SequenceMatcher(None, line, closest).get_opcodes()[0][2] - 20)
    start = start if line[:1] == closest[:1] else 0
    return f"its question has {closest[start:][:60]!r} for the master's {line[start:][:60]!r}"


def _lines(text: str) -> list[str]:
    lines = HEADING.sub(r"## \1", text).splitlines()
    return [" ".join(line.split()) for line in lines if line.strip()]


@cache
def _editions(text: str, name: str) -> list[str]:
    def translated(known: dict[catalogs.Key, str]) -> str:
        return rewrite_prose(text, lambda english: known.get((english, PROSE)))

    return [text, *(translated(_catalog(code, name)) for code in catalogs.languages())]


@cache
def _catalog(language: str, name: str) -> dict[catalogs.Key, str]:
    return catalogs.usable(catalogs.read(language, f"problems/{name}"))
