"""Whole builds of a one-chapter book, with release 1's _config.yml and its own copy of the code."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest
from project import BUILD, RELEASED, ROOT, run, write_notebook

from lspc_book import theme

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
        shutil.copy(RELEASED / "1" / "_config.yml", folder)
        for package in ("lspc_helpers", "lspc_book", "book"):
            shutil.copytree(ROOT / package, folder.parent / package)
        (folder / "_toc.yml").write_text("format: jb-book\nroot: book/demo\n")
        self.write(CHAPTER)

    def write(self, code, prose="# Demo"):
        write_notebook(self.folder / "book" / "demo.ipynb", prose, code)

    def edit(self, module, old, new):
        path = self.folder.parent / module
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    def build(self, *options, check=True):
        return run([*BUILD, *options], self.folder, check, PYTHONPATH=str(self.folder.parent))

    def shown(self):
        """Return the page, the numbers in its frames' texts, and its frames."""
        pages = self.folder / "_build" / "html" / "book"
        page = (pages / "demo.html").read_text(encoding="utf-8")
        texts = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
        frames = pages / re.search(r'data-frames="(.*?)"', page)[1]
        pictures = [(frames / f"{n}.svg").read_bytes() for n in range(len(texts))]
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
    book.edit("lspc_book/theme.py", "import re\n", "import re  # A comment.\n")
    assert not re.search("running demo.ipynb|drew", book.build().stdout)
    assert "A new sentence." in book.shown()[0]
    book.build("--builder", "linkcheck")

    book.edit("lspc_helpers/models/knn.py", "k: int = 3", "k: int = 5")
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
        ("ax.set_ylim(0, 30)", "n == 2 and print('hello')", "demo at n = 2 printed 'hello"),
        ("[1, 2, 3]", "range(5001)", "the limit is 5,000"),
    ],
)
def test_a_bad_experiment_fails_the_build(book, old, new, message):
    book.write(CHAPTER.replace(old, new))
    result = book.build(check=False)
    assert result.returncode != 0
    assert message in result.stdout


@pytest.mark.slow
def test_the_configured_timeout_is_honored(book):
    book.edit(book.folder / "_config.yml", "execute:\n", "execute:\n  timeout: 1\n")
    book.write("import time; time.sleep(99)")
    assert "this cell ran for more than 1 seconds" in book.build(check=False).stdout


@pytest.mark.slow
@pytest.mark.parametrize("builder", ["dirhtml", "singlehtml", "latex"])
def test_other_builders_are_refused_with_the_command_to_use(book, builder):
    result = book.build("--builder", builder, check=False)
    assert result.returncode != 0
    assert "Run 'jupyter-book build .'" in result.stdout


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
def test_a_killed_build_does_not_spoil_the_next(book):
    book.write(CHAPTER.replace("[1, 2, 3]", "range(60)"))
    environment = os.environ | {"PYTHONPATH": str(book.folder.parent)}
    with subprocess.Popen(
        BUILD, cwd=book.folder, env=environment, stdout=subprocess.DEVNULL, start_new_session=True
    ) as build:
        while not list(book.folder.glob("_build/.experiments/*/*.svg")):
            assert build.poll() is None
            time.sleep(0.02)
        os.killpg(build.pid, 9)
    assert not (book.folder / "_build" / "html" / "book").exists()
    book.build()
    _, values, pictures = book.shown()
    assert values == list(range(0, 180, 3))
    assert all(picture.endswith(b"</svg>\n") for picture in pictures)


def test_an_edit_that_no_longer_matches_the_theme_is_reported(monkeypatch):
    warnings = []
    monkeypatch.setattr(theme.logger, "warning", warnings.append)
    theme.edit('<article class="bd-article"><script src="icons.js"></script>', "intro")
    assert len(warnings) == 1 and "the theme has changed" in warnings[0]
