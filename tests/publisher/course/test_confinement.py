"""A student's code harms nobody else. Every file and server that it reaches for is the test's."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import uuid
from pathlib import Path

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.apps import NbGraderAPI
from problem_sets import write_zip
from project import PROBLEM_SETS
from support.courses import answered, feedback, grades, mark, python, table

from lspc_book.course import confinement
from lspc_book.course.folder import Course
from lspc_book.files import write_whole
from lspc_book.run.kernel import as_bytes

pytestmark = pytest.mark.slow
ONLY_THE_FIRST_IS_LOST = {"double-check": 0, "triple-check": 3, "why": None}
# With no bwrap on the PATH, this machine is like one that has no confinement.
NO_BUBBLEWRAP = {"PATH": sysconfig.get_path("scripts")}
# Each is bounded, in case a limit should fail.
MISHAPS = {
    "folder": "import shutil; shutil.rmtree('..')",
    "memory": "kept.extend(b'x' * 10**7 for _ in range(99)); time.sleep(9)",
    "disk": "for n in range(40): open(f'{n}.bin', 'wb').write(b'x' * 10**7)\n    time.sleep(9)",
    "processes": "[subprocess.Popen([SLEEP, '20']) for _ in range(80)]; time.sleep(9)",
    "output": "for _ in range(300): print('x' * 10**5)",
}


def with_mishap(line):
    start = f"import subprocess, time\nkept = []\nSLEEP = {shutil.which('sleep')!r}\n"
    triple = "def triple(x):\n    open('mine.txt', 'w').write('x' * 10**6)\n    return 3 * x"
    return answered(double=f"{start}def double(x):\n    {line}", triple=triple)


def leaving_a_child(name):
    child = f"import os, time; os.setsid(); os.fork() or time.sleep(300)  # {name}"
    start = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])"
    return answered(double=f"{start}\ndef double(x): return 0")


@pytest.mark.parametrize("is_confined", [True, False])
def test_a_mishap_costs_only_its_own_problem(course, tmp_path, is_confined):
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as settings:
        settings.write("c.ExecuteFairly.gigabytes = 0.6\n")
    child = uuid.uuid4().hex
    files = {f"{name}.ipynb": with_mishap(line) for name, line in MISHAPS.items()}
    files["child.ipynb"] = leaving_a_child(child)
    command = ["lspc_book.course", "mark", course, "ps1", write_zip(tmp_path / "all.zip", files)]
    if is_confined:
        printed = python(tmp_path, *command)
    else:
        refusal = python(tmp_path, *command, check=False, **NO_BUBBLEWRAP)
        assert "bubblewrap is not installed" in refusal and "add --trust" in refusal
        assert not (course / "submitted").exists()
        printed = python(tmp_path, *command, "--trust", **NO_BUBBLEWRAP)
    for student in [*MISHAPS, "child"]:
        assert grades(course, student) == ONLY_THE_FIRST_IS_LOST, printed
    assert "used too much memory" in printed and "wrote more than 200 MB" in printed
    assert (course / "autograded/output/ps1/problem_set_1.ipynb").stat().st_size < 3e6
    assert not [p for p in psutil.process_iter(["cmdline"]) if child in str(p.info["cmdline"])]


@pytest.mark.parametrize("marker", ["lspc-course", "nbgrader", "Formgrader"])
def test_nothing_of_the_teachers_is_in_reach(course, tmp_path, marker, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    (private := tmp_path / "private.txt").write_text("secret")
    write_whole(other := course / "submitted/other/ps2/work.txt", b"secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            *(f"open({str(path)!r}).read()" for path in (private, other, PROBLEM_SETS[0])),
            f"open({str(course / 'source/ps1/problem_set_1.ipynb')!r}).read()",
            f"os.remove({str(course / 'gradebook.db')!r})",
            "os.remove('../../../gradebook.db')",
            f"open({str(tmp_path / 'new.txt')!r}, 'w')",
            f"open({os.path.join(sys.prefix, 'lib', uuid.uuid4().hex)!r}, 'x')",
            "os.environ['TEACHERS_TOKEN']",
            "import lspc_book.sources",
            f"socket.create_connection({server.getsockname()!r}, 2)",
        ]
        notebook = answered()
        cells = [new_code_cell(f"import os, socket\nexec({line!r})") for line in attempts]
        notebook.cells += cells
        write_whole(course / "submitted/one/ps1/problem_set_1.ipynb", as_bytes(notebook))
        if marker == "lspc-course":
            mark(course)
        elif marker == "nbgrader":
            python(course, "nbgrader", "autograde", "ps1")
        else:
            directory = Course(course).directory()
            api = NbGraderAPI(directory, config=directory.config)
            assert api.autograde("ps1", "one")["success"]
    ran = nbformat.read(course / "autograded/one/ps1/problem_set_1.ipynb", 4).cells[-len(cells) :]
    assert [[out.output_type for out in cell.outputs] for cell in ran] == [["error"]] * len(cells)
    assert grades(course, "one") == {"double-check": 2, "triple-check": 3, "why": None}


def test_nbgrader_too_runs_nothing_that_it_cannot_confine(course, tmp_path):
    notebook = answered(double=f"open({str(tmp_path / 'ran')!r}, 'w')")
    write_whole(course / "submitted/one/ps1/problem_set_1.ipynb", as_bytes(notebook))
    printed = python(course, "nbgrader", "autograde", "ps1", check=False, **NO_BUBBLEWRAP)
    assert "--ExecuteFairly.trust=True" in printed and not (tmp_path / "ran").exists()


def test_masters_among_the_libraries_are_hidden(tmp_path, monkeypatch):
    """An installed package lies where the students' code must read. pytest stands in for it."""
    installed = Path(pytest.__file__).parent
    monkeypatch.setattr(confinement, "PACKAGE", installed)
    command = [*confinement.confined(tmp_path, tmp_path.with_name("scratch")), "ls", installed]
    assert subprocess.run(command, capture_output=True, check=True).stdout == b""


def test_code_cannot_put_a_hidden_test_into_the_feedback(course, tmp_path):
    spy = "def double(x):\n    print(In)\n    raise AssertionError(str(In))"
    lookup = "def triple(x):\n    return {1: 3}.get(x)"
    mark(course, write_zip(tmp_path / "a.zip", {"one.ipynb": answered(double=spy, triple=lookup)}))
    page = feedback(course, "one")
    assert "4711" not in str(page) and table(course / "grades.csv")["one"]["score"] == "0.0"
    assert page.select(".hint")[-1].text == "It fails on other numbers."
