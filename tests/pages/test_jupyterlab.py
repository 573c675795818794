"""The notebooks in a real JupyterLab."""

import shutil
import sys

import pytest
from jupyter_lab import Lab
from playwright.sync_api import expect
from project import ROOT

CHAPTER = "08_multitask_alignment.ipynb"


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copy(ROOT / "book" / CHAPTER, folder)
    with Lab.serve(sys.executable, folder, browser) as lab:
        yield lab


@pytest.mark.slow
def test_run_move_type_save_shut_down_and_reopen(lab):
    page = lab.open(CHAPTER)
    cell = page.locator(".jp-Cell").filter(has_text="Tasks turn by up to")
    cell.locator(".jp-RenderedImage img").wait_for()
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()

    lab.run_all()
    result, image = cell.locator("[role=status]:visible"), cell.locator("img:visible")
    expect(result).to_contain_text("shared 0.8238")
    before = image.get_attribute("src")
    for _ in range(5):
        cell.locator(".noUi-handle").press("ArrowRight")
    expect(cell.get_by_role("textbox")).to_have_value("0.8")
    expect(result).to_contain_text("shared 0.6825", timeout=60_000)
    expect(image).not_to_have_attribute("src", before)
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    cell.get_by_role("textbox").fill("0.25")
    cell.get_by_role("textbox").press("Enter")
    expect(result).to_contain_text("up to 14 degrees", timeout=60_000)

    solution = page.locator(".jp-Cell").filter(has_text="align=False: 70 predictions change")
    expect(solution.get_by_text("70 predictions change")).to_be_hidden()
    solution.locator(".jp-InputPlaceholder .jp-Placeholder-content").click()
    expect(solution.get_by_text("70 predictions change")).to_be_visible()

    lab.command("docmanager:save")
    page.reload()  # With the kernel still running, the controls come back.
    expect(result).to_contain_text("up to 14 degrees", timeout=60_000)

    lab.shut_the_kernel_down()
    page.reload()
    lab.wait_until_idle()
    expect(cell).to_contain_text("model not found", timeout=60_000)  # Which must stay hidden.
    expect(result).to_contain_text("shared 0.8238")
    assert image.evaluate("image => image.naturalWidth") > 0
    expect(cell.get_by_text("Run the notebook")).to_be_visible()
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
