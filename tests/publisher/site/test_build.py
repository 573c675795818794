"""Whole builds of a tiny book, with release 1's _config.yml and its own copy of the code."""

import json
import os
import re
import shutil
import subprocess

import nbformat
import psutil
import pytest
from project import BUILD, ROOT, read_notebook, run, write_config, write_notebook

CHAPTER = """
from lspc_helpers import KNN, experiment, slider

@experiment(n=slider([1, 2, 3]), alt="A <line>.")
def demo(ax, n):
    ax.plot([0, n * KNN().k])
    ax.set_ylim(0, 30)
    return f"</script> & {n * KNN().k}"
"""
TOC = "format: jb-book\nroot: book/demo\n"
# An extension that reports each file of the site that holds the solution, after every page.
SPY = """
from pathlib import Path

def look(app, *_):
    for path in Path(app.outdir).rglob("*"):
        if path.is_file() and b"the_secret" in path.read_bytes():
            print("LEAKED", path)

def setup(app):
    app.connect("html-page-context", look)
    app.connect("build-finished", look, priority=0)
"""


class Book:
    def __init__(self, folder):
        self.folder = folder
        (folder / "book").mkdir(parents=True)
        write_config(folder)
        for package in ("lspc_helpers", "lspc_book", "book"):
            shutil.copytree(ROOT / package, folder.parent / package)
        (folder / "_toc.yml").write_text(TOC)
        self.write(CHAPTER)

    def write(self, code, prose="# Demo"):
        write_notebook(self.folder / "book" / "demo.ipynb", prose, code)

    def edit(self, module, old, new):
        path = self.folder.parent / module
        assert old in (text := path.read_text(encoding="utf-8"))
        path.write_text(text.replace(old, new), encoding="utf-8")

    def build(self, *options, check=True):
        return run([*BUILD, *options], self.folder, check, PYTHONPATH=str(self.folder.parent))

    def list_pages(self, *names):
        chapters = "".join(f"- file: book/{name}\n" for name in names)
        (self.folder / "_toc.yml").write_text(f"{TOC}chapters:\n{chapters}")

    def site(self):
        root = self.folder / "_build" / "html"
        files = (path for path in root.rglob("*") if path.is_file())
        return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}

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
    book.edit("lspc_book/site/theme.py", "import re\n", "import re  # A comment.\n")
    book.edit("lspc_helpers/own_data/table.py", "MOST_LISTED = 30", "MOST_LISTED = 31")
    assert not re.search("running demo.ipynb|drew", book.build().stdout)
    assert "A new sentence." in book.shown()[0]
    book.build("--builder", "linkcheck")

    book.edit("lspc_helpers/models/knn.py", "k: Count = 3", "k: Count = 5")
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


@pytest.mark.slow
def test_a_rebuild_after_a_prose_edit_gives_the_site_of_a_whole_build(book):
    pages = book.folder / "book"
    (pages / "one.md").write_text("# One\n\nA **root** and a **leaf**.\n")
    (pages / "two.md").write_text("# Two\n\nSee [](one.md).\n")
    (pages / "glossary.md").write_text("# G\n\n|a|b|\n|-|-|\n| **root** | [1](one.md) |\n")
    (pages / "experiments.md").write_text("# All\n\n```{experiment-index}\n```\n")
    book.list_pages("one", "two", "glossary", "experiments")
    book.build()
    for page, old, new, rewrites_the_others in [
        ("one.md", "# One", "# Uno", True),
        ("glossary.md", "root", "leaf", True),
        ("one.md", "and a", "or a", False),
    ]:
        book.edit(pages / page, old, new)
        assert ("book/two" in book.build().stdout) == rewrites_the_others
    rebuilt = book.site()
    shutil.rmtree(book.folder / "_build" / ".doctrees")
    book.build()
    changed = {name for name, content in book.site().items() if content != rebuilt[name]}
    assert changed <= {"kit.zip", "searchindex.js"}  # Its dates; its order.


@pytest.mark.slow
def test_a_warning_fails_the_build_and_the_rebuild(book):
    loud = CHAPTER.replace("ax.set_ylim(0, 30)", "n == 2 and print('hello')")
    book.write(loud, "# Demo\n\n[Lost](nowhere.md)")
    for _ in range(2):
        result = book.build(check=False)
        assert result.returncode and "nowhere" in result.stdout
        assert "demo at n = 2 printed 'hello" in result.stdout


def test_a_solution_is_never_in_the_site_and_a_dropped_page_leaves_no_file(book):
    path = book.folder / "book" / "set.ipynb"
    write_notebook(path, "# Set", "the_secret = 1")
    notebook = read_notebook(path)
    notebook.cells[1].metadata["nbgrader"] = {"solution": True}
    nbformat.write(notebook, path)
    (book.folder.parent / "spy.py").write_text(SPY)
    book.edit(book.folder / "_config.yml", "extra_extensions: [", "extra_extensions: [spy, ")
    write_notebook(book.folder / "book" / "demo.ipynb", "# Demo")
    book.list_pages("set")
    assert "LEAKED" not in book.build().stdout
    assert b"YOUR CODE HERE" in book.site()["_sources/book/set.ipynb"]

    sources = book.folder / "_build" / "html" / "_sources"
    shutil.copy(path, sources / "book")  # As a stopped build of release 2 left it.
    (sources / ".DS_Store").write_bytes(b"\0\xff")
    (book.folder / "_toc.yml").write_text(TOC)
    book.build()
    assert [name for name in book.site() if "/set." in name] == []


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
@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_a_killed_build_takes_its_workers_along_and_does_not_spoil_the_next(book, tmp_path):
    # The 31st frame waits until the build is killed, so that the test needs no lucky moment.
    os.mkfifo(pipe := tmp_path / "pipe")
    wait = f"n == 30 and __import__('os').path.exists({str(pipe)!r}) and open({str(pipe)!r}).read()"
    book.write(CHAPTER.replace("[1, 2, 3]", "range(40)").replace("ax.set_ylim(0, 30)", wait))
    environment = os.environ | {"PYTHONPATH": str(book.folder.parent)}
    with (
        subprocess.Popen(BUILD, cwd=book.folder, env=environment) as build,
        pipe.open("w"),  # This returns once that frame is reached.
    ):
        helpers = psutil.Process(build.pid).children(recursive=True)
        build.kill()
        build.wait()
        _, alive = psutil.wait_procs(helpers, timeout=60)
        assert helpers and [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []
    pipe.unlink()
    assert not (book.folder / "_build" / "html" / "book").exists()
    book.build()
    _, values, pictures = book.shown()
    assert values == list(range(0, 120, 3))
    assert all(picture.endswith(b"</svg>\n") for picture in pictures)
