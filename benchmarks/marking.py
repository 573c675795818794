"""The time to mark a class, against plain ``nbgrader autograde`` and ``generate_feedback``.

Both get the same right answers. nbgrader gets them sorted into its folders, in a course with its
own settings, and lspc-course gets them in Moodle's zip.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import zipfile
from pathlib import Path

import nbformat
from loky import cpu_count

from lspc_book.files import write_whole
from lspc_book.run.kernel import ONE_THREAD, as_bytes

from .common import report

PLAIN = b"""c = get_config()
c.CourseDirectory.course_id = "classification"
c.Execute.timeout = 300
"""


def timed(folder: Path, *commands: str) -> float:
    """Return the seconds that the commands take."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    variables = os.environ | ONE_THREAD | {"PATH": path}
    start = time.perf_counter()
    for command in commands:
        line = [sys.executable, "-m", *command.split()]
        subprocess.run(line, cwd=folder, env=variables, check=True, capture_output=True)
    return time.perf_counter() - start


def hand_in(course: Path, name: str) -> tuple[str, bytes]:
    """Return the students' copy, with the solutions typed into it."""
    (path,) = course.glob(f"release/{name}/*.ipynb")
    notebook, source = (nbformat.read(p, 4) for p in (path, course / "source" / name / path.name))
    for cell, solved in zip(notebook.cells, source.cells, strict=True):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            cell.source = solved.source
    return path.name, as_bytes(notebook)


def scores(course: Path) -> list[str]:
    with (course / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row["score"] for row in csv.DictReader(file) if float(row["score"])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--set", default="ps1", choices=[f"ps{n}" for n in range(1, 6)])
    arguments = parser.parse_args()
    size, name = arguments.students, arguments.set
    with tempfile.TemporaryDirectory() as scratch:
        ours, plain = Path(scratch, "ours"), Path(scratch, "plain")
        timed(ours.parent, "lspc_book.course new ours")
        shutil.copytree(ours, plain)
        write_whole(plain / "nbgrader_config.py", PLAIN)
        file, content = hand_in(ours, name)
        with zipfile.ZipFile(ours.parent / "moodle.zip", "w") as archive:
            for i in range(size):
                archive.writestr(f"Student {i}_{i}_assignsubmission_file/{file}", content)
                write_whole(plain / "submitted" / f"student{i}" / name / file, content)
        command = f"lspc_book.course mark ours {name} moodle.zip"
        first, again = (timed(ours.parent, command) for _ in range(2))
        steps = [f"autograde {name}", f"generate_feedback {name}", "export"]
        theirs = timed(plain, *(f"nbgrader {step}" for step in steps))
        if len(scores(ours)) != size or scores(ours) != scores(plain):
            sys.exit("The two gave different marks.")
    print(f"{size} hand-ins of {name}, on {cpu_count()} cores")
    print(f"lspc-course: {first:.0f} s. Marking again: {again:.0f} s")
    print(f"nbgrader: {theirs:.0f} s")
    report("Our time over nbgrader's", first / theirs, "times", most=1)
    if size == 60:
        report("A class of 60", first, "s", most=600)


if __name__ == "__main__":
    main()
