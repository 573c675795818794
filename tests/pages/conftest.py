import pytest
from playwright.sync_api import sync_playwright
from project import BUILD, NOTEBOOKS, ROOT, run

from benchmarks.chromium import find_chromium, launch, serve
from lspc_helpers.site.export import export


@pytest.fixture(scope="session")
def site():
    """The built book. A warning fails the build."""
    run(BUILD, ROOT)
    return ROOT / "_build" / "html"


@pytest.fixture(scope="session")
def chapters(site):
    """Each notebook with its experiments, from the build's cache."""
    return export({path.stem: path for path in NOTEBOOKS}, ROOT / "_build" / ".experiments")


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip("No Chromium. Run 'apt-get install chromium', or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def served(site):
    with serve(site) as address:
        yield address


@pytest.fixture(params=["file", "server"])
def base(request, site, served):
    return site.as_uri() + "/" if request.param == "file" else served


@pytest.fixture
def visit(browser, site):
    """Open a page. A request outside the book, a missing file or a script error fails the test."""
    problems, contexts = [], []

    def open_page(name, base=None, **options):
        base = base or site.as_uri() + "/"

        def guard(route):
            if route.request.url.startswith(base):
                route.continue_()
            else:
                problems.append(f"outside request: {route.request.url}")
                route.abort()

        contexts.append(browser.new_context(**options))
        contexts[-1].route("**", guard)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda m: m.type == "error" and problems.append((m.text, m.location)))
        page.goto(base + (name if ".html" in name else f"book/{name}.html"))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
