import re

import pytest
from playwright.sync_api import expect

from avglens.locales import speaking
from avglens.teaching.exercises import TOPICS, Exercise
from avglens.teaching.worksheets import Worksheet, document
from tests.browser.test_classroom import OVERFLOW, serious_violations

# Whether an exercise is wider than its box, or runs off its sheet.
CRAMPED = """[...document.querySelectorAll("article")].some((box) =>
    box.scrollWidth > box.clientWidth + 1 ||
    box.getBoundingClientRect().bottom > box.closest("section").getBoundingClientRect().bottom + 1)"""


def page_count(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_from_a_wrong_answer_through_a_hint_to_the_solution_on_a_phone(visit):
    page, report = visit("practice?seed=43", phone=True), Exercise(43).report
    field = page.get_by_role("textbox", name="Your answer")
    field.fill(f"{report['micro.f1'].value:.4f}")
    field.press("Enter")
    expect(page.locator("[data-slip=other_figure]")).to_be_visible()
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".hints li")).to_have_count(1)
    assert not serious_violations(page)
    page.reload()
    expect(page.locator(".hints li")).to_have_count(1)
    field.fill(str(report["macro.f1"].exact))
    field.press("Enter")
    expect(page.locator("[data-picture='macro.f1']")).to_be_visible()
    expect(page.locator("[data-topic=macro]")).to_contain_text("0 of 1 right")
    expect(page.get_by_role("button", name="Next exercise")).to_be_focused()
    assert not serious_violations(page) and not page.evaluate(OVERFLOW)
    page.keyboard.press("Enter")
    expect(field).to_have_value("")
    expect(page).to_have_url(re.compile(r"seed=(?!43$)[a-z]?\d+$"))


def test_a_teacher_downloads_sheets_reloads_and_follows_the_key_to_a_solution(visit):
    page = visit("practice?worksheet=1", phone=True)
    assert not serious_violations(page) and not page.evaluate(OVERFLOW)
    page.get_by_label("Multiclass").check()
    page.get_by_label("Variants").fill("2")
    texts = []
    for name in ("Download sheets", "Download key"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        texts.append(download.value.path().read_text("utf-8"))
        page.reload()
    sheets, key = (re.findall(r"<table>.*?</table>", text, re.S) for text in texts)
    assert sheets == key and len(key) == 10
    solution = visit(root=re.search(r'<a href="(.*?)"', texts[1])[1].replace("&amp;", "&"))
    answer = re.search(r'class="answer">.*?<b>(.*?)</b>', texts[1])[1]
    expect(solution.locator("#practice-result")).to_contain_text(answer)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("topics", "key_pages"), [(TOPICS[2:4], 1), (TOPICS[4:8], 2), (TOPICS[7:], 2), (TOPICS[:8], 3), (TOPICS[3:], 4)]
)
def test_each_variant_prints_on_one_page_of_either_paper_with_no_request(browser, language, topics, key_pages):
    with browser.new_context() as context, speaking(language):
        page, requests, worksheet = context.new_page(), [], Worksheet(topics, 3, 3, 7)
        page.on("request", lambda request: requests.append(request.url))
        page.set_content(document(worksheet, "sheets", "html", "http://127.0.0.1/"))
        assert not page.evaluate(CRAMPED)
        assert [page_count(page, paper) for paper in ("A4", "Letter")] == [3, 3]
        page.set_content(document(worksheet, "key", "html", "http://127.0.0.1/"))
        assert all(3 <= page_count(page, paper) <= 3 * key_pages for paper in ("A4", "Letter"))
        assert not requests


@pytest.mark.parametrize("seed", ["47", "42", "m5", "t5", "s5"])
def test_on_a_phone_the_data_is_in_view_and_so_is_each_verdict(visit, seed):
    page, exercise = visit(f"practice?seed={seed}", phone=True, viewport={"width": 390, "height": 760}), Exercise(seed)
    expect(page.locator(".task table").last).to_be_in_viewport(ratio=1)
    for typed, verdict in (("micro.f1", "wrong"), (exercise.figure, "right"))[exercise.figure == "micro.f1" :]:
        page.locator("[data-answer]").fill(f"{exercise.report[typed].value:.4f}")
        page.locator("#practice-form button").tap()
        expect(page.locator(f"[data-verdict={verdict}]")).to_be_in_viewport(ratio=0.99)
    assert not serious_violations(page) and not page.evaluate(OVERFLOW)


def test_the_widest_tables_fit_half_a_sheet(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(document(Worksheet(TOPICS[3:], 3, 40, 7), "sheets", "html", "http://127.0.0.1/"))
        assert not page.evaluate(CRAMPED)
