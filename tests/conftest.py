"""The built book and a browser, for any test that asks.

Each fixture imports its own tools, since tests/helpers must run without them.
"""

import os
import re
from contextlib import ExitStack
from functools import cache

import pytest
from bs4 import BeautifulSoup
from project import BUILD, NOTEBOOKS, ROOT, run

pytest.register_assert_rewrite("support")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "site" in getattr(item, "fixturenames", []):
            item.add_marker("pages")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Under CI a skip fails: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def site():
    """The built book. A warning fails the build. Set LSPC_BUILT to take it as it stands."""
    if "LSPC_BUILT" not in os.environ:
        run(BUILD, ROOT)
    return ROOT / "_build" / "html"


@pytest.fixture(scope="session")
def chapters(site):
    """Each notebook with its experiments, from the build's cache."""
    from lspc_book.run.chapters import prepare

    return prepare({path.stem: path for path in NOTEBOOKS}, ROOT / "_build" / ".experiments")


@pytest.fixture(scope="session")
def markup(site):
    """A page's HTML, for a test that needs no browser."""
    return cache(
        lambda name: BeautifulSoup((site / f"book/{name}.html").read_bytes(), "html.parser")
    )


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    from benchmarks.chromium import find_chromium, launch

    expect.set_options(timeout=30_000)  # Only a failing test waits so long, or a very busy machine.
    if not find_chromium():
        pytest.skip("No Chromium. Run 'apt-get install chromium', or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def served(site):
    from benchmarks.chromium import serve

    with serve(site) as address:
        yield address


@pytest.fixture(params=["file", "server"])
def base(request, site, served):
    return site.as_uri() + "/" if request.param == "file" else served


@pytest.fixture(scope="session")
def tabs():
    """One tab for each set of browser options. Opening a tab costs more than most tests."""
    return {}


@pytest.fixture
def forget(tabs):
    """For a test that answers questions. Its tabs hold a record, so they serve no other."""
    yield
    while tabs:
        tabs.popitem()[1].close()


@pytest.fixture
def visit(browser, tabs, site):
    """Open a page. A request outside the book, a missing file or a script error fails the test.

    With ``stay``, a page that the last such call opened is not loaded again.
    """
    problems = []

    def open_page(name, base=None, stay=False, **options):
        base = base or site.as_uri() + "/"

        def refuse(route):
            problems.append(f"outside request: {route.request.url}")
            route.abort()

        address = base + (name if ".html" in name else f"book/{name}.html")
        if (page := tabs.get(key := (str(options), stay))) is None:
            page = tabs[key] = browser.new_page(**options)
            page.set_default_timeout(30_000)
        if must_load := not (stay and page.url.startswith(address)):
            page.goto("about:blank")
            page.set_viewport_size(options.get("viewport", {"width": 1280, "height": 720}))
        page.unroute_all()
        page.route(re.compile(f"^(?!{re.escape(base)})"), refuse)
        listeners = {
            "pageerror": lambda error: problems.append(str(error)),
            "console": lambda m: m.type == "error" and problems.append((m.text, m.location)),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            cleanup.callback(page.remove_listener, event, listener)
        if must_load:
            page.goto(address)
        return page

    with ExitStack() as cleanup:
        yield open_page
    assert problems == []
