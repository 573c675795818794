"""Print the whole book with Chromium, and add page numbers and bookmarks."""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..files import write_whole
from ..launch import build
from .chromium import OFFLINE, find_chromium
from .pdf_link import PDF, STAMP
from .whole_book import TARGET_VARIABLE

try:
    from playwright.sync_api import Error, Page, sync_playwright
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import Fit, IndirectObject
except ModuleNotFoundError as error:
    sys.exit(f"The PDF needs {error.name}. Run: python -m pip install playwright pypdf")

OLDEST_CHROMIUM = 131  # The first that prints page numbers from a stylesheet.
CONTENTS = """entries => entries.map(entry => [
    Number(entry.dataset.level),
    entry.textContent,
    (entry.hash ?? entry.nextElementSibling.hash).slice(1),
])"""
NUMBER = """(cells, pages) => cells.forEach(cell => {
    const number = pages[cell.parentElement.hash.slice(1)] + 1;
    cell.textContent = cell.dataset.words?.replace("{number}", number) ?? number;
})"""


def print_book(tab: Page) -> bytes:
    """Print twice. The first time shows which page each entry of the contents is on."""
    tab.emulate_media(media="print")
    tab.evaluate("document.fonts.ready")
    contents = tab.locator(".paper-contents [data-level]").evaluate_all(CONTENTS)
    draft = PdfReader(io.BytesIO(tab.pdf(prefer_css_page_size=True)))
    places = {name.lstrip("/"): place for name, place in draft.named_destinations.items()}
    pages = {name: draft.get_destination_page_number(place) for name, place in places.items()}
    tab.locator(".paper-number").evaluate_all(NUMBER, pages)
    printed = tab.pdf(prefer_css_page_size=True, print_background=True, tagged=True)

    book = PdfWriter(clone_from=io.BytesIO(printed))
    parents: dict[int, IndirectObject] = {}
    for level, title, anchor in contents:
        top = Fit.xyz(top=places[anchor].top)
        parents[level] = book.add_outline_item(
            title=title,
            page_number=pages[anchor],
            parent=parents.get(level - 1),
            fit=top,
            is_open=level == 0,
        )
    book.page_mode = "/UseOutlines"
    book.write(result := io.BytesIO())
    return result.getvalue()


def make_pdf(folder: Path, chromium: str) -> Path:
    pdf = folder / "_build" / "html" / PDF
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        if int(browser.version.split(".")[0]) < OLDEST_CHROMIUM:
            sys.exit(f"The PDF needs Chromium {OLDEST_CHROMIUM} or later, not {browser.version}.")
        paper = Path(temporary, "paper.html")
        build(folder, **{TARGET_VARIABLE: str(paper)})
        if not paper.exists():
            sys.exit("The PDF needs lspc_book among the extra_extensions of _config.yml.")
        print("Printing the book.", flush=True)
        is_linked, tab = pdf.exists(), browser.new_page()
        tab.goto(paper.as_uri(), timeout=0)
        printed = print_book(tab)
        fingerprint = tab.evaluate("document.documentElement.dataset.fingerprint")
    write_whole(pdf, printed)
    write_whole(folder / "_build" / STAMP, fingerprint.encode())
    if not is_linked:
        build(folder, "--quiet")  # The pages link to the PDF only now that it exists.
    if not pdf.exists():
        sys.exit("The book changed while it was being printed. Run the command again.")
    return pdf


def print_folder(folder: Path) -> None:
    if not (chromium := find_chromium()):
        sys.exit(
            "The PDF is printed by Chromium, and none was found. Install it (on Debian, "
            "'apt-get install chromium'), or set CHROMIUM to the path of Chromium or Chrome."
        )
    try:
        print(f"Wrote {make_pdf(folder, chromium)}")
    except Error as error:
        sys.exit(f"{chromium} could not print the book: {error.message}")
    except PermissionError as error:
        sys.exit(str(error))
