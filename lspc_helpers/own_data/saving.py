"""Writing predictions to a file that a spreadsheet opens safely, and over nobody's work."""

import io
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import pandas as pd

from ..language import _
from .files import Formatted
from .names import quote
from .safeguards import escape_formula, matches_checksum, record_checksum

NOT_XML = re.compile(r"[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def save_predictions(
    table: pd.DataFrame, save_as: str | Path, inputs: Iterable[str | Path | None] = ()
) -> None:
    """Write a .csv or .xlsx file, in which no text can act as a formula.

    The table's ``attrs`` may give ``sep``, ``decimal`` and the first columns' ``widths``.
    A file is replaced only if this function wrote it, it has not changed since, and it is none of
    the ``inputs``. To know that, a checksum is kept beside it, in ``.NAME.sha256``.
    """
    path = Path(save_as).expanduser()
    encode = {".csv": _csv, ".xlsx": _workbook}.get(path.suffix.lower())
    if encode is None:
        raise ValueError(_("save_as must end in .csv or .xlsx."))
    name = quote(path.name)
    if path.exists():
        if any(given and path.resolve() == Path(given).expanduser().resolve() for given in inputs):
            problem = _("{name} is one of your input files. Give save_as another name.")
            raise FileExistsError(problem.format(name=name))
        if not matches_checksum(path):
            problem = _(
                "{name} exists, and this chapter did not write it, or it has been changed since. "
                "Give save_as another name."
            )
            raise FileExistsError(problem.format(name=name))
    content = encode(table)
    try:
        path.write_bytes(content)
    except OSError as error:
        problem = _(
            "{name} could not be written ({error}). Check that its folder exists, "
            "and close it if it is open in a spreadsheet."
        )
        raise OSError(problem.format(name=name, error=error.strerror)) from None
    record_checksum(path)
    print(_("Rows saved to {name}: {count}.").format(name=name, count=len(table)))


def _csv(table: pd.DataFrame) -> bytes:
    """An apostrophe keeps a cell from being a formula. Excel needs the byte-order mark."""

    def safe(cell: object) -> object:
        return escape_formula(str(cell) if isinstance(cell, Formatted) else cell)

    text = table.map(safe).rename(columns=safe)
    marks = {"sep": table.attrs.get("sep", ","), "decimal": table.attrs.get("decimal", ".")}
    content = text.to_csv(index=False, float_format="%.15g", lineterminator="\r\n", **marks)
    return content.encode("utf-8-sig")


def _workbook(table: pd.DataFrame) -> bytes:
    def legal(cell: object) -> object:
        return NOT_XML.sub(" ", cell) if isinstance(cell, str) else cell

    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="openpyxl") as writer:
        table.map(legal).rename(columns=legal).to_excel(writer, index=False)
        written = chain.from_iterable(writer.book.active.iter_rows())
        for cell, typed in zip(written, chain(table, table.to_numpy(object).flat), strict=False):
            if isinstance(typed, Formatted):
                cell.value, cell.number_format = typed.value, typed.number_format
            if cell.data_type in ("e", "f") and getattr(typed, "data_type", "") != "e":
                cell.data_type = "s"  # openpyxl took the text for an error or a formula.
        for name, width in zip(writer.book.active[1], table.attrs.get("widths", []), strict=False):
            if width:
                writer.book.active.column_dimensions[name.column_letter].width = width
    return buffer.getvalue()
