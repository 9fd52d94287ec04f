"""The first minute, and what a tap brings into view on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.controls import press
from tests.browser.journey import cell, figure

PHONE = {"phone": True, "viewport": {"width": 390, "height": 760}}
ON_TOP = """(one) => {
  const box = one.getBoundingClientRect()
  return one.closest(".panel, .groupings").contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 2))
}"""


def expect_in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)
    assert locator.evaluate(ON_TOP)


@pytest.mark.parametrize(("way", "name"), [("Learn the", "learn"), ("homework", "check"), ("my model", "data")])
def test_a_first_visit_offers_three_ways_on_once(visit, server, way, name):
    page = visit(**PHONE)
    expect_in_view(page.locator("#welcome"))
    page.get_by_role("button", name=way).tap()
    expect(page.locator(f"#page-{name}")).to_be_visible()
    page.goto(server.url)
    expect(page.locator("#page-explore")).to_be_visible()
    expect(page.locator("#welcome")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_the_picture_is_in_view_with_a_cell_flipped_on_the_first_visit(visit, locale):
    page = visit(locale=locale, **PHONE)
    value = page.locator("#figure-heading strong")
    before = value.text_content()
    cell(page, "true:0:0").tap()
    expect(value).not_to_have_text(before)
    for part in (value, page.locator("[data-picture]"), cell(page, "true:0:0"), page.locator("#welcome")):
        expect_in_view(part)


def test_on_a_laptop_the_live_board_is_on_the_first_screen_and_links_skip_the_welcome(visit):
    page = visit(viewport={"width": 1280, "height": 720})
    for part in ("#welcome", ".grids", ".report-panel", "[data-picture]"):
        expect_in_view(page.locator(part))
    expect(visit("?example=photos").locator("#welcome")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_the_board_starts_in_the_top_quarter(visit, locale):
    page = visit("?example=mail", locale=locale, **PHONE)
    for name, board in (("explore", ".grids"), ("compare", ".groupings"), ("check", ".grids")):
        page.locator(f"nav [data-go={name}]").tap()
        assert page.locator(f"#page-{name} {board}").bounding_box()["y"] < 760 / 4


@pytest.mark.parametrize("example", ["photos", "rare", "pets"])
def test_the_picture_and_value_are_in_view_with_a_flipped_cell_or_a_tapped_number(visit, example):
    page = visit(f"?example={example}&show=macro.recall", **PHONE)
    value = page.locator("#figure-heading strong")
    before = value.text_content()
    cell(page, "pred:2:1" if example == "photos" else "pred:4:1" if example == "rare" else "pred:5:1").tap()
    expect(value).not_to_have_text(before)
    for tapped in (None, "weighted.f1", "sample:1.tp"):
        if tapped:
            figure(page, tapped).tap()
            expect(page.locator(f'[data-picture="{tapped}"]')).to_be_visible()
            expect(value).to_have_text(figure(page, tapped).text_content())
        expect_in_view(value)
        expect_in_view(page.locator("[data-picture]"))


def test_compare_shows_one_readable_picture_with_every_value_while_the_data_is_edited(visit):
    page = visit("compare?example=photos", **PHONE)
    page.locator(".values button", has_text="samples").tap()
    picture = page.locator('[data-picture="samples.recall"]')
    cell(page, "pred:0:0").tap()
    expect(page.locator(".values button", has_text="samples")).to_contain_text("0.61")
    expect_in_view(picture)
    expect_in_view(page.locator(".values"))
    assert picture.locator("text", has_text="sky").bounding_box()["height"] >= 12


@pytest.mark.parametrize("example", ["photos", "mail"])
def test_the_verdict_is_in_view_with_check(visit, example):
    page = visit(f"check?example={example}", **PHONE)
    page.locator("[name=result]").fill("0.123")
    page.locator("form .primary").tap()
    expect(page.locator("[data-verdict]")).to_be_in_viewport(ratio=0.9)


def test_the_menu_holds_the_other_controls_and_closes(visit):
    page = visit("?example=photos", **PHONE)
    assert page.locator(".top-bar, .toolbar").locator("button:visible, select:visible").count() <= 6
    press(page, "Matrix")
    expect(page.locator("[data-count]")).to_have_count(9)
    expect(page.locator("#menu")).to_be_hidden()
    press(page, "Hide answers")
    expect(figure(page, "macro.f1")).to_have_text("?")
