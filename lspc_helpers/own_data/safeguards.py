"""Two guards for a table that people open in a spreadsheet: no formula runs, no edit is lost."""

import hashlib
import re
from pathlib import Path

# A number in any notation, or a dash for a gap, starts like a formula and is none.
FORMULA = re.compile(r"(?s)(?![-+][\d.,'\s]+([eE][-+]?\d+)?%?\Z|-+\Z)\s*(=|[-+@].)")


def escape_formula(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def record_checksum(path: Path) -> None:
    """Note what a file holds now, in ``.NAME.sha256`` beside it. Readers' folders have these."""
    _receipt(path).write_bytes(_checksum(path))


def matches_checksum(path: Path) -> bool:
    """Whether a file is still as it was when ``record_checksum`` saw it."""
    return _receipt(path).is_file() and _receipt(path).read_bytes() == _checksum(path)


def _receipt(path: Path) -> Path:
    return path.with_name(f".{path.name}.sha256")


def _checksum(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).hexdigest().encode()
