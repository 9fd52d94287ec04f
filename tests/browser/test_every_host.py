import pytest
from playwright.sync_api import expect
from sklearn.metrics import f1_score

from tests.browser import journey


@pytest.mark.parametrize("host", ["streamlit", "site"])
def test_editing_pointing_a_check_and_a_lesson(visit, server, site, host):
    root = site if host == "site" else server.url
    page = visit(root=root)
    true, pred = journey.edit(page)
    journey.point(page)

    page.get_by_role("link", name="Check", exact=True).click()
    answer = page.locator(".page-check").get_by_role("textbox").first
    for typed, verdict in ((0.123, "wrong"), (f1_score(true, pred, average="micro"), "right")):
        answer.fill(f"{typed:.3f}")
        answer.press("Enter")
        expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", verdict)

    page = visit("learn?lesson=3&step=2", root)
    page.get_by_role("button", name="0.57").click()
    expect(page.locator("#lesson-feedback")).to_contain_text("You will meet it later as micro")
    expect(page.locator('[data-picture="macro.recall"]')).to_be_visible()
    for step in (3, 4):
        page.locator("#lesson-next").click()
        expect(page.get_by_text(f"Step {step} of 5")).to_be_visible()
    journey.cell(page, "pred:3:2").click()
    expect(page.locator(".lesson")).to_contain_text("You did it.")
