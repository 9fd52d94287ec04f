import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.controls import press
from tests.browser.journey import cell, expect_shown, figure
from tests.browser.test_explore import SIX_BY_FIVE
from tests.servers import ROOT
from tests.ui.test_large import large_board

VIEWS = [
    "",
    "?example=pets&more=1",
    "?example=mail",
    "?example=two_classes&hide=answers",
    "compare?example=mail&tool=whatif",
    "?hide=answers",
    "?present=1",
    "compare",
    "learn",
    "learn?lesson=3",
    "check",
    "practice?seed=42",
    "data",
]
OVERFLOW = "[document.documentElement, document.querySelector('[data-testid=stMain]')].some((e) => e.scrollWidth > 390)"


def serious_violations(page):
    found = Axe().run(page, context=".avglens").response["violations"]
    return [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("path", VIEWS)
def test_each_view_is_accessible_on_a_light_desktop_and_a_dark_phone_in_chinese(visit, path):
    assert not serious_violations(visit(path))
    phone = visit(path, phone=True, color_scheme="dark", locale="zh-CN", reduced_motion="reduce")
    assert not serious_violations(phone)
    assert not phone.evaluate(OVERFLOW)
    expect(phone.locator("html")).to_have_attribute("lang", "zh")


def test_drawers_and_large_results_are_accessible_on_a_phone(visit):
    page = visit(phone=True)
    for name, drawer in [
        ("Rows & labels", "names"),
        ("Options", "options"),
        ("Run scikit", "oracle"),
        ("Share", "share"),
    ]:
        press(page, name)
        expect(page.locator(f"#drawer-{drawer}")).to_be_visible()
        assert not serious_violations(page) and not page.evaluate(OVERFLOW)
    page.set_input_files("[type=file]", {"name": "b.json", "mimeType": "application/json", "buffer": large_board()})
    expect(page.locator(".large")).to_be_visible()
    assert not serious_violations(page) and not page.evaluate(OVERFLOW)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_presenting_fits_the_screen_in_large_type_and_steps_by_clicker(visit, width, height):
    page = visit("?present=1", viewport={"width": width, "height": height})
    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.locator("[data-working]")).to_be_in_viewport(ratio=1)
    assert figure(page, "macro.recall").evaluate("(one) => parseFloat(getComputedStyle(one).fontSize)") > height / 36
    figure(page, "samples.recall").click()
    for key, chips in [("PageDown", 0), ("ArrowRight", 1), ("PageDown", 2), ("PageUp", 1), ("ArrowLeft", 0)]:
        page.keyboard.press(key)
        expect(page).to_have_url(re.compile(f"step={chips}"))
        expect(page.locator(".chip")).to_have_count(chips)
        expect(page.locator("[data-picture] text", has_text="?")).to_have_count(3 - chips)
    page.keyboard.press("Escape")
    expect(page.get_by_role("navigation")).to_be_visible()


def test_the_picture_and_the_report_download(visit):
    page = visit(SIX_BY_FIVE)
    page.get_by_role("button", name="Share").click()
    for button, form, start, holds in [
        ("What is on show", "svg", b"<svg", b">TP<"),
        ("The averages together", "svg", b"<svg", b">samples F1 = "),
        ("What is on show", "png", b"\x89PNG", b"IDAT"),
        ("CSV", "png", b"\xef\xbb", b"macro avg"),
    ]:
        page.get_by_label("File format").select_option(form)
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        content = download.value.path().read_bytes()
        assert content.startswith(start) and holds in content


def test_every_step_downloads_as_a_numbered_frame(visit):
    page, names = visit("?example=mail"), []
    page.on("download", lambda download: names.append(download.suggested_filename))
    press(page, "Share")
    with page.expect_download(lambda download: "05-of-05" in download.suggested_filename):
        page.get_by_role("button", name="Every step").click()
    assert names == [f"macro-precision-0{number}-of-05.png" for number in range(1, 6)]


def test_a_teacher_shares_an_example_and_a_student_answers_on_a_phone_in_chinese(visit):
    teacher = visit()
    cell(teacher, "pred:0:0").click()
    figure(teacher, "macro.f1").click()
    teacher.get_by_role("button", name="Hide answers").click()
    teacher.get_by_role("button", name="Share").click()
    expect(teacher.locator(".qr svg")).to_be_visible()

    student = visit(root=teacher.locator("#share-link").input_value(), phone=True, locale="zh-CN")
    expect_shown(student, "macro.f1")
    expect(figure(student, "macro.f1")).to_have_text("?")
    expect(cell(student, "pred:0:0")).to_have_text("1")
    student.get_by_role("link", name="核对我的答案").tap()
    answer = student.locator(".page-check").get_by_role("textbox").first
    answer.fill("23/40")
    answer.press("Enter")
    expect(student.locator(".page-check .content")).to_contain_text("正确")

    student.get_by_role("link", name="探索").tap()
    cell(student, "true:2:3").tap()
    cell(teacher, "pred:2:2").click()
    expect(student).to_have_url(re.compile("true=1111,1110,1101&pred=1010,0011,1100"))
    expect(teacher).to_have_url(re.compile("true=1111,1110,1100&pred=1010,0011,1110"))


def test_every_link_of_the_teachers_guide_opens(visit):
    paths = re.findall(r"\(http://127.0.0.1:8501/(.*?)\)", (ROOT / "docs/teaching.md").read_text("utf-8"))
    assert len(paths) > 10
    for path in paths:
        page = visit(path)
        expect(page.locator(f".page-{path.partition('?')[0] or 'explore'}")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)
        if shown := re.match(r"\?.*show=([\w.]+)", path):
            expect_shown(page, shown[1])
        page.close()


def test_a_clicker_alone_gets_through_the_teachers_plan(visit):
    plan = re.search(r"\[lesson\]: http://127.0.0.1:8501/(.*)", (ROOT / "docs/teaching.md").read_text("utf-8"))[1]
    page, parts = visit(plan, viewport={"width": 1280, "height": 720}), plan.count("next=")
    for left in reversed(range(parts)):
        while not page.locator(".next-view").count():
            before = page.locator(".content").inner_text()
            page.keyboard.press("PageDown")
            page.wait_for_function("(before) => document.querySelector('.content').innerText !== before", arg=before)
        with page.expect_navigation(url=lambda url, left=left: url.count("next=") == left):
            page.keyboard.press("PageDown")
        expect(page.locator(".presenting .content")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.locator("#practice-exercise")).to_be_visible()


@pytest.mark.parametrize("example", ["films", "rare", "pets"])
def test_presenting_clips_no_figure_and_keeps_the_newest_step_in_view(visit, example):
    page = visit(f"?example={example}&present=1&hide=answers", viewport={"width": 1280, "height": 720})
    for _ in range(9):
        page.keyboard.press("PageDown")
    expect(page.locator("[data-working] li").nth(1)).to_be_in_viewport(ratio=0.95)
    assert page.locator(".report").evaluate("(table) => table.offsetWidth <= table.parentNode.clientWidth")
