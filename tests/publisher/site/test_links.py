"""Addresses that a release gave out keep leading to the same thing."""

import pytest
from playwright.sync_api import expect
from project import released

EXPERIMENTS = {
    f"{release}#{name}": v for (release, name), v in released("experiments.json").items()
}
SHOWN = """input => input.type === "checkbox" ? (input.checked ? "True" : "False")
    : JSON.parse(input.dataset.values)[input.selectedIndex ?? input.valueAsNumber]"""


def test_every_released_page_and_section_exists(site):
    assert (site / "index.html").is_file() and (site / "search.html").is_file()
    lost = []
    for (_, page), anchors in released("pages.json").items():
        text = (site / page).read_text("utf-8")
        lost += [f"{page}#{anchor}" for anchor in anchors if f'id="{anchor}"' not in text]
    assert lost == []


@pytest.mark.parametrize("address", EXPERIMENTS)
def test_a_released_experiment_keeps_its_values(chapters, address):
    """A link leaves out the controls that are at their start, so the start is promised too."""
    _, page, name = address.split("#")
    (made,) = (e.experiment for e in chapters[page].experiments if e.experiment.name == name)
    for key, promised in EXPERIMENTS[address].items():
        control = made.controls[key]
        assert control.texts[control.start] == promised["start"]
        assert set(promised["values"]) <= set(control.texts)


@pytest.mark.parametrize("page", sorted({address.split("#")[1] for address in EXPERIMENTS}))
def test_a_released_link_reopens_its_settings(visit, served, page):
    wanted = {
        (address.split("#")[2], key): [v for v in control["values"] if v != control["start"]][-1]
        for address, controls in EXPERIMENTS.items()
        if address.split("#")[1] == page
        for key, control in controls.items()
    }
    query = "&".join(f"{name}.{key}={value}" for (name, key), value in wanted.items())
    tab = visit(f"book/{page}.html?{query}", served)
    for (name, key), value in wanted.items():
        assert tab.locator(f'#experiment-{name} [name="{key}"]').evaluate(SHOWN) == value


def test_a_released_link_to_the_welcome_page(visit):
    page = visit("book/intro.html?rotation.rot=0.8#experiment-rotation")
    expect(page.locator("#experiment-rotation [role=status]")).to_contain_text("0.6825")
