"""The header's buttons, the menus and the search box."""

import json

from playwright.sync_api import expect
from support.screens import LAPTOP, NEIGHBORS, PHONE, expect_in_view


def test_the_download_button_saves_the_notebook(visit, base, site):
    page = visit(NEIGHBORS, base, **LAPTOP)
    page.get_by_role("button", name="Download this page").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=".ipynb").click()
    name = f"{NEIGHBORS}.ipynb"
    assert download.value.suggested_filename == name
    assert download.value.path().read_bytes() == (site / "_sources/book" / name).read_bytes()


def test_a_twin_holds_what_its_download_holds_and_so_no_solutions(site):
    twins = list(site.glob("_sources/**/*.ipynb.js"))
    assert len(twins) == len(list(site.glob("_sources/**/*.ipynb"))) > 0
    for twin in twins:
        text = json.loads(twin.read_text().partition("(")[2].removesuffix(");\n"))
        assert text.encode() == twin.with_suffix("").read_bytes()
        assert "BEGIN SOLUTION" not in text


def test_the_search_box_is_in_view_and_legible(visit):
    page = visit("glossary", viewport={"width": 1366, "height": 280})
    sidebar, button = page.locator("#pst-primary-sidebar"), page.locator(".search-button-field")
    assert sidebar.evaluate("bar => (bar.scrollTop = bar.scrollHeight, bar.scrollTop)") > 0
    expect_in_view(button)
    button.click()
    icon, field = (
        page.locator(f"#pst-search-dialog {tag}").bounding_box() for tag in ("i", "input")
    )
    assert icon["x"] + icon["width"] <= field["x"]


def test_the_headers_buttons_show_and_keep_the_focus(visit):
    page = visit("intro", **LAPTOP)
    mode = page.get_by_role("button", name="Color mode")
    mode.press("Shift+Tab")
    download = page.get_by_role("button", name="Download this page")
    expect(download).to_be_focused()
    expect(download).to_have_css("outline-style", "solid")
    page.keyboard.press("Tab")
    for expected in ("dark", "light", "auto"):
        page.keyboard.press("Enter")
        expect(page.locator("html")).to_have_attribute("data-mode", expected)
        expect(mode).to_be_focused()


def test_a_phones_menus_and_glossary(visit):
    page = visit("intro", **PHONE)
    expect_in_view(menu := page.locator("button.primary-toggle:visible"))
    menu.tap()
    page.locator(".bd-links").get_by_role("link", name="glossary").tap()
    page.wait_for_url("**/glossary.html")
    page.locator("button.secondary-toggle:visible").tap()
    page.locator("dialog").get_by_role("link", name="Glossary", exact=True).tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect_in_view(page.locator("#glossary h2"))
    edges = "all => all.map(link => link.getBoundingClientRect().right)"
    assert max(page.locator("#glossary table a").evaluate_all(edges)) < 375


def test_with_no_script_a_phone_has_plain_links(visit):
    page = visit("intro", java_script_enabled=False, viewport=PHONE["viewport"])
    assert page.locator("button:visible").count() == 0
    page.get_by_role("link", name="All chapters").click()
    page.locator(".bd-links").get_by_role("link", name="Nearest neighbors").click()
    expect(page.get_by_role("link", name=".ipynb")).to_have_attribute("download", "")


def test_github_pages_will_serve_the_folders_that_start_with_an_underscore(site):
    assert (site / ".nojekyll").exists()
