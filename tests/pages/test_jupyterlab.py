"""Chapter 8 in a real JupyterLab."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect
from project import ROOT

CHAPTER = "08_multitask_alignment.ipynb"


@pytest.fixture
def lab(tmp_path, browser):
    """Start JupyterLab on loopback, with settings of its own, and return its address."""
    shutil.copy(ROOT / "book" / CHAPTER, tmp_path)
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"]
    token = secrets.token_hex()
    command = [
        sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1",
        "--port=0", "--expose-app-in-browser", f"--IdentityProvider.token={token}",
        "--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]  # fmt: skip
    environment = os.environ | dict.fromkeys(folders, str(tmp_path / ".jupyter"))
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            while not list(tmp_path.glob(".jupyter/jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            info = json.loads(next(tmp_path.glob(".jupyter/jpserver-*.json")).read_text())
            yield info["url"], token
        finally:
            server.terminate()


def test_a_slider_runs_the_function(browser, lab):
    address, token = lab
    page = browser.new_page(viewport={"width": 1200, "height": 30_000})
    page.route(lambda url: not url.startswith(address), lambda route: route.abort())
    page.set_default_timeout(120_000)
    page.goto(f"{address}lab/tree/{CHAPTER}?token={token}")

    stored = page.locator(".jp-Cell").filter(has_text="Tasks turn by up to 9 degrees")
    stored.locator(".jp-RenderedImage img").wait_for()
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()

    page.wait_for_function(
        "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    cell = page.locator(".jp-Cell").filter(has_text="Tasks turn by up to")
    result, image = cell.get_by_role("status"), cell.locator("img.widget-image")
    expect(result).to_contain_text("shared 0.8238", timeout=120_000)
    before = image.get_attribute("src")
    for _ in range(5):
        cell.locator(".noUi-handle").press("ArrowRight")
    expect(cell.locator(".widget-readout")).to_have_text("0.8")
    expect(result).to_contain_text("shared 0.6825", timeout=60_000)
    expect(image).not_to_have_attribute("src", before)
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    page.close()
