"""A process that runs a student's cells: in a scratch folder, within limits, and confined."""

import json
import os
import shutil
import site
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from ..run.kernel import ONE_THREAD
from .confinement import HELPER, MOST_DISK_MEGABYTES, confined, why_unconfined

MOST_PROCESSES, MOST_REPLY_BYTES = 64, 50_000_000
START_SECONDS, GRACE_SECONDS = 120, 10  # To start Python, and to obey an interrupt.
HARMS = {
    "folder": "deleted its own folder",
    "disk": f"wrote more than {MOST_DISK_MEGABYTES} MB",
    "memory": "used too much memory",
    "processes": f"started more than {MOST_PROCESSES} processes",
    "time": "could not be stopped",
    "exit": "ended Python",
}


class Spoiled(Exception):
    """A cell has left the process unfit for the next. The message says what it did."""


class Sandbox:
    """It starts with a copy of the files in a folder, less the notebooks. Close it after use."""

    def __init__(self, files: Path, course: Path | None, gigabytes: float) -> None:
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self._memory, self._is_new = gigabytes * 1e9, True
        given, self._scratch = (Path(self._folder.name, name) for name in ("given", "scratch"))
        shutil.copytree(files, given / "files", ignore=shutil.ignore_patterns("*.ipynb", ".*"))
        runner = shutil.copy(Path(__file__).with_name("runner.py"), given)
        self._scratch.mkdir()
        command = [
            sys.executable,
            "-P",
            str(runner),
            str(given / "files"),
            str(self._scratch / "work"),
        ]
        self._process = psutil.Popen(
            command if why_unconfined() else [*confined(given, self._scratch, course), *command],
            cwd=self._scratch,
            env=self._environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._reader = ThreadPoolExecutor(1)

    def _environment(self) -> dict[str, str]:
        """Nothing of the teacher's, such as a token, is in it."""
        home = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"]
        return {
            **dict.fromkeys(home, str(self._scratch)),
            **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
            **ONE_THREAD,
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.defpath]),
            "PYTHONPATH": str(HELPER.parent),
            "PYTHONUSERBASE": site.getuserbase(),
            "PYTHONUTF8": "1",
            "NBGRADER_EXECUTION": "autograde",
        }

    def run(self, source: str, seconds: int | None) -> dict[str, Any]:
        """Return the cell's ``outputs``, and the name of its ``failure`` if it has one."""
        grace, self._is_new = START_SECONDS if self._is_new else GRACE_SECONDS, False
        deadline = time.monotonic() + (seconds + grace if seconds else float("inf"))
        exchange = self._reader.submit(self._exchange, [source, seconds])
        while True:
            with suppress(TimeoutError):
                exchange.exception(timeout=0.1)
            harm = self._excess() or ("time" if time.monotonic() > deadline else "")
            if harm or exchange.done():
                harm = harm or ("exit" if exchange.exception() else exchange.result()["harm"])
                if harm:
                    raise Spoiled(HARMS.get(harm, HARMS["exit"]))
                return exchange.result()

    def _exchange(self, request: object) -> dict[str, Any]:
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline(MOST_REPLY_BYTES))

    def _family(self) -> list[psutil.Process]:
        """Return the process and all that it has started."""
        family = []
        with suppress(psutil.Error):
            family = [self._process, *self._process.children(recursive=True)]
        if why_unconfined():  # One whose parent has ended is known only by what it inherited.
            for process in psutil.process_iter(["environ"]):
                if (process.info["environ"] or {}).get("HOME") == str(self._scratch):
                    family.append(process)
        return list({process.pid: process for process in family}.values())

    def _excess(self) -> str:
        """Return the limit that has been passed. Not every system can enforce one by itself."""
        family, memory, disk = self._family(), 0, 0
        for process in family:
            with suppress(psutil.Error):
                memory += process.memory_info().rss
        for folder, _, names in os.walk(self._scratch):  # Empty, as seen from outside bubblewrap.
            with suppress(OSError):
                disk += sum(os.lstat(os.path.join(folder, name)).st_size for name in names)
        limits = {
            "processes": len(family) > MOST_PROCESSES,
            "memory": memory > self._memory,
            "disk": disk > MOST_DISK_MEGABYTES * 1e6,
        }
        return next((harm for harm, is_passed in limits.items() if is_passed), "")

    def close(self) -> None:
        for _ in range(3):  # One may start another while the rest are being ended.
            for process in self._family():
                with suppress(psutil.Error):
                    process.kill()
        self._process.wait()
        self._reader.shutdown()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()
        self._folder.cleanup()
