"""Questions, drills and the record, in the browser."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.numbers import FORMS
from support.screens import PHONE

from lspc_book.asking.format import find_questions

SHARING = "08_multitask_alignment"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw Error('Denied.'); }})"
pytestmark = pytest.mark.usefixtures("forget")


def choose(question, right):
    key = question.get_attribute("data-key")
    option = question.locator(f"input[value={key}]" if right else f"input:not([value={key}])").first
    option.check()
    return option.get_attribute("value")


def verdict_of(question):
    return question.page.locator(f"#{question.get_attribute('id')}-verdict")


def answer(question, right):
    choose(question, right)
    verdict_of(question).get_by_role("button").click()
    expect(question).to_have_attribute("data-result", "right" if right else "wrong")


def expect_totals(page, right, wrong):
    expect(page.locator(".review-total")).to_contain_text(f"{right} right, {wrong} wrong,")
    expect(page.locator(".question")).to_have_count(wrong)


def with_a_record(visit, base=None):
    questions = visit(SHARING, base).locator(".question")
    for number, right in enumerate([True, False, False]):
        answer(questions.nth(number), right)
    expect_totals(page := visit("review", base), 1, 2)
    return page


def test_a_prediction_is_judged_once_the_slider_has_moved(visit):
    unit = visit(SHARING).locator("#experiment-how_much")
    question, verdict = unit.locator(".question"), unit.locator(".verdict [role=status]")
    unit.get_by_role("slider").fill("0")  # Nothing is locked, and nothing is judged.
    choice = choose(question, right=False)
    assert question.get_attribute("data-result") is None and not verdict.inner_text()
    unit.get_by_role("slider").fill("8")
    expect(question).to_have_attribute("data-result", "wrong")
    feedback = unit.locator("details li").filter(has_text=f"({choice})")
    expect(verdict).to_contain_text(feedback.text_content())

    choose(question, right=True)
    expect(verdict).to_be_empty()
    unit.get_by_text("What happened").click()
    expect(question).to_have_attribute("data-result", "right")
    unit.page.reload()  # The first answer is the one that was kept.
    expect(question).to_have_attribute("data-result", "wrong")


def test_a_question_by_keyboard_and_by_name(visit):
    page = visit(SHARING)
    question = page.locator(".question").last
    expect(page.get_by_role("group", name=question.locator("p").first.inner_text())).to_be_visible()
    button = verdict_of(question).get_by_role("button", name="Check my answer")
    button.press("Enter")
    expect(verdict_of(question)).to_contain_text("Choose an option first")
    question.get_by_role("radio", name="(a)").focus()
    page.keyboard.press("ArrowRight")  # This must neither turn the page nor give the answer.
    expect(question.get_by_role("radio", name="(b)")).to_be_checked()
    assert question.get_attribute("data-result") is None
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert question.get_attribute("data-result") in ("right", "wrong")


def test_the_review_asks_the_missed_ones_again(visit, base):
    page = with_a_record(visit, base)
    expect(page.locator(".review-state.wrong")).to_have_count(2)
    first, second = page.locator(".question").all()
    answer(first, right=True)
    answer(second, right=False)
    answer(second, right=True)  # The verdict had named the key.
    page.reload()
    expect_totals(page, 2, 1)
    page.locator(".review-again .review-passage").click()
    expect(page.locator(":target .question")).to_be_in_viewport()


def test_every_question_links_to_its_passage(visit, site, chapters):
    page = visit("review")
    expect_totals(page, 0, 0)
    links = page.locator(".review-passage").evaluate_all(
        "all => all.map(a => a.getAttribute('href'))"
    )
    assert len(links) == sum(len(find_questions(c.notebook)) for c in chapters.values())
    for name, anchor in (link.split("#") for link in links):
        assert f'id="{anchor}"' in (site / "book" / name).read_text("utf-8"), (name, anchor)


def test_the_record_is_saved_cleared_and_loaded_and_a_bad_file_loses_nothing(visit, tmp_path):
    page = with_a_record(visit)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    saved = download.value.path().read_text("utf-8")
    record, message = json.loads(saved), page.locator(".review-message")
    assert (record["format"], record["version"], len(record["answers"])) == ("lspc-record", 1, 3)

    def load(text, reply):
        (tmp_path / "record.json").write_text(text, "utf-8")
        message.evaluate("message => message.textContent = ''")
        page.locator("[type=file]").set_input_files(tmp_path / "record.json")
        expect(message).to_contain_text(reply)

    for text, reply in [
        (saved[:-20], "damaged"),
        ("null", "damaged"),
        (json.dumps(record | {"answers": record["answers"] | {"x": 1}}), "damaged"),
        (json.dumps(record | {"version": 2}), "later version"),
        (saved.replace(SHARING, "another"), "another book"),
    ]:
        load(text, reply)
    page.reload()
    expect_totals(page, 1, 2)

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Clear").click()
    expect_totals(page, 0, 0)
    changed = next(entry for entry in record["answers"].values() if entry["right"])
    changed["version"] = "an earlier question"
    load(json.dumps(record), "added")
    expect_totals(page, 0, 2)
    load("\ufeff" + saved, "added")  # As Notepad may save it.
    expect_totals(page, 1, 2)


def test_two_books_on_one_host_keep_two_records(visit, site, tmp_path):
    with_a_record(visit)
    (tmp_path / "other").symlink_to(site)
    expect_totals(visit("review", f"{(tmp_path / 'other').as_uri()}/"), 0, 0)


def test_with_storage_off_the_questions_work(browser, site):
    with browser.new_page() as page:
        page.add_init_script(NO_STORAGE)
        page.goto((site / "book" / f"{SHARING}.html").as_uri())
        answer(page.locator(".question").first, right=False)
        page.goto((site / "book" / "review.html").as_uri())
        expect(page.locator(".review-message")).to_contain_text("keeping no record")


def test_the_page_reads_a_number_as_the_notebook_does(visit):
    found = visit("practice").evaluate("forms => forms.map(readNumber)", list(FORMS))
    assert found == [value and pytest.approx(value) for value in FORMS.values()]


def test_every_drill_marks_every_draw(visit):
    page = visit("practice")
    assert page.locator(".drill").count() >= 12
    mistakes = page.locator(".drill").evaluate_all("""drills => drills.flatMap(drill => {
        const { draws } = JSON.parse(drill.querySelector("script").textContent), wrong = [];
        if (new Set(draws.map(draw => draw.question)).size < 8) wrong.push("repeats");
        for (const { question, parts } of draws) {
            const shown = drill.querySelector(".drill-question").textContent;
            if (shown !== question) wrong.push(question);
            parts.forEach(({ answer, slips }, i) => {
                const row = drill.querySelectorAll(".drill-part")[i];
                for (const [typed, said] of [[answer.toFixed(2), "Right."], ...slips]) {
                    row.querySelector("input").value = typed;
                    drill.querySelector("form").requestSubmit();
                    if (row.querySelector("p").textContent !== said) wrong.push(said);
                }
            });
            drill.querySelector(".draw-again").click();
        }
        return wrong.map(what => `${drill.dataset.name}: ${what}`);
    })""")
    assert mistakes == []


def test_a_drill_gives_a_hint_and_a_link_keeps_its_draw(visit):
    page = visit("practice")
    drill = page.locator(".drill").first
    field, opening = (
        drill.get_by_role("textbox").first,
        drill.locator(".drill-question").inner_text(),
    )
    field.fill("<img src=x>")
    field.press("Enter")
    expect(drill.get_by_role("status").first).to_contain_text("Type a number")
    drill.get_by_text("Worked steps").click()
    drill.get_by_role("button", name="Draw again").click()
    expect(field).to_have_value("")
    expect(drill.locator("li").first).to_be_hidden()
    second = drill.locator(".drill-question").inner_text()
    page.reload()
    assert drill.locator(".drill-question").inner_text() == second != opening


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["light", "dark"])
def test_axe_finds_nothing_in_a_verdict_or_the_review(visit, options):
    def violations(page, part):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        found = Axe().run(page, part, {"preload": False, "iframes": False}).response["violations"]
        return [(v["id"], v["nodes"][0]["html"]) for v in found]

    page = visit(SHARING, **options)
    for number, right in enumerate([True, False]):
        answer(page.locator(".question").nth(number), right)
    assert violations(page, ".question, .verdict") == []
    expect_totals(page := visit("review", **options), 1, 1)
    answer(page.locator(".question"), right=False)
    assert violations(page, ".review") == []
