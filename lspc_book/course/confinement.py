"""bubblewrap's command for a Python that sees its libraries and a scratch folder, and no more."""

import shutil
import site
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from ..sources import PACKAGE
from . import CourseError

HELPER = Path(str(files("lspc_helpers")))
MOST_DISK_MEGABYTES = 200  # In each of the scratch folder, /tmp and /dev/shm.
PROGRAMS = [
    f"{top}/{name}" for top in ("", "/usr", "/usr/local") for name in ("bin", "lib", "lib64")
]
SYSTEM = [*PROGRAMS, "/etc/alternatives", "/etc/ld.so.cache", "/usr/share/zoneinfo"]
ISOLATION = ["--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--new-session"]


def _python() -> Iterator[Path]:
    """Yield what this Python needs. Not its whole prefix, which may be the teacher's folder."""
    for prefix in map(Path, {sys.prefix, sys.base_prefix}):
        yield from (prefix / name for name in ("bin", "lib", "lib64", "pyvenv.cfg"))
    program = Path(sys.executable)
    while program.is_symlink():
        program = program.parent / program.readlink()
        yield from (program, program.parents[1] / "lib")
    yield from map(Path, site.getsitepackages())
    if site.ENABLE_USER_SITE:
        yield Path(site.getusersitepackages())
    yield HELPER


def confined(given: Path, scratch: Path, course: Path | None = None) -> list[str]:
    """Return the start of a command that can read ``given``, and write to ``scratch``."""
    command = ["bwrap", *ISOLATION, "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    for folder in ("/tmp", "/dev/shm", scratch):  # In memory, so that they have a size.
        command += ["--size", str(MOST_DISK_MEGABYTES * 10**6), "--tmpfs", str(folder)]
    shown = [path for path in dict.fromkeys([*map(Path, SYSTEM), *_python()]) if path.exists()]
    for path in [*shown, given]:
        if not any(path != other and path.is_relative_to(other) for other in shown):
            command += ["--ro-bind", str(path), str(path)]
    # The installed publisher holds the masters. It may be seen by more than one path.
    for secret in filter(None, [PACKAGE, course]):
        for path in shown:
            if secret.resolve().is_relative_to(path.resolve()):
                hidden = str(path / secret.resolve().relative_to(path.resolve()))
                command += ["--tmpfs", hidden, "--remount-ro", hidden]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", str(scratch)]


@cache
def why_unconfined() -> str:
    """Return what keeps this machine from confining a process, or nothing."""
    if sys.platform != "linux":
        return "that takes Linux, or WSL 2 on Windows"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed. On Debian or Ubuntu, run: sudo apt install bubblewrap"
    with TemporaryDirectory() as given, TemporaryDirectory() as scratch:
        command = [*confined(Path(given), Path(scratch)), sys.executable, "-c", "pass"]
        trial = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    cause = f"bubblewrap, of which version 0.7 is needed, says {trial.stderr.strip()!r}"
    return cause if trial.returncode else ""


def require_confinement(trust: bool, how_to_trust: str) -> None:
    if why_unconfined() and not trust:
        raise CourseError(
            f"no code was run, since it can't be confined here: {why_unconfined()}. To run it "
            f"all the same, with access to your files and the network, add {how_to_trust}."
        )
