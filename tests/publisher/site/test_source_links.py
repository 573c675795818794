"""From a chapter to the code of its model: in the site, and in the kit."""

import re
import sys
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from project import CHAPTERS, ROOT, read_notebook
from support.jupyter_lab import Lab
from support.screens import LAPTOP, NEIGHBORS, PHONE

# Each chapter's link, and a piece of the chapter's formula that the student must meet there.
# Chapter 1 and the interlude on features write their models in full, and the helper has none.
TAUGHT = {
    "02": ("KNN.fit", "vote"),
    "03": ("DecisionTree.fit", "1 - Σp²"),
    "04": ("SVM.fit", "C Σ max(0, 1 - y·g(x))"),
    "04a": ("DecisionTree.fit", "impurity"),
    "05": ("GaussianClassifier.fit", "(x - μ)ᵀ Σ⁻¹ (x - μ)"),
    "06": ("LogisticRegression.fit", "A.T @ (P - Y)"),
    "06a": ("LogisticRegression.fit", "gradient"),
    "07": ("LSPC.fit", "(KᵀK + lam I) Θ = KᵀY"),
    "08": ("MultiTaskLSPC.fit", "K (Θ + Δ)"),
    "09": ("LSPCCV.fit", "(sᵢ - Hᵢᵢ yᵢ) / (1 - Hᵢᵢ)"),
    "10": ("MultiTaskLSPC.fit", "Align the tasks"),
}
PAGES = {path.stem.partition("_")[0]: path.stem for path in CHAPTERS}


@pytest.mark.parametrize("chapter", TAUGHT)
def test_one_click_lands_on_the_chapters_formula(visit, chapter):
    name, formula = TAUGHT[chapter]
    page = visit(PAGES[chapter], **LAPTOP)
    page.get_by_role("link", name=name).click()
    page.wait_for_url(f"**/_modules/**/*.html#{name}")
    expect(page.locator(":target")).to_contain_text(formula)
    expect(page.locator(":target .k").first).to_have_text("def")
    expect(page.locator(":target .k").first).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_source_page_is_its_file_and_reads_well_on_a_phone(visit, base, scheme):
    address = "_modules/lspc_helpers/models/logistic.html#LogisticRegression.fit"
    page = visit(address, base, color_scheme=scheme, **PHONE)
    code, file = page.locator("article pre"), ROOT / "lspc_helpers" / "models" / "logistic.py"
    # inner_text counts the edge of a block as one more line break.
    shown, stored = (
        re.findall(".+", text) for text in (code.inner_text(), file.read_text("utf-8"))
    )
    assert shown == stored
    expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    assert code.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    result = Axe().run(page, ":target", {"preload": False, "runOnly": ["color-contrast"]}).response
    assert result["passes"] and not result["violations"]


def test_the_search_knows_nothing_of_the_source(site):
    index = (site / "passages.js").read_text("utf-8")
    assert "KNN.fit" in index and not re.search(r"_modules|\[source\]|_training_data", index)


def test_the_kits_links_name_the_line_in_its_own_copy(site, tmp_path):
    zipfile.ZipFile(site / "kit.zip").extractall(tmp_path)
    for chapter, (name, _) in TAUGHT.items():
        cells = read_notebook(tmp_path / "kit" / f"{PAGES[chapter]}.ipynb").cells
        prose = "\n".join(cell.source for cell in cells)
        file, line = re.search(rf"\[`{name}`\]\((\S+)#line=(\d+)\)", prose).groups()
        assert "def fit(" in (tmp_path / "kit" / file).read_text("utf-8").split("\n")[int(line)]


@pytest.mark.slow
def test_jupyterlab_opens_the_kits_link_at_fit(site, browser, tmp_path):
    zipfile.ZipFile(site / "kit.zip").extractall(tmp_path)
    with Lab.serve(sys.executable, tmp_path / "kit", browser) as lab:
        page = lab.open(f"{NEIGHBORS}.ipynb")
        page.get_by_role("link", name="KNN.fit").click()
        expect(page.locator(".jp-FileEditor")).to_contain_text("def fit(")
        page.wait_for_function(
            """() => {
                const { editor } = jupyterapp.shell.currentWidget.content;
                return editor?.getLine(editor.getCursorPosition().line).includes("def fit(");
            }"""
        )
