"""Typing, pasting and pointing on a matrix, and the area picture as it is really drawn."""

from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer()
  clipboardData.setData("text/plain", text)
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }))
}"""
BOXES = "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
FILLED_BARS = "[data-picture] .barlayer .trace:nth-child(2) path"


def count(page, place):
    return page.locator(f'[data-count="{place}"]')


def figure(page, name):
    return page.locator(f'[data-figure="{name}"]').first


def test_a_matrix_is_typed_pasted_and_undone_by_keyboard(visit):
    page = visit("?matrix=1,1;1,1")
    count(page, "0:0").focus()
    for key in ("4", "0", "Tab", "2", "0", "ArrowDown", "3", "0", "Home", "ArrowLeft", "1", "0"):
        page.keyboard.press(key)
    expect(figure(page, "accuracy")).to_have_text("0.70")
    page.wait_for_url("**/?matrix=40,20;10,30*")
    count(page, "1:0").evaluate(PASTE, "5\t6\t7\r\n1\t2\t3\r\n")
    expect(count(page, "2:2")).to_have_value("3")
    expect(count(page, "1:0")).to_have_value("5")
    expect(count(page, "1:0")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(count(page, "1:0")).to_have_value("10")
    expect(page.locator("[data-count]")).to_have_count(4)


def test_a_refused_count_stays_until_the_next_edit(visit):
    page = visit("?tp=10,4&fp=2,1&fn=3,6")
    count(page, "0:0").fill("ten")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("not a number")
    expect(count(page, "0:0")).to_have_value("ten")
    page.keyboard.press("7")
    expect(count(page, "0:0")).to_have_value("10")


def test_a_figure_colours_its_counts_and_a_bar_is_tied_to_its_row_and_term(visit):
    page = visit("?example=mail")
    figure(page, "label:urgent.f1").hover()
    expect(page.locator("[data-working]")).to_have_attribute("data-working", "label:urgent.f1")
    letters = page.eval_on_selector_all(".count", "(all) => all.map((one) => getComputedStyle(one, '::after').content)")
    assert ["".join(filter(str.isupper, text)) for text in letters] == ["TP", "FP", "FP", "FN", "", "", "FN", "", ""]
    bar = page.locator(".bar.c1")
    bar.hover()
    expect(page.locator(".chip.hot")).to_contain_text("normal")
    expect(page.locator(".report .line.c1")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    for pointed in page.locator(".chip small").nth(1), page.locator(".report .line.c1 th"):
        pointed.hover()
        expect(bar).to_have_css("outline-style", "solid")
        expect(page.locator(".bar.c0")).to_have_css("outline-style", "none")
    bar.click()
    expect(figure(page, "label:normal.precision")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_bars_slide_to_their_new_widths_unless_motion_is_reduced(visit, motion):
    page = visit("?example=mail&show=macro.f1", reduced_motion=motion)
    expect(page.locator(FILLED_BARS)).to_have_count(3)
    page.evaluate(
        "window.slid = 0; addEventListener('transitionrun', ({ propertyName }) => slid += propertyName == 'd')"
    )
    figure(page, "weighted.f1").click()
    expect(page.locator("[data-picture]")).to_have_attribute("data-picture", "weighted.f1")
    page.evaluate("Promise.all(document.getAnimations().map((one) => one.finished))")
    widths = [box["width"] for box in page.eval_on_selector_all(FILLED_BARS, BOXES)]
    assert np.divide(widths, sum(widths)) == pytest.approx(np.divide([16, 100, 251], 367), abs=0.01)
    assert bool(page.evaluate("slid")) == (motion != "reduce")


@pytest.mark.parametrize("names", [["WWW MMM"] * 4, ["airplane"] * 10, ["紧急邮件"] * 7, ["i"] * 20])
def test_no_words_of_the_area_overlap(visit, names):
    counts = ",".join(str(3**at % 97) for at in range(len(names)))
    named = "".join(f"&name={name}{at}" for at, name in enumerate(names))
    page = visit(f"compare?tp={counts}&fp={counts}&fn={counts}{named}")
    expect(page.locator("[data-picture]")).to_have_count(3)
    boxes = page.eval_on_selector_all("[data-picture] text", BOXES)
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert across <= 0 or down <= 4  # a line's box is higher than its letters
    assert len(boxes) > 20
