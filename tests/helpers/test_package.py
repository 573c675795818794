"""The package's names, and the language of its messages."""

import ast
import sys
from pathlib import Path

import pytest
from project import ROOT, run

import lspc_helpers
from lspc_helpers.language import _


def test_editors_see_the_names_that_the_package_has():
    stub = ast.parse((ROOT / "lspc_helpers" / "__init__.pyi").read_bytes())
    imports = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    assert {line.names[0].asname: line.module for line in imports} == lspc_helpers._MODULE_OF


@pytest.mark.parametrize("name", lspc_helpers.__all__)
def test_each_name_loads_and_is_in_the_reference(name):
    assert getattr(lspc_helpers, name) is not None
    assert name in (ROOT / "book" / "reference.md").read_text("utf-8")


def test_the_package_and_its_language_need_only_the_standard_library():
    program = "from lspc_helpers.language import _; print(_('Reset'))"
    assert run([sys.executable, "-S", "-c", program], ROOT).stdout.strip() == "Reset"


def test_the_language_follows_the_folder_and_is_read_once(tmp_path, monkeypatch):
    (chinese := tmp_path / "zh").mkdir()
    (chinese / "language.txt").write_text("zh", "utf-8")
    opened, read_text = [], Path.read_text
    monkeypatch.setattr(Path, "read_text", lambda p, **k: opened.append(p) or read_text(p, **k))
    for folder, word in [(tmp_path, "Reset"), (chinese, "重置")] * 2:
        monkeypatch.chdir(folder)
        assert _("Reset") == word
    assert opened == [tmp_path / "language.txt", chinese / "language.txt"]
