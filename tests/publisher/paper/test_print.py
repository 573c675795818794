"""A page on paper."""

import io

import pytest
from playwright.sync_api import expect
from project import PAGES
from pypdf import PdfReader

PAPER = {"viewport": {"width": 658, "height": 1000}, "color_scheme": "dark"}  # A4, less margins.
ANSWERS = "article :is(details:not(.hide, .review *), .tag_hide-cell details)"
ALL_VISIBLE = "all => all.every(element => element.checkVisibility())"
CUT_OFF = """all => all
    .filter(e => e.checkVisibility() && e.getBoundingClientRect().right > innerWidth + 1)
    .map(e => e.outerHTML.slice(0, 200))"""


@pytest.mark.parametrize("name", PAGES)
def test_in_print(visit, name):
    page = visit(name, **PAPER)
    page.emulate_media(media="screen")
    if page.locator(ANSWERS).count():
        page.get_by_role("button", name="Open all answers").click()
    else:
        expect(page.locator(".open-answers")).to_be_hidden()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.locator(".bd-sidebar-primary")).to_be_hidden()
    printed = f"article section > h1, article img, .experiment-settings, {ANSWERS} > *"
    assert page.locator(printed).evaluate_all(ALL_VISIBLE)
    assert page.locator(":is(button, input, select):visible").count() == 0
    assert page.locator("article :is(table, math, pre, img)").evaluate_all(CUT_OFF) == []
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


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
