"""The whole book as a PDF, from a small book in a folder of release 1."""

import re
import sys
import unicodedata

import nbformat
import pytest
from project import BUILD, read_notebook, run, write_config, write_notebook
from pypdf import PdfReader, mult

from lspc_book.paper.chromium import find_chromium

PDF = [sys.executable, "-m", "lspc_book.pdf"]
TOC = """
format: jb-book
root: book/intro
parts:
  - caption: First part
    chapters:
      - file: book/one
  - caption: Second part
    chapters:
      - file: book/problems/set
      - file: book/glossary
"""
EXPERIMENTS = """
from IPython.display import HTML, display
from lspc_helpers import experiment, slider

display(HTML("<details><summary>As in a drill</summary>The worked steps.</details>"))

@experiment(n=slider([1, 2, 3]), alt="A line.", on_paper=[{"n": 2}, {"n": 3}])
def chosen(ax, n):
    return f"<chosen> gives {n}"

@experiment(n=slider([1, 2, 3], start=2), alt="A line.")
def released(ax, n):
    return f"released gives {n}"
"""
QUESTION = """## Questions

A **margin** is a gap.

<details>
<summary>Why?</summary>

The folded answer.

</details>
"""


def text_of(page):
    return " ".join(unicodedata.normalize("NFKC", page.extract_text()).split())


def foot_of(page):
    pieces = []

    def keep(text, page_matrix, text_matrix, *_):
        if mult(text_matrix, page_matrix)[5] < 55:  # Points from the bottom.
            pieces.append(text)

    page.extract_text(visitor_text=keep)
    return " ".join(pieces)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "a book 分类"
    book = folder / "book"
    (book / "problems").mkdir(parents=True)
    write_config(folder)
    (folder / "_toc.yml").write_text(TOC)
    (book / "intro.md").write_text("# Welcome\n\n```{experiment} book/one chosen\n```\n")
    (book / "glossary.md").write_text("# Terms\n\n|a|b|\n|-|-|\n| **margin** | [1](one.ipynb) |\n")
    filler = '# One "分类"\n\n' + "A line.\n\n" * 60
    write_notebook(book / "one.ipynb", filler, EXPERIMENTS, QUESTION, "print(1111 * 2)")
    write_notebook(book / "problems/set.ipynb", "# Set\n\n## Questions", "secret = 1")
    for name, metadata in [
        ("one.ipynb", {"tags": ["hide-cell"]}),
        ("problems/set.ipynb", {"nbgrader": {"solution": True}}),
    ]:
        notebook = read_notebook(book / name)
        notebook.cells[1].metadata["tags"] = ["hide-input"] * (name == "one.ipynb")
        notebook.cells[-1].metadata.update(metadata)
        nbformat.write(notebook, book / name)
    return folder


@pytest.mark.slow
@pytest.mark.skipif(not find_chromium(), reason="No Chromium")
def test_the_pdf_holds_the_book_and_is_offered_until_the_book_changes(folder):
    site = folder / "_build" / "html"

    def is_offered():
        links = {"book.pdf" in page.read_text("utf-8") for page in site.glob("book/**/*.html")}
        assert links == {(site / "book.pdf").exists()}
        return links.pop()

    run([*PDF, folder.name], folder.parent)
    assert is_offered()

    pdf = PdfReader(site / "book.pdf")
    pages = [text_of(page) for page in pdf.pages]
    whole = " ".join(pages)
    assert re.findall(r"<chosen> gives (\d)", whole) == ["2", "3", "2", "3"]
    assert re.findall(r"released gives (\d)", whole) == ["2"]
    assert all(text in whole for text in ["The folded answer.", "2222", "YOUR CODE HERE"])
    assert "The worked steps." in whole
    assert not any(text in whole for text in ["secret", "@experiment", "Reset", "Hide the"])
    assert all(re.search(rf"(?<!\d){n}(?!\d)", foot_of(p)) for n, p in enumerate(pdf.pages[1:], 2))

    def bookmarks(outline, depth=0):
        for item in outline:
            if isinstance(item, list):
                yield from bookmarks(item, depth + 1)
            else:
                yield depth, item.title, pdf.get_destination_page_number(item)

    marks = list(bookmarks(pdf.outline))
    assert [mark[:2] for mark in marks] == [
        (0, "Welcome"),
        (0, "First part"),
        (1, "One “分类”"),
        (2, "Questions"),
        (0, "Second part"),
        (1, "Set"),
        (2, "Questions"),
        (1, "Terms"),
    ]
    for _, title, number in (mark for mark in marks if "part" not in mark[1]):
        title = " ?".join(title.replace(" ", ""))
        assert re.search(title, pages[number]) and re.search(f"{title} ?{number + 1}", pages[1])
    (target,) = {link.get_object()["/Dest"] for link in pdf.pages[-1].annotations}
    number = pdf.get_destination_page_number(pdf.named_destinations[target])
    assert "is a gap" in pages[number] and f"page {number + 1}" in pages[-1]
    assert not any("/A" in a.get_object() for page in pdf.pages for a in page.annotations or [])

    run(BUILD, folder)
    assert is_offered()
    notebook = folder / "book" / "one.ipynb"
    notebook.write_bytes(notebook.read_bytes().replace(b"folded answer", b"better answer"))
    run(BUILD, folder)
    assert not is_offered()


@pytest.mark.slow
def test_what_is_missing_is_named(folder):
    result = run(PDF, folder, check=False, PATH="", CHROMIUM="")
    assert result.returncode and "apt-get install chromium" in result.stdout
    result = run([*PDF, "book"], folder, check=False)
    assert result.returncode and "has no _toc.yml" in result.stdout
    assert not (folder / "_build").exists()
