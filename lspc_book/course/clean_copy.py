"""Fit a student's work into a clean copy of the set, so that nbgrader finds every cell once."""

import copy
from collections import defaultdict
from pathlib import Path
from typing import IO, Any

from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from nbgrader.utils import is_solution

from . import CourseError
from .cells import (
    NEW_CELL,
    functions,
    is_blank,
    is_check,
    is_read,
    is_untouched,
    outline,
    places,
    read_cells,
    require_same_set,
)
from .cover_sheet import CoverSheet
from .differences import differences
from .problems import documents, read_master


def clean_copy(
    cells: list[NotebookNode], master: NotebookNode, has_documents: bool = False
) -> NotebookNode:
    """Return the set with the student's answers in it, and their other cells where they were."""
    clean = copy.deepcopy(master)
    ours, added = clean.cells, defaultdict[int, list[NotebookNode]](list)
    answered: set[int] = set()
    seen: set[int] = set()
    at = -1  # The cell of the set that the student's cells have reached.
    for cell, place in _sorted_out(cells, master.cells):
        if place is None:
            # What is written next to a written answer is a part of it.
            near = [i for i in (at, at + 1) if 0 <= i < len(ours) and is_read(ours[i])]
            if near and (cell.cell_type == "code") == (ours[near[0]].cell_type == "code"):
                place = near[0]
        if place is None:
            added[at] += [] if is_blank(cell) else [_plain(cell)]
            continue
        own = ours[place]
        at = at if place in seen else place
        seen.add(place)
        if not is_solution(own) or is_untouched(cell, master.cells[place]):
            continue
        if place not in answered:
            own.source, at = cell.source, place
            answered.add(place)
        elif own.cell_type == "code":
            added[at].append(_plain(cell))
        elif cell.source not in own.source:
            own.source += f"\n\n{cell.source}"
        if own.cell_type == "markdown" and "attachments" in cell:
            own.setdefault("attachments", {}).update(cell.attachments)

    defined = set().union(*(functions(ours[i]) for i in answered))
    has_prose = any(cell.cell_type != "code" for extra in added.values() for cell in extra)
    for i, own in enumerate(ours):
        may_be_elsewhere = has_documents or has_prose or i not in seen or added[i] or added[i - 1]
        if i not in answered and is_solution(own) and functions(own) & defined:
            own.source = ""  # Its stub would replace a function that another answer holds.
        elif i not in answered and is_read(own) and may_be_elsewhere:
            own.source += "\n"  # So that a person looks. nbgrader gives an unchanged cell 0.
    clean.cells = added[-1] + [cell for i, own in enumerate(ours) for cell in [own, *added[i]]]
    return clean


def _sorted_out(
    cells: list[NotebookNode], master: list[NotebookNode]
) -> list[tuple[NotebookNode, int | None]]:
    """Pair each cell with its place. What was added to a given cell follows it, with none."""
    pairs: list[tuple[NotebookNode, int | None]] = []
    for cell, place in zip(cells, places(cells, master), strict=True):
        pairs.append((cell, place))
        if place is None or is_solution(given := master[place]):
            continue
        if cell.cell_type != "code":
            lines = [line for line in cell.source.split("\n") if line not in given.source]
            if lines and outline(given) in cell.source:  # Otherwise it is a translation.
                pairs.append((new_markdown_cell("\n".join(lines)), None))
        elif is_check(given) and functions(cell) & functions(given):
            added = [line for line in cell.source.split("\n") if line not in given.source]
            imports = [line for line in added if line.startswith(("import ", "from "))]
            pairs.insert(-1, (NEW_CELL["code"]("\n".join(imports)), None))
        elif outline(cell) != outline(given):
            pairs.append((cell, None))
    return pairs


def _plain(cell: NotebookNode) -> NotebookNode:
    pictures = {"attachments": cell.attachments} if "attachments" in cell else {}
    return NEW_CELL[cell.cell_type](cell.source, **pictures)


class CleanCopyExporter(NotebookExporter):
    """Reads for Autograde, which opens a hand-in, and then its own copy to run it."""

    def from_file(self, file_stream: IO[str], resources: Any = None, **options: Any) -> Any:
        directory, ids = self.parent.coursedir, resources["nbgrader"]  # type: ignore[union-attr]
        path = Path(file_stream.name)
        if not path.is_relative_to(Path(directory.root, directory.submitted_directory)):
            return super().from_file(file_stream, resources, **options)
        cells = read_cells(path.read_bytes())
        master = read_master(directory, ids["assignment"], ids["notebook"])
        require_same_set(cells, master.cells)
        found = differences(cells, master.cells, path.stem)
        if not set(found) <= set(CoverSheet.read(path.parent).accepted):
            raise CourseError(f"Its problems differ from the master's. {' '.join(found)}")
        clean = clean_copy(cells, master, bool(documents(path.parent)))
        return self.from_notebook_node(clean, resources, **options)
