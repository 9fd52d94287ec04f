import pytest
from playwright.sync_api import expect

from avglens.ui.assets import style_sheet
from tests.browser.controls import press
from tests.browser.journey import cell

LIGHT, DARK = "rgb(249, 249, 247)", "rgb(16, 20, 26)"
IS_COVERED_BY = """(cell, [selector, side]) => {
  const [box, heading] = [cell.closest(".scroll"), cell.closest("table").querySelector(selector)]
  box.scrollIntoView({ block: "center" })
  box.scrollBy({ [side]: cell.getBoundingClientRect()[side] - box.getBoundingClientRect()[side] })
  const { x, y } = cell.getBoundingClientRect()
  return document.elementFromPoint(x + 8, y + 8).closest("th") === heading
}"""


@pytest.mark.parametrize("phone", [False, True])
def test_the_switch_speaks_chinese_recolours_the_picture_and_is_remembered(visit, phone):
    page = visit(phone=phone, locale="zh-CN")
    expect(page.get_by_test_id("stMainMenuButton")).to_be_hidden()
    name = page.locator("[data-picture] text", has_text="照片 1")
    light = name.evaluate("(text) => text.style.fill")
    press(page, "切换到深色")
    expect(name).not_to_have_css("fill", light)
    expect(page.locator("#open-menu")).to_be_focused()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", DARK)


def test_the_theme_follows_the_device_until_the_other_is_chosen(visit):
    page = visit(color_scheme="dark")
    body = page.locator("body")
    expect(body).to_have_css("background-color", DARK)
    press(page, "Switch to light")
    press(page, "Switch to dark")
    page.emulate_media(color_scheme="light")
    expect(body).to_have_css("background-color", LIGHT)


def test_no_colour_needs_light_dark():
    assert "light-dark(" not in style_sheet()


def test_the_focused_cell_and_its_twin_have_different_rings(visit):
    page = visit()
    cell(page, "true:0:0").focus()
    page.keyboard.press("ArrowRight")
    expect(cell(page, "true:0:1")).to_have_css("outline-style", "solid")
    expect(cell(page, "pred:0:1")).to_have_css("outline-style", "dashed")


def test_closing_a_drawer_gives_the_focus_back_to_its_button(visit):
    page = visit()
    for name in ("Rows & labels", "Options", "Share", "Markdown"):
        opener = page.get_by_role("button", name=name)
        if name == "Options":
            page.locator("#open-menu").press("Enter")
        opener.press("Enter")
        opener = page.locator("#open-menu") if name == "Options" else opener
        page.get_by_role("button", name="Close").press("Escape" if name == "Options" else "Enter")
        expect(page.get_by_role("button", name="Close")).to_have_count(0)
        expect(opener).to_be_focused()


@pytest.mark.parametrize(
    ("path", "button"), [("?", '[data-cell="true:8:8"]'), ("compare?tool=whatif&", '[data-move="8:8"]')]
)
def test_headings_stay_in_view_and_cover_a_focused_cell_that_scrolls_under_them(visit, path, button):
    rows = ",".join(["01" * 10] * 30)
    page = visit(f"{path}true={rows}&pred={rows}", viewport={"width": 860, "height": 900})
    page.locator(button).press("ArrowDown")
    for heading, side in (("thead th:nth-of-type(9)", "top"), ("tr:has(:focus) th", "left")):
        page.locator(":focus").evaluate("(cell) => cell.scrollIntoView({ block: 'center', inline: 'center' })")
        assert page.locator(":focus").evaluate(IS_COVERED_BY, [heading, side])
