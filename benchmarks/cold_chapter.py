"""A cold build of chapter 8 alone, against release 1's build of its own chapter 8."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from .common import report, seconds

RELEASE = "78c7b96"
TOC = "format: jb-book\nroot: book/08_multitask_alignment\n"


def check_out(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", "--format=zip", commit])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    (folder / "_toc.yml").write_text(TOC)
    return folder


def build(folder: Path) -> None:
    shutil.rmtree(folder / "_build", ignore_errors=True)
    command = [str(Path(sys.executable).with_name("jupyter-book")), "build", "."]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [check_out(commit, Path(scratch, commit)) for commit in (RELEASE, "HEAD")]
        then, now = seconds(*(partial(build, folder) for folder in folders), repeats=1)
    print(f"Release 1: {then:.0f} s. Now: {now:.0f} s.")
    report("Chapter 8 from cold", then / now, "times as fast", least=1.5)


if __name__ == "__main__":
    main()
