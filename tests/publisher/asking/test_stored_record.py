"""A reader's record that a release saved opens whole."""

import json

import pytest
from playwright.sync_api import expect
from project import RELEASED


@pytest.mark.usefixtures("forget")
@pytest.mark.parametrize(
    "file", sorted(RELEASED.glob("*/record.json")), ids=lambda p: p.parent.name
)
def test_a_released_record_loads_and_is_saved_again_with_every_answer(visit, file):
    page = visit("review")
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator(".review-message")).to_contain_text("added")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    before, after = (json.loads(path.read_bytes()) for path in (file, download.value.path()))
    assert after["answers"] == before["answers"] != {}
