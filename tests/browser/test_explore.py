import re
from urllib.parse import parse_qs, urlencode, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import classification_report

from tests.browser.controls import press
from tests.browser.journey import cell, expect_shown, figure
from tests.servers import Server

SIX_BY_FIVE = "?true=11010,01100,10011,11100,00101,10001&pred=10010,01110,10001,11000,00111,00000"
AWKWARD = ["<b>x</b>", "$a_1%$", "**y**", "7"]
# Holds back every answer of the server by 100 ms.
SLOW_SERVER = """() => {
  const real = fetch
  window.fetch = (...call) => real(...call).then((reply) => new Promise((done) => setTimeout(done, 100, reply)))
}"""
CLICK_AND_WATCH = """async (cells) => {
  let blanks = 0, watching = true
  const watch = () => {
    blanks += document.querySelectorAll("[data-picture] text").length < 30
    if (watching) requestAnimationFrame(watch)
  }
  watch()
  for (const cell of cells) {
    document.querySelector(`[data-cell="${cell}"]`).click()
    await new Promise((done) => setTimeout(done, 30))
  }
  await new Promise((done) => setTimeout(done, 400))
  watching = false
  return blanks
}"""


def marked(page, selector, mark):
    script = "(all, mark) => all.filter((one) => getComputedStyle(one).getPropertyValue(mark) == 1)"
    return page.eval_on_selector_all(selector, script + ".map((one) => one.dataset.cell ?? one.textContent)", mark)


def test_it_opens_on_the_photo_example_with_a_figure_explained(visit):
    page = visit()
    expect_shown(page, "macro.recall")
    expect(figure(page, "macro.recall")).to_have_text("0.42")
    expect(page.locator("[data-working]")).to_contain_text("5/12")
    assert page.locator("[data-picture] text", has_text="+1/8").count() == 2


def test_six_by_five_fits_one_screen(visit):
    page = visit(SIX_BY_FIVE)
    expect_shown(page, "macro.f1")
    for part in ('[data-cell="pred:5:4"]', '[data-figure="samples.support"]', "[data-picture]", "[data-working] li"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("slow", [False, True])
def test_twenty_quick_clicks_lose_none_and_the_picture_never_blanks(visit, slow):
    page = visit(SIX_BY_FIVE)
    expect_shown(page, "macro.f1")
    if slow:
        page.evaluate(SLOW_SERVER)
    grids = {
        side: np.array([[int(bit) for bit in row] for row in text.split(",")])
        for side, (text,) in parse_qs(SIX_BY_FIVE[1:]).items()
    }
    clicks = [("true" if n % 3 else "pred", n % 6, n % 4) for n in range(20)]
    for side, row, column in clicks:
        grids[side][row, column] ^= 1
    assert page.evaluate(CLICK_AND_WATCH, [":".join(map(str, click)) for click in clicks]) == 0
    link = "&".join(f"{side}=" + ",".join("".join(map(str, row)) for row in grid) for side, grid in grids.items())
    expect(page).to_have_url(re.compile(link))
    expected = classification_report(grids["true"], grids["pred"], output_dict=True, zero_division=0)
    for average in ("micro", "macro", "weighted", "samples"):
        expect(figure(page, f"{average}.f1")).to_have_text(f"{expected[f'{average} avg']['f1-score']:.2f}")


def test_hover_needs_no_server_even_after_an_edit_and_a_click_pins(visit):
    page = visit()
    for name, row in [("pred:0:0", "1010"), ("pred:0:1", "1110")]:
        with page.expect_response(lambda r, row=row: "previews" in r.url and f'"{row}","0011' in r.request.post_data):
            cell(page, name).click()
            page.locator(".report-panel h2").hover()
    page.wait_for_timeout(200)
    page.context.set_offline(True)
    for name, fraction in [
        ("samples.recall", "25/36"),
        ("label:tree.recall", "2/3"),
        ("weighted.support", "9"),
        ("sample:1.fn", "2"),
    ]:
        figure(page, name).hover()
        expect_shown(page, name)
        expect(page.locator("[data-working]")).to_contain_text(fraction)
    page.mouse.move(0, 0)
    expect_shown(page, "macro.recall")
    page.context.set_offline(False)
    figure(page, "micro.f1").click()
    page.mouse.move(0, 0)
    expect(page).to_have_url(re.compile("show=micro.f1"))
    expect_shown(page, "micro.f1")


def test_a_term_lights_its_cells_and_a_cell_its_term(visit):
    page = visit()
    page.locator(".chip small", has_text="dog").hover()
    assert marked(page, '[data-cell^="true"]', "--hot") == ["true:0:2", "true:1:2", "true:2:2"]
    page.locator(".hits .r2.c1").hover()
    expect(page.locator(".chip.hot")).to_contain_text("tree")


def test_keys_move_flip_preview_and_undo(visit):
    page = visit()
    cell(page, "pred:0:0").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(figure(page, "label:tree.recall")).to_have_text("0.67")
    expect(figure(page, "macro.recall")).to_have_attribute("data-moved", "up")
    expect(cell(page, "pred:0:1")).to_be_focused()
    expect(page.locator(".avglens [aria-live]")).to_have_text("macro recall rose to 0.50")
    page.keyboard.press("Control+z")
    expect(figure(page, "macro.recall")).to_have_attribute("data-moved", "down")
    figure(page, "label:sky.precision").focus()
    page.keyboard.press("ArrowDown")
    expect_shown(page, "label:tree.precision")


def test_multiclass_picks_one_class_a_row_and_lights_the_confusion_matrix(visit):
    page = visit("?kind=multiclass&true=0,0,0,0,1,1,2&pred=0,0,1,0,1,2,2&show=label:0.recall")
    expect_shown(page, "label:0.recall")
    assert marked(page, "#confusion .cell", "--lit") == ["3", "1", "0"]
    cell(page, "pred:2:0").click()
    expect(figure(page, "accuracy")).to_have_text("0.86")
    expect(cell(page, "pred:2:1")).to_have_attribute("aria-pressed", "false")


def test_names_appear_as_typed(visit):
    page = visit("?true=1111,1110,1100&pred=0010,0011,1100&" + urlencode({"name": AWKWARD}, doseq=True))
    expect_shown(page, "macro.f1")
    for place in (".grid", ".report", "[data-picture]", "[data-working]", ".counts"):
        for name in AWKWARD:
            expect(page.locator(place).first).to_contain_text(name)
    figure(page, "label:<b>x</b>.f1").click()
    expect(page.locator("#figure-heading")).to_contain_text("F1 of <b>x</b>")


def test_rows_and_labels_can_be_added_renamed_and_removed(visit):
    page = visit()
    page.get_by_role("button", name="+ row").click()
    page.get_by_role("button", name="+ label").click()
    page.get_by_role("button", name="Rows & labels").click()
    field = page.get_by_label("Name of label 5")
    field.fill("sky")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is taken")
    expect(field).to_have_value("sky")
    field.fill("cloud")
    field.press("Enter")
    page.get_by_role("button", name="Remove tree").click()
    page.get_by_role("button", name="Remove photo 1").click()
    expect(page).to_have_url(re.compile(r"true=1100,1000,0000&.*name=sky&name=dog&name=boat&name=cloud&row=photo\+2"))
    expect(page.get_by_label("Name of label 2")).to_have_value("dog")


def test_scikit_learn_really_runs_and_the_working_can_be_copied(visit):
    page = visit(permissions=["clipboard-read"])
    press(page, "Run scikit-learn")
    expect(page.locator(".verdict")).to_contain_text("identical")
    cell(page, "pred:0:0").click()
    expect(page.locator("pre").first).to_contain_text("sky       1.00      0.67")
    page.get_by_role("button", name="LaTeX").click()
    expect(page.locator("[data-copied=export]")).to_be_visible()
    assert r"\frac{2}{3}" in page.evaluate("navigator.clipboard.readText()")


def test_edits_survive_a_reload_and_a_page_switch_without_filling_the_history(visit):
    page = visit()
    entries = page.evaluate("history.length")
    for column in (0, 1, 3):
        cell(page, f"pred:0:{column}").click()
    assert page.evaluate("history.length") == entries
    page.reload()
    expect(figure(page, "sample:0.recall")).to_have_text("1.00")
    page.get_by_role("link", name="Check").click()
    expect(page).to_have_url(re.compile(r"/check\?.*pred=1111"))
    expect(page.locator(".page-check")).to_be_visible()
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(figure(page, "sample:0.recall")).to_have_text("1.00")
    expect_shown(page, "macro.recall")
    page.get_by_role("button", name="Undo").click()
    expect(figure(page, "sample:0.recall")).to_have_text("0.75")


def test_edits_survive_a_server_restart(visit):
    with Server() as server:
        page = visit(root=server.url)
        cell(page, "pred:0:0").click()
        expect(figure(page, "sample:0.recall")).to_have_text("0.50")
        expect_shown(page, "macro.recall")
        server.stop()
        cell(page, "pred:0:1").dispatch_event("click")
        expect(page.get_by_text("The server is not answering")).to_be_visible()
        page.wait_for_timeout(5000)  # by when Streamlit would have opened its own dialog
        expect(page.get_by_role("dialog")).to_have_count(0)
        cell(page, "pred:0:3").click()
        page.get_by_role("link", name="Compare").click()
        server.start()
        expect(page).to_have_url(re.compile(r"/compare\?.*pred=1111"))
        page.get_by_role("link", name="Explore").click()
        expect(figure(page, "sample:0.recall")).to_have_text("1.00")
        page.get_by_role("link", name="Check").click()
        expect(page).to_have_url(re.compile(r"/check\?.*pred=1111"))


def test_a_broken_link_names_the_parameter_and_stays_in_the_address_bar(visit):
    page = visit("?true=11,10&pred=12,10")
    expect(page.get_by_role("alert")).to_contain_text("Row 1 of pred")
    expect_shown(page, "macro.recall")
    assert urlsplit(page.url).query == "true=11,10&pred=12,10"
