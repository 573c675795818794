"""The point that a reader drags over a picture."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.screens import LAPTOP, PHONE, middle

from lspc_helpers import COLORS

UNIT = "#experiment-drag_the_query"


def place(page, x, y):
    """Return where the star at (x, y) is in the window. Its stops are 0, 1, 2 and so on."""
    handle = page.locator(f"{UNIT} .experiment-handle")
    xs, ys = (json.loads(handle.get_attribute(f"data-{axis}s")) for axis in "xy")
    area = page.locator(f"{UNIT} img").bounding_box()
    across, up = xs[0] + x * (xs[1] - xs[0]), ys[0] + y * (ys[1] - ys[0])
    return area["x"] + across * area["width"], area["y"] + (1 - up) * area["height"]


def expect_star(page, x, y):
    expect(page.locator(f"{UNIT} output")).to_have_text([str(x), str(y)])
    expect(page.locator(f"{UNIT} img")).to_have_js_property("complete", True)
    handle = page.locator(f"{UNIT} .experiment-handle")
    assert middle(handle) == pytest.approx(place(page, x, y), abs=1.5)


def color_under_the_handle(page):
    x, y = middle(page.locator(f"{UNIT} .experiment-handle"))
    spot = page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    return "#{:02X}{:02X}{:02X}".format(*Image.open(io.BytesIO(spot)).getpixel((0, 0)))


def test_by_mouse(visit, base):
    page = visit("intro", base, **LAPTOP)
    handle, result = page.locator(".experiment-handle"), page.locator(f"{UNIT} [role=status]")
    invitation = "handle => getComputedStyle(handle, '::after').content"
    assert handle.evaluate(invitation) == '"Drag me"'
    assert color_under_the_handle(page) == COLORS[0]

    page.mouse.move(*middle(handle))
    page.mouse.down()
    page.mouse.move(*place(page, 12.3, 0.8), steps=4)
    expect(result).to_contain_text("is B")  # Before the button is let go.
    expect_star(page, 12, 1)
    assert color_under_the_handle(page) == COLORS[1]
    page.mouse.move(1360, 5)
    page.mouse.up()
    expect_star(page, 16, 6)
    assert handle.evaluate(invitation) == "none"

    page.mouse.click(*place(page, 2.8, 2.2))
    page.mouse.move(*place(page, 10, 5))
    expect_star(page, 3, 2)
    assert page.url.endswith(f"?drag_the_query.star_x=3&drag_the_query.star_y=2{UNIT}")
    page.reload()
    expect_star(page, 3, 2)
    page.locator(UNIT).get_by_role("button", name="Reset").click()
    expect_star(page, 8, 3)


def test_by_arrow_keys(visit):
    page = visit("intro", **LAPTOP)
    page.locator(f"{UNIT} .enlarge").press("Tab")
    expect(page.locator(".experiment-handle")).to_be_focused()
    for key in ["Right", "Right", "Left", "Down", *["Up"] * 6]:
        page.keyboard.press(f"Arrow{key}")
    expect_star(page, 9, 6)
    assert page.url.endswith(f"intro.html?drag_the_query.star_x=9&drag_the_query.star_y=6{UNIT}")
    assert page.evaluate("scrollY") == 0


def test_by_touch(visit):
    page = visit(f"book/intro.html{UNIT}", **PHONE)
    screen = page.context.new_cdp_session(page)

    def swipe(start, end):
        for kind, part in [("Start", 0), ("Move", 0.3), ("Move", 0.6), ("Move", 1), ("End", None)]:
            at = [] if part is None else [[a + part * (b - a) for a, b in zip(start, end)]]
            touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in at]}
            screen.send("Input.dispatchTouchEvent", touch)

    top = page.evaluate("scrollY")
    page.touchscreen.tap(*place(page, 3, 3))
    expect_star(page, 3, 3)
    swipe(place(page, 4, 3), place(page, 13, 6))  # By the handle's edge, a whole step off center.
    expect_star(page, 12, 6)
    page.wait_for_url(f"**/*star_x=12&drag_the_query.star_y=6{UNIT}")
    assert page.evaluate("scrollY") == top

    swipe(place(page, 2, 0), place(page, 2, 8))  # Off the handle, a finger scrolls the page.
    page.wait_for_function("top => scrollY > top", arg=top)
    expect(page.locator(f"{UNIT} output")).to_have_text(["12", "6"])
