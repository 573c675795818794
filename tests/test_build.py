"""Rebuilding, on a one-chapter book with its own copy of the package."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest
from project import BUILD, ROOT, run, write_notebook

CHAPTER = """
from lspc_helpers import KNN, experiment, slider

@experiment(n=slider([1, 2, 3]), alt="A <line>.")
def demo(ax, n):
    ax.plot([0, n * KNN().k])
    ax.set_ylim(0, 30)
    return f"</script> & {n * KNN().k}"
"""


class Book:
    def __init__(self, folder):
        self.folder = folder
        (folder / "book").mkdir(parents=True)
        shutil.copy(ROOT / "_config.yml", folder)
        shutil.copytree(ROOT / "lspc_helpers", folder / "lspc_helpers")
        (folder / "_toc.yml").write_text("format: jb-book\nroot: book/demo\n")
        self.write(CHAPTER)

    def write(self, code, prose="# Demo"):
        write_notebook(self.folder / "book" / "demo.ipynb", prose, code)

    def build(self, check=True):
        return run(BUILD, self.folder, check, PYTHONPATH=str(self.folder))

    def shown(self):
        """Return the page, the numbers in its frames' texts, and its frames."""
        pages = self.folder / "_build" / "html" / "book"
        page = (pages / "demo.html").read_text(encoding="utf-8")
        texts = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
        frames = pages / re.search(r'data-frames="(.*?)"', page)[1]
        pictures = [(frames / f"{n}.png").read_bytes() for n in range(len(texts))]
        return page, [int(text.removeprefix("</script> & ")) for text in texts], pictures


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "a book 分类")


def test_a_rebuild_shows_what_changed_and_redoes_nothing_else(book):
    book.build()
    page, values, pictures = book.shown()
    assert values == [3, 6, 9]
    assert 'alt="A &lt;line&gt;."' in page

    book.write(CHAPTER, "# Demo\n\nA new sentence.")
    assert "running demo.ipynb" not in book.build().stdout
    assert "A new sentence." in book.shown()[0]

    model = book.folder / "lspc_helpers" / "models" / "knn.py"
    source = model.read_text(encoding="utf-8")
    model.write_text(source.replace("k: int = 3", "k: int = 5"), encoding="utf-8")
    book.build()
    _, values, after_model = book.shown()
    assert values == [5, 10, 15]
    assert after_model[0] != pictures[0]

    book.write(CHAPTER.replace("n * KNN", "2 * n * KNN"))
    book.build()
    _, values, after_cell = book.shown()
    assert values == [10, 20, 30]
    assert after_cell[0] != after_model[0]
    assert len(list((book.folder / "_build" / "html" / "_frames").iterdir())) == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ax.set_ylim(0, 30)", "1 / (n - 2)", "demo failed at n=2: ZeroDivisionError"),
        ("[1, 2, 3]", "range(5001)", "the limit is 5,000"),
    ],
)
def test_a_bad_experiment_fails_the_build(book, old, new, message):
    book.write(CHAPTER.replace(old, new))
    result = book.build(check=False)
    assert result.returncode != 0
    assert message in result.stdout


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
def test_a_killed_build_does_not_spoil_the_next(book):
    book.write(CHAPTER.replace("[1, 2, 3]", "range(60)"))
    environment = os.environ | {"PYTHONPATH": str(book.folder)}
    with subprocess.Popen(
        BUILD, cwd=book.folder, env=environment, stdout=subprocess.DEVNULL, start_new_session=True
    ) as build:
        while not list(book.folder.glob("_build/.experiments/*/*.txt")):
            assert build.poll() is None
            time.sleep(0.02)
        os.killpg(build.pid, 9)
    assert not (book.folder / "_build" / "html" / "book").exists()
    book.build()
    _, values, pictures = book.shown()
    assert values == list(range(0, 180, 3))
    assert all(picture.endswith(b"IEND\xaeB`\x82") for picture in pictures)
