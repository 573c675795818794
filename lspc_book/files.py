"""Name, write and remove files so that an interrupted build spoils nothing."""

import hashlib
import shutil
from pathlib import Path


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:16]


def write_whole(path: Path, content: bytes) -> None:
    """Write a file that is either complete or untouched, even if the program is killed."""
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def remove_others(folder: Path, wanted: set[str]) -> None:
    for path in folder.glob("*"):
        if path.name not in wanted:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
