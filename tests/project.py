"""Where the book's files are, and how the tests run its commands."""

import json
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
PROBLEM_SETS = sorted((ROOT / "book" / "problems").glob("*.ipynb"))
PAGES = sorted(path.stem for path in [*NOTEBOOKS, *(ROOT / "book").glob("*.md")])
RELEASES = ["1", "2", "3"]
RELEASED = ROOT / "tests" / "released"
ABSENT = ROOT / "tests" / "support" / "absent"  # Hides a package that is slow to import.
LSPC_BOOK = Path(sys.executable).with_name("lspc-book")
BUILD = [Path(sys.executable).with_name("jupyter-book"), "build", ".", "-W", "--keep-going"]
# These pages use every part of the publisher, with few frames.
SOME_PAGES = """
format: jb-book
root: book/intro
chapters:
  - file: book/02_nearest_neighbors
  - file: book/problems/problem_set_1
  - file: book/glossary
  - file: book/experiments
  - file: book/reference
  - file: book/sources
"""

# Our code must open no text file in the default encoding, which on Windows is not UTF-8.
# A library may, and its warning in a notebook would fail a build.
OUR_MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in ROOT.glob("lspc_*/**/*.py")
]
WATCH_ENCODINGS = {
    "PYTHONWARNDEFAULTENCODING": "1",
    "PYTHONWARNINGS": ",".join(
        ["ignore::EncodingWarning", *(f"default::EncodingWarning:{name}" for name in OUR_MODULES)]
    ),
}


def run(command, folder, check=True, **variables):
    """Return the finished process, with stderr merged into stdout."""
    environment = os.environ | WATCH_ENCODINGS | variables
    path = filter(None, [environment.get("PYTHONPATH"), str(ABSENT)])
    result = subprocess.run(
        command,
        cwd=folder,
        env=environment | {"PYTHONPATH": os.pathsep.join(path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    assert not (check and result.returncode), result.stdout[-4000:]
    careless = re.findall(r"lspc_(?:book|helpers)[/\\]\S+ EncodingWarning", result.stdout)
    assert not careless, careless
    return result


def released(file):
    """Return the entries that each release recorded, under the keys (release, name)."""
    load = json.loads if file.endswith(".json") else pickle.loads
    paths = sorted(RELEASED.glob(f"*/{file}"))
    return {(p.parent.name, k): v for p in paths for k, v in load(p.read_bytes()).items()}


def write_config(folder, release="1"):
    """Write a release's _config.yml, after CHANGELOG.md's upgrade step. 1 asks for no checks."""
    config = (RELEASED / release / "_config.yml").read_text(encoding="utf-8")
    (folder / "_config.yml").write_text(config.replace("lspc_helpers.site", "lspc_book"), "utf-8")


def read_notebook(path):
    return nbformat.read(path, as_version=4)


def write_notebook(path, *sources):
    """A source that starts with '#' becomes a Markdown cell."""
    cells = [(new_markdown_cell if s.startswith("#") else new_code_cell)(s) for s in sources]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
