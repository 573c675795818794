"""Name, write and remove files so that an interrupted build spoils nothing."""

import hashlib
import shutil
from pathlib import Path


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:16]


def tree_digest(path: Path) -> str:
    """Cover a file, or all the files in a folder."""
    found = (p for p in [path, *sorted(path.rglob("*"))] if "__pycache__" not in p.parts)
    return digest(*(digest(ascii(p.name), p.read_bytes()) for p in found if p.is_file()))


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that is either complete or untouched, even if the program is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    try:
        partial.replace(path)
    except PermissionError:  # Windows locks a file that Excel or a PDF reader has open.
        partial.unlink()
        raise PermissionError(
            f"{path} can't be replaced. Close it in any program that has it open, and run again."
        ) from None


def remove_others(folder: Path, wanted: set[str]) -> None:
    for path in folder.glob("*"):
        if path.name not in wanted:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
