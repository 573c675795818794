"""What lets GitHub publish a teacher's folder: the workflow, and this package as a wheel."""

import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from ..files import write_whole
from ..sources import PACKAGE, SOURCES

FOR_GITHUB = [".github/workflows/pages.yml", ".gitignore"]
# A wheel carries these in lspc_book/_sources. pyproject.toml has the same list.
CARRIED = ["book", "translations", "_config.yml", "_toc.yml", *FOR_GITHUB]


def _tree(top: Path, name: str) -> Iterator[tuple[str, bytes]]:
    for path in [top, *sorted(top.rglob("*"))]:
        parts = path.relative_to(top).parts
        if path.is_file() and not any(
            p[0] == "." or p in ("__pycache__", "_sources") for p in parts[:-1]
        ):
            yield "/".join([name, *parts]), path.read_bytes()


def _wheel() -> tuple[str, bytes]:
    """Pack the installed package up again. pip can't, since it keeps no recipe."""
    installed = distribution("lspc-helpers")
    name = f"lspc_helpers-{installed.version}"
    contents = dict(_tree(Path(str(files("lspc_helpers"))), "lspc_helpers"))
    contents.update(_tree(PACKAGE, "lspc_book"))
    for source in CARRIED:
        contents.update(_tree(SOURCES / source, f"lspc_book/_sources/{source}"))
    for file in ("METADATA", "WHEEL", "entry_points.txt"):
        contents[f"{name}.dist-info/{file}"] = (installed.read_text(file) or "").encode()
    archive, record = io.BytesIO(), ""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, content in contents.items():
            wheel.writestr(path, content)
            checksum = urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            record += f"{path},sha256={checksum},{len(content)}\n"
        wheel.writestr(f"{name}.dist-info/RECORD", f"{record}{name}.dist-info/RECORD,,\n")
    return f"{name}-py3-none-any.whl", archive.getvalue()


def write_workflow(folder: Path) -> None:
    for name in FOR_GITHUB:
        write_whole(folder / name, (SOURCES / name).read_bytes())
    name, wheel = _wheel()
    write_whole(folder / ".github" / name, wheel)
