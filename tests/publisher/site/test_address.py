"""A link lands on the top of its experiment, and the address agrees with what is shown."""

import pytest
from playwright.sync_api import expect
from support.screens import LAPTOP, NEIGHBORS, expect_in_view, working_parts


def test_the_welcome_page_opens_on_a_whole_experiment(visit):
    page = visit("intro", **LAPTOP)
    expect_in_view(page.locator("article h1"), *working_parts(page.locator(".experiment").first))
    assert page.evaluate("scrollY") == 0

    box = page.locator("#experiment-rotation")
    slider = box.get_by_role("slider")
    slider.evaluate("slider => slider.scrollIntoView({block: 'end'})")
    expect(box.get_by_role("status")).not_to_be_in_viewport()
    slider.click()
    expect_in_view(*working_parts(box))


@pytest.mark.parametrize(
    ("wanted", "shown", "noted"),
    [
        ("0.80#experiment-rotation", "0.8", False),
        ("0.25", "0.3", True),
        ("7", "1.6", True),
        ("<b>x", "0.15", True),
        ("", "0.15", True),
    ],
)
def test_a_link_opens_on_the_nearest_stop(visit, wanted, shown, noted):
    page = visit(f"book/intro.html?rotation.rot={wanted}", **LAPTOP)
    unit = page.locator("#experiment-rotation")
    expect(unit.locator("output")).to_have_text(shown)
    query = "" if shown == "0.15" else f"?rotation.rot={shown}"
    assert page.url.endswith(f"intro.html{query}#experiment-rotation")
    expect_in_view(unit.locator("p").first, *working_parts(unit))
    if noted:
        expect(unit.get_by_role("note")).to_contain_text(
            f"rot = {wanted}, so it shows rot = {shown}"
        )
        unit.get_by_role("slider").press("ArrowLeft")
    expect(unit.get_by_role("note")).to_be_hidden()


def test_back_and_forward_bring_their_settings(visit):
    page = visit(NEIGHBORS, **LAPTOP)
    box = page.locator("#experiment-how_many")
    result = box.locator(".experiment-text")
    opening = result.inner_text()
    page.locator("#pst-page-toc-nav a").first.click()
    box.get_by_role("slider").fill("2")
    expect(result).not_to_have_text(opening)
    moved = result.inner_text()
    for step, k, text in [(page.go_back, "1", opening), (page.go_forward, "5", moved)]:
        step()
        expect(box.locator("output")).to_have_text(k)
        expect(result).to_have_text(text)
        assert ("how_many.k=5" in page.url) == (k == "5")


def test_a_held_key_stays_within_safaris_limit(visit):
    """Safari allows 100 changes of address in 30 seconds. The clock here is the test's own."""
    page = visit("intro", **LAPTOP)
    changes = page.evaluate("""async () => {
        const slider = document.querySelector("[name=rot]"), replace = history.replaceState;
        let [now, changes] = [performance.now(), 0];
        performance.now = () => now;
        history.replaceState = (...given) => (changes++, replace.apply(history, given));
        for (let press = 1; press <= 900; press++, now += 1000 / 30) {
            slider.value = press < 900 ? press % 5 : 6;
            slider.dispatchEvent(new Event("change", { bubbles: true }));
        }
        delete performance.now;
        const real = performance.now.bind(performance), ahead = now - real();
        performance.now = () => real() + ahead;
        return changes;
    }""")
    assert 60 < changes < 100
    page.wait_for_url("**/intro.html?rotation.rot=0.8#experiment-rotation")
