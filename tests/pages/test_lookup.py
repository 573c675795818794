"""The glossary and the search."""

from playwright.sync_api import expect


def test_search_works_offline(visit, base):
    page = visit("search.html?q=formants", base)
    expect(page.locator("#search-results").get_by_role("link").first).to_contain_text("speaker")
