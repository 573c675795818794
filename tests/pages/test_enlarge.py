"""The Enlarge button, in a lecture and on a phone."""

import pytest
from playwright.sync_api import expect
from project import CHAPTERS
from screens import LAPTOP, NEIGHBORS, PHONE, PROJECTOR, expect_in_view, middle, working_parts

from lspc_helpers.drawing.look import WIDTH


def pixels_of_a_tick_label(image):
    return 11 / 72 * image.evaluate("image => image.width") / WIDTH


@pytest.mark.parametrize("name", [path.stem for path in CHAPTERS])
def test_every_experiment_fits_a_projector(visit, name):
    page = visit(name, **PROJECTOR)
    page.evaluate("delete Element.prototype.requestFullscreen")  # It is slow, and tested below.
    dialog = page.locator("dialog.enlarged")
    for button in page.locator(".experiment .enlarge").all():
        button.dispatch_event("click")
        question = dialog.locator(".enlarged-question > :is(h2, h3, h4, p, .question)").all()
        assert len(question) >= 2
        expect_in_view(*question, *working_parts(dialog))
        assert pixels_of_a_tick_label(dialog.locator("img")) > 22
        dialog.get_by_text("What happened").click()
        expect_in_view(dialog.locator("details"), *working_parts(dialog))
        button.dispatch_event("click")
        expect(dialog).to_have_count(0)


def test_escape_back_and_close_return_to_the_same_place(visit):
    page = visit(f"book/{NEIGHBORS}.html#experiment-how_many", **PROJECTOR)
    unit, dialog = page.locator("#experiment-how_many"), page.locator("dialog.enlarged")
    button = unit.locator(".experiment .enlarge")
    page.evaluate("scrollBy(0, -123)")
    top = page.evaluate("scrollY")
    ways_out = {
        "3": lambda: page.keyboard.press("Escape"),
        "5": page.go_back,
        "7": button.click,
        "9": lambda: page.evaluate("document.exitFullscreen()"),  # As a real Escape key does.
    }
    for k, leave in ways_out.items():
        button.click()
        page.wait_for_function("document.fullscreenElement")
        expect(button).to_have_text("Close")
        page.keyboard.press("ArrowRight")  # This must not turn the page.
        dialog.get_by_role("slider").press("ArrowRight")
        leave()
        expect(dialog).to_have_count(0)
        page.wait_for_function("top => !document.fullscreenElement && scrollY === top", arg=top)
        expect(button).to_be_focused()
        expect(unit.locator("output")).to_have_text(k)
        assert page.url.endswith(f"{NEIGHBORS}.html?how_many.k={k}#experiment-how_many")
    page.go_back()
    assert page.url == "about:blank"


def test_the_address_names_what_is_enlarged_and_a_reload_keeps_it(visit):
    page = visit(f"book/{NEIGHBORS}.html#experiment-how_many", **LAPTOP)
    page.evaluate("delete Element.prototype.requestFullscreen")
    page.locator("#experiment-units .enlarge").last.click()
    assert page.url.endswith("#experiment-units")
    entries, dialog = page.evaluate("history.length"), page.locator("dialog.enlarged")
    page.reload()
    expect(dialog.locator("[data-name=units]")).to_be_visible()
    assert page.evaluate("history.length") == entries
    page.go_back()
    expect(dialog).to_have_count(0)
    page.go_forward()
    expect(dialog.locator(".question")).to_be_visible()


def test_a_phone_can_read_a_figure_and_drag_a_point(visit):
    page = visit(NEIGHBORS, **PHONE)
    dialog = page.locator("dialog.enlarged")
    page.locator(".still .enlarge").first.tap()
    assert pixels_of_a_tick_label(dialog.locator("img")) > 13
    expect_in_view(dialog.locator("img"))
    dialog.get_by_role("button", name="Close").tap()
    expect(dialog).to_have_count(0)

    page.locator("#experiment-drag_the_query .experiment .enlarge").tap()
    x, y = middle(dialog.locator(".experiment-handle"))
    page.touchscreen.tap(x + 80, y)
    expect(dialog.get_by_role("status")).to_contain_text("is B")
    expect_in_view(dialog.get_by_role("status"), dialog.get_by_role("button", name="Close"))
