"""Where a link to an experiment lands, in pages that are laid out unlike the book's own."""

from docutils import nodes
from docutils.utils import new_document

from lspc_book.site.units import unit, wrap_units


def box(name):
    return nodes.raw("", f'<div class="experiment" data-name="{name}"></div>', format="html")


def test_a_section_belongs_to_its_first_experiment():
    loose, first, second, repeated = map(box, ["loose", "first", "second", "repeated"])
    chapter = nodes.section("", nodes.container("", first), nodes.container("", second))
    page = new_document("page")
    page += [loose, nodes.section("", unit("repeated", repeated), chapter)]
    wrap_units(None, page, "page")
    assert {wrapper["ids"][0]: wrapper.children for wrapper in page.findall(nodes.compound)} == {
        "experiment-loose": [loose],
        "experiment-repeated": [repeated],
        "experiment-first": [chapter],
        "experiment-second": [second],
    }
