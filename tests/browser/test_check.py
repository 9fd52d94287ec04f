import re

import pytest
from playwright.sync_api import expect

from tests.browser.journey import cell
from tests.browser.test_classroom import OVERFLOW, serious_violations


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def test_from_a_wrong_answer_through_the_diagnosis_to_the_right_one(visit):
    page = visit("check?show=macro.f1")
    answer, verdict = page.get_by_role("textbox").first, page.locator("[data-verdict]")
    enter(answer, "0.5357")
    expect(page.locator("[data-slip]").first).to_contain_text("Another definition of F1")
    expect(verdict).to_be_in_viewport(ratio=1)
    expect(answer).to_be_focused()
    button(page, "Show the picture and working").click()
    expect(page.locator("[data-picture='macro.f1']")).to_be_visible()
    expect(page.locator("#check-working")).to_be_focused()
    enter(answer, "(1/2 + 1/2 + 1 + 0) ÷ 4")
    expect(verdict).to_have_attribute("data-verdict", "right")

    cell(page, "pred:0:0").click()
    expect(verdict).to_have_count(0)
    expect(page.locator("[data-picture]")).to_have_count(0)
    page.reload()
    expect(answer).to_have_value("(1/2 + 1/2 + 1 + 0) ÷ 4")


def test_when_nothing_fits_the_steps_light_the_miscounted_cells(visit):
    page = visit("check?show=macro.recall")
    enter(page.get_by_role("textbox").first, "0.9137")
    button(page, "Check my steps").click()
    expect(page).to_have_url(re.compile("way=steps"))
    page.get_by_label("FN of sky").fill("1")
    button(page, "Blank report").click()
    button(page, "Steps").click()
    expect(page.get_by_label("FN of sky")).to_have_value("1")
    enter(page.get_by_label("score of sky"), "1/2")
    expect(page.locator("[data-verdict]")).to_contain_text("FN of sky")
    expect(page.get_by_label("score of sky")).to_have_accessible_description("follows")
    for lit in (cell(page, "true:0:0"), cell(page, "pred:1:0"), page.locator(".hits .fn0").first):
        expect(lit).to_have_css("outline-width", "4px")
    expect(cell(page, "true:0:1")).to_have_css("outline-style", "none")


@pytest.mark.parametrize("options", [{}, {"phone": True, "color_scheme": "dark", "locale": "zh-CN"}])
def test_each_way_is_accessible_with_its_verdict_on_show(visit, options):
    page = visit("check?show=weighted.f1", **options)
    sheets = [
        {"result": "0.50"},
        {"label0-recall": "1/3", "macro-f1": "0.54", "samples-f1": "?"},
        {"tp:0": "1", "fn:0": "1", "score:0": "2/3", "score:2": "0.3", "score:3": "?"},
        {"text": "a 1.00 0.50 0.67 2\nb 0.50 1.00 0.67 1\nmacro avg 0.75 0.57 0.67 3"},
    ]
    for way, typed in zip((0, 1, 2, 4), sheets, strict=True):
        page.locator(".ways button").nth(way).click()
        expect(page.locator(".ways button").nth(way)).to_have_attribute("aria-pressed", "true")
        for field, text in typed.items():
            page.locator(f"[name='{field}']").fill(text)
        page.locator("form .primary").click()
        expect(page.locator("[data-verdict=wrong]")).to_be_visible()
        assert not serious_violations(page)
        assert not (options and page.evaluate(OVERFLOW))
    page.locator(".ways button").nth(3).click()
    expect(page.locator(".worked").first).to_be_visible()
    assert not serious_violations(page)
    assert not (options and page.evaluate(OVERFLOW))


def test_on_a_phone_a_sums_slip_comes_into_view_and_its_cells_are_outlined(visit):
    page = visit("check?show=macro.recall", phone=True)
    enter(page.get_by_role("textbox").first, "(1/4 + 1/3 + 1 + 0) / 4")
    expect(page.locator("[data-slip=miscounted]")).to_be_in_viewport(ratio=1)
    expect(cell(page, "true:0:0")).to_have_css("outline-width", "4px")


def test_the_whole_solution_leads_to_a_working_lights_its_cells_and_downloads(visit):
    page = visit("check?way=solution")
    button(page, "recall of tree: 0.33").click()
    working = page.locator(".worked:focus")
    expect(working).to_contain_text("recall of tree")
    working.locator(".ink-tp").first.hover()
    expect(cell(page, "true:2:1")).to_have_css("outline-style", "solid")
    expect(cell(page, "true:2:1")).to_be_in_viewport()
    with page.expect_download() as download:
        button(page, "Markdown").click()
    assert download.value.path().read_text("utf-8").count("### ") == 32
