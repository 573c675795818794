"""A page on paper."""

import io

from playwright.sync_api import expect
from pypdf import PdfReader
from support.screens import ANSWERS


def test_a_chapter_prints_as_it_stands_and_without_the_tooltip(visit):
    page = visit("01_decision_functions")
    opened, closed = page.locator("article details:not(.hide)").all()[:2]
    opened.locator("summary").click()
    page.locator(".experiment input[type=range]").first.fill("0")
    page.locator(".dropdown-download-buttons").hover()
    page.locator(".btn-download-pdf-button").hover()
    expect(page.get_by_role("tooltip")).to_have_text("Print to PDF")
    sheets = PdfReader(io.BytesIO(page.pdf())).pages
    paper = "".join("".join(sheet.extract_text() for sheet in sheets).split())

    def is_printed(element):
        text = element.evaluate("e => [...e.childNodes].map(n => n.data ?? '')")
        return "".join(max(text, key=len).split()) in paper.replace("ﬁ", "fi").replace("ﬂ", "fl")

    assert "PrinttoPDF" not in paper
    assert is_printed(page.locator(".experiment-settings").first)
    assert is_printed(opened.locator("p").first)
    assert not is_printed(closed.locator("p").first)


def test_one_button_opens_and_closes_every_answer_but_no_plotting_code(visit):
    page = visit("01_decision_functions")
    page.get_by_role("button", name="Open all answers").press("Enter")
    assert page.locator("details[open]").count() == page.locator(ANSWERS).count() > 3
    page.get_by_role("button", name="Close all answers").press("Enter")
    assert page.locator("details[open]").count() == 0
