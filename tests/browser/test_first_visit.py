"""What a first visit to the Streamlit host downloads, and in which order the page appears."""

from playwright.sync_api import expect

from tests.browser.journey import cell, figure


def test_the_board_works_before_plotly_has_loaded(browser, server):
    with browser.new_context(locale="en-GB") as context:
        page, held = context.new_page(), []
        page.route("**/plotly-*.js", lambda route: held.append(route))
        page.goto(server.url, wait_until="commit")
        before = figure(page, "micro.recall").text_content()
        cell(page, "pred:0:0").click()
        expect(figure(page, "micro.recall")).not_to_have_text(before)
        assert held and not page.locator("[data-picture]").count()
        page.unroute("**/plotly-*.js")
        expect(page.locator("[data-picture]")).to_be_visible()


def test_a_first_visit_is_small(visit):
    page = visit()
    page.wait_for_selector("[data-picture]")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 1e6 < sum(sizes) < 2.8e6
