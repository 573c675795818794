"""The experiments in the built pages."""

from functools import cache

import pytest
from playwright.sync_api import expect
from project import CHAPTERS

from lspc_helpers.drawing.canvas import to_svg

SHARING = "08_multitask_alignment"


def move(box, name, control, position):
    field = box.locator(f'[name="{name}"]')
    if control.kind == "slider":
        field.fill(str(position))
    elif control.kind == "switch":
        field.set_checked(bool(position))
    else:
        field.select_option(index=position)


@cache
def in_python(experiment, **settings):
    """Draw afresh, without the build's cache."""
    with experiment.drawn(settings) as (figure, text):
        return to_svg(figure), text


def expect_frame(box, site, experiment, settings):
    """Check the picture and the text against Python's, and return the picture."""
    svg, text = in_python(experiment, **settings)
    number = experiment.all_settings().index(settings)
    address = f"{box.get_attribute('data-frames')}{number}.svg"
    loaded = "([i, end]) => i.src.endsWith(end) && i.complete && i.naturalWidth > 0"
    image = box.locator("img").element_handle()
    box.page.wait_for_function(loaded, arg=[image, address.removeprefix("..")])
    expect(box.get_by_role("status")).to_have_text(text)
    assert (site / "book" / address).read_bytes() == svg
    return svg


@pytest.mark.parametrize("name", [path.stem for path in CHAPTERS])
def test_every_control_shows_what_python_gives(visit, site, chapters, name):
    page = visit(name)  # The tests below move controls on a server too.
    experiments = [exported.experiment for exported in chapters[name].experiments]
    assert page.locator(".experiment").count() == len(experiments) > 0
    for experiment in experiments:
        box = page.locator(f"#experiment-{experiment.name} .experiment").first
        opening = expect_frame(box, site, experiment, experiment.start)
        ends = {
            key: 0 if 2 * control.start >= len(control.values) else len(control.values) - 1
            for key, control in experiment.controls.items()
        }
        for key, control in experiment.controls.items():
            move(box, key, control, ends[key])
            settings = experiment.start | {key: control.values[ends[key]]}
            assert expect_frame(box, site, experiment, settings) != opening, f"{key} does nothing"
            if control.kind == "slider":
                shown = box.get_by_label(key, exact=True).locator("+ output")
                expect(shown).to_have_text(control.texts[ends[key]])
            move(box, key, control, control.start)
        for key, control in experiment.controls.items():
            move(box, key, control, ends[key])
        together = {key: experiment.controls[key].values[end] for key, end in ends.items()}
        expect_frame(box, site, experiment, together)


def test_dragging_rot_on_the_welcome_page(visit, base):
    page = visit("index.html", base)
    result, slider = page.locator("#experiment-rotation [role=status]"), page.locator("[name=rot]")
    expect(result).to_contain_text("shared 0.8238")
    slider.scroll_into_view_if_needed()
    area = slider.bounding_box()
    page.mouse.move(area["x"] + area["width"] / 9, area["y"] + area["height"] / 2)
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] * 6 / 9, area["y"] + area["height"] / 2, steps=10)
    expect(slider).to_have_attribute("aria-valuetext", "0.8")
    expect(result).to_contain_text("shared 0.6825")
    page.mouse.up()


def test_a_link_reopens_the_settings_and_reset_clears_them(visit, base):
    page = visit(SHARING, base)
    page.locator("#experiment-skip_alignment [name=align]").uncheck()
    page.locator("#experiment-sharing [name=rot]").fill("3")
    assert "sharing.rot=0.8" in page.url

    page = visit(page.url.removeprefix(base), base)
    box = page.locator("#experiment-sharing")
    expect(box).to_be_in_viewport()
    expect(box.locator(".experiment-text")).to_contain_text("0.6825")
    expect(page.locator("#experiment-skip_alignment .experiment-text")).to_contain_text("0.6496")

    box.get_by_role("button", name="Reset").click()
    expect(box.locator(".experiment-text")).to_have_text("Alone 0.7850, shared 0.8238.")
    assert "sharing.rot" not in page.url
    assert "skip_alignment.align=False" in page.url


def test_the_index_leads_to_every_experiment(visit, chapters):
    links = visit("experiments").locator("article li a")
    assert [link.get_attribute("href") for link in links.all()] == [
        f"{name}.html#experiment-{exported.experiment.name}"
        for name, chapter in chapters.items()
        for exported in chapter.experiments
    ]
