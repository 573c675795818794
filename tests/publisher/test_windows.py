"""What Windows would break, as far as Linux can show it."""

import importlib
import re
import site
import sys
from pathlib import Path

import pytest
from project import ROOT, run

from lspc_book.files import write_whole


def test_a_file_that_is_open_elsewhere_is_named_and_kept(tmp_path, monkeypatch):
    def locked(self, target):
        raise PermissionError(13, "Access is denied")

    write_whole(tmp_path / "grades.csv", b"old")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(PermissionError, match="grades.csv can't be replaced. Close it"):
        write_whole(tmp_path / "grades.csv", b"new")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("grades.csv", b"old")]


def test_a_book_in_its_environments_folder_is_not_taken_for_a_library(monkeypatch):
    monkeypatch.setattr(site, "getsitepackages", lambda: [sys.prefix, f"{sys.prefix}/Lib"])
    spec = importlib.util.find_spec("lspc_book.run.inputs")
    spec.loader.exec_module(inputs := importlib.util.module_from_spec(spec))
    assert f"{sys.prefix}/Lib/numpy.py".startswith(inputs.LIBRARIES)
    assert not f"{sys.prefix}/book/table.csv".startswith(inputs.LIBRARIES)


def test_every_file_has_a_name_that_windows_allows():
    names = run(["git", "ls-files"], ROOT).stdout.splitlines()
    bad = r'(?i)[<>:"\\|?*]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)'
    assert [name for name in names if re.search(bad, name)] == []
    assert len({name.casefold() for name in names}) == len(names)


def test_every_command_that_the_tests_run_is_watched_for_default_encodings(tmp_path):
    careless = (
        "import lspc_book.files as f; exec(compile('open(__file__)', f.__file__, 'exec'), vars(f))"
    )
    assert run([sys.executable, "-c", "import os; open(os.__file__)"], tmp_path).stdout == ""
    with pytest.raises(AssertionError, match="files.py:1: EncodingWarning"):
        run([sys.executable, "-c", careless], tmp_path)
