"""A classroom's Wi-Fi: slow, away for a while, or silent."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.controls import press
from tests.browser.journey import cell, figure

ACT = "**/avglens/act"
CSV = {"name": "labels.csv", "mimeType": "text/csv", "buffer": b"y_true,y_pred\ncat,cat\ncat,dog\ndog,dog\n"}


def delay_replies(page, milliseconds):
    script = "(ms) => { const real = fetch; window.fetch = (...call) => real(...call).then((reply) =>"
    page.evaluate(script + " new Promise((done) => setTimeout(done, ms, reply))) }", milliseconds)


def test_edits_made_offline_apply_to_what_was_on_the_screen(visit):
    page = visit()
    page.get_by_role("button", name="Rows & labels").click()
    expect(page.locator("#drawer-names")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("button", name="Remove sky").click()
    page.get_by_role("button", name="Remove dog").click()
    cell(page, "pred:0:3").click()
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    page.get_by_label("Weight of photo 1").press("End")
    page.keyboard.type("/2\n")
    page.get_by_label("Name of label 4").fill("ship")
    page.get_by_role("link", name="Compare").click()
    page.context.set_offline(False)
    expect(page.locator(".page-compare")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/compare\?true=11,10,10&pred=01,01,10&name=tree&name=ship&.*weight=0.5,1,1"))


def test_the_page_stays_on_show_through_a_change_of_page_while_the_network_is_silent(visit):
    page = visit()
    is_silent = False

    def connect(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: is_silent or server.send(message))

    page.route_web_socket("**/stream", connect)
    page.reload()
    expect(figure(page, "macro.recall")).to_have_text("0.42")
    is_silent = True
    page.route(ACT, lambda route: route.abort())
    page.get_by_role("link", name="Check").click()
    page.wait_for_timeout(1000)
    expect(page.get_by_text("The server is not answering")).to_be_visible(timeout=5000)
    page.unroute(ACT)
    expect(page.locator(".page-check")).to_be_visible()


def test_a_fault_in_one_action_loses_no_other(visit):
    page = visit()
    page.context.set_offline(True)
    cell(page, "pred:0:0").click()
    press(page, "Swap")
    cell(page, "pred:0:1").click()
    page.route(
        ACT, lambda route: route.fulfill(status=400) if '"swap"' in route.request.post_data else route.fallback()
    )
    page.context.set_offline(False)
    expect(page).to_have_url(re.compile("true=1111,1110,1100&pred=1110,"))
    expect(page.get_by_text("That did not work")).to_be_visible()


def test_a_double_click_removes_one_entry_and_turns_one_step(visit):
    page = visit()
    page.get_by_role("button", name="Rows & labels").click()
    page.get_by_role("button", name="Remove sky").dblclick(delay=120)
    page.get_by_role("link", name="Learn").click()
    page.locator("#lesson-next").dblclick(delay=120)
    page.get_by_role("link", name="Explore").click()
    expect(page).to_have_url(re.compile("name=tree&name=dog&name=boat&"))
    page.get_by_role("link", name="Learn").click()
    expect(page).to_have_url(re.compile("lesson=1&step=2"))


def test_a_file_chosen_offline_is_sent_later(visit):
    page = visit("data")
    page.context.set_offline(True)
    page.set_input_files("#data-file-0", CSV)
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator('[data-headline="macro.f1"]')).to_have_text("0.6667")


def test_a_request_that_gets_no_answer_is_made_again(visit):
    page = visit()
    page.route(ACT, lambda route: None, times=1)
    cell(page, "pred:0:0").click()
    expect(figure(page, "sample:0.recall")).to_have_text("0.50")


def test_a_long_reply_gets_through_though_the_server_says_wait_before_each_try(visit):
    page = visit()
    page.evaluate("""() => {
      const [real, timeout] = [fetch, AbortSignal.timeout]
      let tries = 0
      AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms / 10)
      window.fetch = async (url, request) => {
        if (url.endsWith("/act") && ++tries % 2) return Response.json({ retry: "retry", upload: null })
        await new Promise((done) => setTimeout(done, 900))
        return real(url, request)
      }
    }""")
    cell(page, "pred:0:0").click()
    expect(figure(page, "sample:0.recall")).to_have_text("0.50")


def test_a_failed_first_request_says_so_and_is_made_again(visit):
    page = visit()
    page.route(ACT, lambda route: route.fulfill(status=400))
    page.reload()
    expect(page.locator('[data-trouble="failed"]')).to_be_visible()
    page.unroute(ACT)
    expect(figure(page, "macro.recall")).to_have_text("0.42")


@pytest.mark.parametrize("stored", ["{", "null", '{"state": 7, "actions": [null, {"page": 3}]}'])
def test_damaged_storage_still_gives_a_page(visit, stored):
    page = visit()
    page.add_init_script(f"for (const area of [sessionStorage, localStorage]) area.setItem('avglens:/', {stored!r})")
    page.reload()
    expect(figure(page, "macro.recall")).to_have_text("0.42")


def test_a_late_reply_keeps_the_progress_made_in_another_tab(visit, server):
    slow = visit("practice?seed=42")
    other = slow.context.new_page()
    other.goto(f"{server.url}practice?seed=27")
    expect(other.get_by_role("button", name="Show solution")).to_be_visible()
    held = []
    slow.route(ACT, lambda route: held.append(route), times=1)
    slow.get_by_role("button", name="Show solution").click()
    other.get_by_role("button", name="Show solution").click()
    expect(other.locator('[data-topic="macro"]')).to_contain_text("0 of 1")
    held[0].continue_()
    for topic in ("micro", "macro"):
        expect(slow.locator(f'[data-topic="{topic}"]')).to_contain_text("0 of 1")


def test_back_to_an_older_address_says_that_undo_has_the_newer_work(visit, server):
    page = visit("?example=rare")
    page.goto(f"{server.url}?example=photos")
    cell(page, "pred:0:0").click()
    expect(figure(page, "sample:0.recall")).to_have_text("0.50")
    page.go_back()
    expect(page.get_by_text("Undo brings yours back")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page).to_have_url(re.compile("pred=1010,0011,1100"))


def test_clear_empties_the_steps_on_a_slow_line(visit):
    page = visit("check?way=steps")
    delay_replies(page, 700)
    boxes = page.locator("#check-form form input")
    for at in range(3):
        boxes.nth(at).fill("7")
    page.get_by_role("button", name="Clear").click()
    press(page, "Options")
    expect(page.locator("#drawer-options")).to_be_visible()
    assert set(boxes.evaluate_all("(boxes) => boxes.map((box) => box.value)")) == {""}


def test_escape_during_a_composition_leaves_the_drawer_open(visit):
    page = visit()
    page.get_by_role("button", name="Rows & labels").click()
    page.get_by_label("Name of label 1").dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    cell(page, "pred:0:0").click()
    expect(figure(page, "sample:0.recall")).to_have_text("0.50")
    expect(page.locator("#drawer-names")).to_be_visible()
