import os

import pytest
from project import BUILD, NOTEBOOKS, ROOT, run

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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Under CI a skip fails: {report.longrepr}"
    return report
