"""Imports run one way, in both packages."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from project import ROOT

MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for path in ROOT.glob("lspc_*/**/*.py")
}


def imports(module):
    """Yield each of our modules that this one names, even inside a function or for types only."""
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            source = "." * getattr(node, "level", 0) + (getattr(node, "module", None) or "")
            source = source and resolve_name(source, module.rpartition(".")[0])
            for alias in node.names:
                names = [f"{source}.{alias.name}".strip("."), source, f"{source}.__init__"]
                yield from [name for name in names if name in MODULES][:1]


def test_no_modules_import_one_another_in_a_circle():
    order = list(TopologicalSorter({name: set(imports(name)) for name in MODULES}).static_order())
    assert order.index("lspc_book.run.kernel") < order.index("lspc_book.site.book")


def test_no_folders_import_one_another_in_a_circle():
    graph = defaultdict(set)
    for module in MODULES:
        ours, *theirs = (tuple(name.split(".")[:2]) for name in [module, *imports(module)])
        graph[ours] |= set(theirs) - {ours}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index(("lspc_book", "run")) < order.index(("lspc_book", "site"))


def test_only_the_command_for_outputs_leads_from_the_helper_to_the_publisher():
    helpers = [name for name in MODULES if name.startswith("lspc_helpers")]
    leading = {h for h in helpers if any("lspc_book" in name for name in imports(h))}
    assert leading == {"lspc_helpers.outputs"}


def test_only_the_course_needs_nbgrader_and_nothing_needs_the_course():
    course = {name for name in MODULES if name.startswith("lspc_book.course.")}
    for name in MODULES.keys() - course:
        assert not course & set(imports(name))
        assert not re.search(rb"(from|import) nbgrader", MODULES[name].read_bytes())
    assert "lspc_book.course.cli" in course
