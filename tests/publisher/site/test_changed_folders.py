"""Small books of Markdown pages: with pages deleted, with no reference, or from a release."""

import shutil
import zipfile

from bs4 import BeautifulSoup
from project import BUILD, RELEASED, ROOT, run

TOC = """
format: jb-book
root: book/mine
parts:
  - caption: Exercises
    chapters:
      - file: book/problems/problem_set_1
  - caption: Appendices
    chapters:
      - file: book/kit.md
        sections:
          - file: book/notes
"""
MINE = """# Mine

See [set 1](problems/problem_set_1.ipynb) and [`SVM.fit`](../lspc_helpers/models/svm.py).
"""


def write_book(folder, toc, config=ROOT, **pages):
    (folder / "book").mkdir(exist_ok=True)
    shutil.copy(config / "_config.yml", folder)
    (folder / "_toc.yml").write_text(toc, "utf-8")
    for name, text in pages.items():
        (folder / "book" / f"{name}.md").write_text(text, "utf-8")


def built(folder, page):
    return BeautifulSoup((folder / "_build" / "html" / page).read_bytes(), "html.parser")


def test_our_deleted_pages_are_dropped_and_source_pages_follow_the_book(tmp_path):
    source = "_modules/lspc_helpers/models/svm.html"
    write_book(tmp_path, TOC, mine=MINE, notes="# Notes")
    run(BUILD, tmp_path)
    mine = built(tmp_path, "book/mine.html")
    assert [link["href"] for link in mine.select("article p a")] == [f"../{source}#SVM.fit"]
    assert "See set 1 and" in mine.article.text
    assert [caption.text for caption in mine.select("nav .caption")] == ["Appendices"]
    assert "def fit(" in built(tmp_path, source).find(id="SVM.fit").text

    slips = "# Renamed\n\n[`SVM.fitt`](../lspc_helpers/models/svm.py)"
    write_book(tmp_path, f"{TOC}      - file: book/never\n", notes=slips)
    result = run(BUILD, tmp_path, check=False)
    assert result.returncode and "svm.py defines no 'SVM.fitt'" in result.stdout
    assert "book/never" in result.stdout
    assert "Renamed" in built(tmp_path, source).select_one("nav.bd-links").text


def test_a_released_reference_builds_though_it_lists_a_removed_name(tmp_path):
    zipfile.ZipFile(RELEASED / "3" / "book.zip").extract("book/reference.md", tmp_path)
    write_book(tmp_path, "format: jb-book\nroot: book/reference\n", RELEASED / "3")
    run(BUILD, tmp_path)
    assert built(tmp_path, "book/reference.html").find(id="lspc_helpers.load_table")


def test_release_1s_configuration_gets_its_upgrade_steps(tmp_path):
    write_book(tmp_path, "format: jb-book\nroot: book/mine\n", RELEASED / "1", mine="# Mine")
    result = run(BUILD, tmp_path, check=False)
    assert result.returncode and "replace lspc_helpers.site with lspc_book" in result.stdout
    assert "replace book/11_your_own_data.ipynb" in result.stdout
