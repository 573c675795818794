"""Say whose each file is, in a zip or a folder from Moodle or Canvas, or in one made by hand.

The layouts are those of Moodle's mod/assign/classes/downloader.php and of Canvas's
lib/content_zipper.rb. Nothing is unpacked here.
"""

import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..files import digest
from . import CourseError

Parts = tuple[str, ...]
# A folder, with or without the last underscore, or the start of a file's name.
MOODLE = re.compile(r"(?P<name>.+?)(?P<number>_\d+)?_assignsubmission_[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?:(?:LATE_)?(?P<name>anon(?=_\w{5}_))|(?P<known>\w+?)(?:_LATE)?)"
    r"(?P<number>(?(name)_\w{5}|_\d+))_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
ENDING = re.compile(r"(?i)( ?\(\d+\))?(\.ipynb.*|\.\w+)$")  # A second download gets a number.
UNNAMED = re.compile(r"(ps\d+/)?problem_set_\d+( ?\(\d+\))?\.ipynb")
CLUTTER = {"__MACOSX", "__pycache__", "lspc_helpers", "Thumbs.db", "desktop.ini"}
CLUTTER |= {".DS_Store", ".git", ".ipynb_checkpoints", ".venv", ".virtual_documents"}
NOT_IN_A_FILE = r'\x00-\x1f\x7f\ud800-\udfff<>:"/\\|?*'
DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\..*)?")  # Windows has no such files.


class File(NamedTuple):
    size: int
    read: Callable[[], bytes]


@dataclass
class HandIn:
    student: str  # The id in the gradebook, and the name of a folder.
    name: str
    files: list[tuple[Parts, File]] = field(default_factory=list)


def safe_name(name: str, forbidden: str = "", longest: int = 120) -> str:
    """Return a name that any system allows for a file. Different names stay different."""
    name = unicodedata.normalize("NFC", name)
    safe = re.sub(f"[{NOT_IN_A_FILE}{forbidden}]", "_", name).strip(". ")
    if safe and safe == name and len(name.encode()) <= longest and not DEVICE.fullmatch(name):
        return name
    short = safe.encode()[: longest - 7].decode(errors="ignore").replace(".", "_")
    return f"{short}-{digest(ascii(name))[:6]}"


@contextmanager
def hand_ins(path: Path) -> Iterator[list[HandIn]]:
    """Yield each student's files, which can be read for as long as the block lasts."""
    with ExitStack() as stack:
        if path.is_dir():
            found = [p for p in sorted(path.rglob("*")) if p.is_file()]
            files = [(("", *p.relative_to(path).parts), _on_disk(p)) for p in found]
        elif not path.exists():
            raise CourseError(f"there is no {path}.")
        elif ".ipynb" in path.name.lower():
            files = [(("", path.name), _on_disk(path))]
        else:
            try:
                archive = stack.enter_context(zipfile.ZipFile(path))
            except (zipfile.BadZipFile, UnicodeError):
                raise CourseError(f"{path} is not a folder, a notebook or a whole zip.") from None
            files = [
                (("", *_parts(entry)), File(entry.file_size, partial(_unpack, archive, entry)))
                for entry in archive.infolist()
                if not entry.filename.endswith(("/", "\\"))
            ]
        # The folder that was given may itself be one student's.
        top = path.name if path.is_dir() else path.stem if zipfile.is_zipfile(path) else ""
        yield _by_student([((top, *parts[1:]), f) for parts, f in files if _is_work(parts)])


def _on_disk(path: Path) -> File:
    return File(path.stat().st_size, path.read_bytes)


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(entry.file_size)  # No more than it admits to.


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # The zip does not say how its names are encoded.
        for encoding in ("gb2312", "utf-8"):  # The last that fits.
            with suppress(UnicodeError):
                name = entry.filename.encode("cp437").decode(encoding)
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def _is_work(parts: Parts) -> bool:
    return not any(part in CLUTTER or part.startswith("._") for part in parts)


def _by_student(files: list[tuple[Parts, File]]) -> list[HandIn]:
    found: dict[str, HandIn] = {}
    depth = _wrappers([parts for parts, _ in files])
    for parts, file in files:
        name, number, own = _owner(parts, depth)
        # nbgrader puts an id into patterns, lists and addresses.
        student = safe_name(name, r"\[\]%#&,", 80 - len(number)) + number
        found.setdefault(student.casefold(), HandIn(student, name)).files.append((own, file))
    return sorted(found.values(), key=lambda hand_in: hand_in.student)


def _wrappers(paths: list[Parts]) -> int:
    """Count the folders that hold the whole class."""
    paths = [parts for parts in paths if ".." not in parts]
    depth = 0
    while len({parts[: depth + 1] for parts in paths}) == 1 and len(paths[0]) > depth + 1:
        notebooks = ["/".join(parts[depth + 1 :]) for parts in paths if ".ipynb" in parts[-1]]
        if paths[0][depth] and notebooks and all(map(UNNAMED.fullmatch, notebooks)):
            break  # Only this folder's name says whose they are.
        depth += 1
    return depth


def _owner(parts: Parts, depth: int) -> tuple[str, str, Parts]:
    """Return the student's name, the platform's number for them, and the file's own path."""
    for i, part in enumerate(parts):
        if match := MOODLE.fullmatch(part):
            own = tuple(filter(None, [match["file"], *parts[i + 1 :]]))
            return match["name"], match["number"] or "", own or (part,)
    if ".." in parts:  # It will be refused, and must not spoil a student of a like name.
        return "/".join(parts[1:]), "", parts[1:]
    first, *rest = parts[depth:]
    if rest:
        return first, "", tuple(rest)
    if match := CANVAS.fullmatch(first):
        return match["name"] or match["known"], match["number"], (match["file"],)
    return ENDING.sub("", first), "", (first,)
