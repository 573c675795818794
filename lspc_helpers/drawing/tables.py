"""Tables of results, for notebooks."""

import html
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

from IPython.display import display

from .rounding import fmt


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 4) -> None:
    """Display rows under a header. Floats go through ``fmt``, and text stays text."""
    cells = [list(header), *([_text(value, digits) for value in row] for row in rows)]

    def line(tag: str, row: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"

    # The classes stop Jupyter from reading a pair of dollar signs as mathematics.
    markup = (
        '<table class="results tex2jax_ignore mathjax_ignore">'
        f"<thead>{line('th', cells[0])}</thead>"
        f"<tbody>{''.join(line('td', row) for row in cells[1:])}</tbody></table>"
    )
    display({"text/html": markup, "text/plain": "\n".join(map(" | ".join, cells))}, raw=True)


def _text(value: object, digits: int) -> str:
    is_fraction = isinstance(value, Real) and not isinstance(value, Integral)
    return fmt(value, digits) if is_fraction else str(value)  # type: ignore[arg-type]
