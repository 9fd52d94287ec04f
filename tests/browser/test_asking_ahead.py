"""The reply to a likely click is fetched and drawn before the click, and must never show unless it lands."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.journey import cell, figure

ACT = "**/avglens/act"
# What is drawn, less the ids that plotly makes up.
DRAWN = """() => [...document.querySelectorAll(".plot > div")].map((layer) => [
  layer.style.zIndex,
  ...[...layer.querySelectorAll("text, path")].map((part) => [
    part.textContent, part.style.fill, ...["d", "x", "y"].map((name) => part.getAttribute(name)),
  ].join()).sort(),
])"""


def rest_on(page, name):
    with page.expect_response(lambda response: f'"{name}"' in (response.request.post_data or "")) as asked:
        cell(page, name).hover()
    asked.value.finished()


def test_a_click_after_a_rest_needs_no_network(visit):
    page = visit()
    before = figure(page, "micro.recall").text_content()
    rest_on(page, "pred:0:0")
    expect(figure(page, "micro.recall")).to_have_text(before)
    page.context.set_offline(True)
    cell(page, "pred:0:0").click()
    expect(figure(page, "micro.recall")).not_to_have_text(before)


def test_a_click_is_sent_although_asking_ahead_failed(visit):
    page = visit()
    before = figure(page, "micro.recall").text_content()
    page.route(ACT, lambda route: route.abort())
    with page.expect_event("requestfailed"):
        cell(page, "pred:0:0").hover()
    assert page.locator(".avglens").get_attribute("data-shows") == ""
    page.unroute(ACT)
    cell(page, "pred:0:0").click()
    expect(figure(page, "micro.recall")).not_to_have_text(before)


@pytest.mark.parametrize(("path", "rows", "columns"), [("", 6, 5), ("compare", 4, 3), ("compare", 14, 11)])
def test_rests_clicks_undo_and_themes_leave_the_page_that_its_link_opens(visit, path, rows, columns):
    rng = random.Random(rows)
    grids = [[[rng.randrange(2) for _ in range(columns)] for _ in range(rows)] for _ in range(2)]

    def link():
        true, pred = (",".join("".join(map(str, row)) for row in grid) for grid in grids)
        return f"{path}?true={true}&pred={pred}"

    page = visit(link())
    page.wait_for_selector("[data-picture]")
    for turn in range(9):
        row, column = turn % 3, rng.randrange(3)
        rest_on(page, f"pred:{row}:{column}")
        page.wait_for_timeout(rng.choice([0, 250]))
        if turn == 7:
            page.emulate_media(color_scheme="dark")
        if turn % 4 != 1:
            cell(page, f"pred:{row}:{column}").click()
            if turn == 2:
                page.keyboard.press("Control+z")
            else:
                grids[1][row][column] ^= 1
    page.wait_for_url(lambda url: link() in url)
    fresh = visit(link(), color_scheme="dark")
    fresh.wait_for_selector("[data-picture]")
    assert page.locator("[data-figure]").all_text_contents() == fresh.locator("[data-figure]").all_text_contents()
    assert page.evaluate(DRAWN) == fresh.evaluate(DRAWN)


def test_previews_wait_until_the_pointer_leaves_the_grids(visit):
    page, asked = visit(), []
    page.wait_for_function("performance.getEntriesByType('resource').some(({ name }) => name.endsWith('previews'))")
    page.on("request", lambda request: request.url.endswith("previews") and asked.append(request))
    for name in ("pred:0:0", "pred:1:0"):
        cell(page, name).click()
        page.wait_for_timeout(300)
    assert not asked
    with page.expect_request("**/avglens/previews"):
        page.locator(".report-panel h2").hover()


def test_pictures_that_a_phone_leaves_out_are_drawn_when_the_window_widens(visit):
    page = visit("compare", viewport={"width": 390, "height": 760})
    page.wait_for_selector("[data-picture]")
    before = page.url
    cell(page, "pred:0:0").click()
    page.wait_for_url(lambda url: url != before and "pred=1" in url)
    page.set_viewport_size({"width": 1366, "height": 768})
    fresh = visit(page.url, root="")
    for each in (page, fresh):
        expect(each.locator("[data-picture]")).to_have_count(4)
    assert page.evaluate(DRAWN) == fresh.evaluate(DRAWN)


def test_a_cell_is_not_asked_about_on_the_page_that_back_leads_to(visit):
    page, asked = visit("learn"), []
    page.get_by_role("link", name="Explore").first.click()
    expect(page.locator("#page-explore h1")).to_be_focused()
    page.wait_for_selector("[data-picture]")
    page.locator(":focus").blur()
    rest_on(page, "pred:2:3")
    page.on("request", lambda request: request.url.endswith("act") and asked.append(request.post_data_json["actions"]))
    page.go_back()
    page.wait_for_selector("#page-learn")
    page.wait_for_timeout(300)
    assert asked and not any(asked)
