"""Whether each slide fits a projector, and can be read."""

from support.screens import PROJECTORS

from lspc_helpers.drawing.look import WIDTH

# Steps through all the slides, and measures each.
SURVEY = """async () => {
    const slide = document.querySelector(".slide"), found = [];
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const shown = (selector) =>
        [...slide.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    const isOutside = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
    };
    const count = Number(document.querySelector(".slide-number").textContent.split("/")[1]);
    while (found.length < count) {
        await document.fonts.ready;
        found.push({
            kind: slide.dataset.kind,
            heading: slide.firstChild.innerText,
            isCut: shown("p, li, math, table, img, input, select, button").some(isOutside),
            text: Math.min(...shown("h2, p, label, td, div.math, strong").map(size)),
            picture: shown("img")[0]?.width,
            pictures: shown("img").length,
            formulas: shown(".slide-parts > div.math").length,
        });
        slide.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
    }
    return found;
}"""


def pixels_of_a_tick_label(picture_width):
    return 11 / 72 * picture_width / WIDTH


def windowed(page):
    page.evaluate("delete Element.prototype.requestFullscreen")  # It is slow, and tested once.
    return page.locator(".slide")


def check_every_slide(page):
    for screen in PROJECTORS:
        page.set_viewport_size(screen)
        page.keyboard.press("Home")
        slides = page.evaluate(SURVEY)
        assert [s for s in slides if s["isCut"] or s["text"] < 20] == []
        assert [s for s in slides if pixels_of_a_tick_label(s.get("picture") or 1e3) < 15] == []
    return slides
