"""A page on paper."""

import pytest
from playwright.sync_api import expect
from project import PAGES

every_page = pytest.mark.parametrize("name", PAGES)
ANSWERS = "article details:not(.hide)"


@every_page
def test_in_print(visit, name):
    page = visit(name, viewport={"width": 720, "height": 1000}, color_scheme="dark")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.locator(".bd-sidebar-primary")).to_be_hidden()
    printed = f"article img, .experiment-settings, {ANSWERS} > p, .tag_hide-cell .cell_input"
    for shown in page.locator(printed).all():
        assert shown.is_visible()
    assert page.locator(".experiment-controls:visible").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
