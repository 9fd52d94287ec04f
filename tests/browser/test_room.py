import pytest
from playwright.sync_api import expect

from tests.browser.test_classroom import OVERFLOW, serious_violations
from tests.servers import Server
from tests.ui.test_rooms import MACRO, MICRO

IS_WHOLE = "box => box.scrollWidth <= box.clientWidth + 1 && box.scrollHeight <= box.clientHeight + 1"
PHONE = {"phone": True, "viewport": {"width": 390, "height": 760}}


def send(phone, text):
    phone.locator("[data-answer]").fill(text)
    phone.locator("[data-answer]").press("Enter")


def expect_in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_a_whole_round_by_clicker_through_a_reload_a_drop_and_a_restart(visit):
    with Server() as server:
        teacher = visit("?example=photos&show=macro.recall", root=server.url)
        teacher.get_by_role("button", name="Share").click()
        teacher.get_by_role("button", name="A question").click()
        teacher.get_by_label("Your story").fill("Three holiday photos.")
        assert not serious_violations(teacher)
        teacher.get_by_role("button", name="Ask the room").click()
        link, count = teacher.locator("[data-join]").get_attribute("href"), teacher.locator("[data-answers]")
        english = visit(link, root="", **PHONE)
        chinese = visit(link, root="", locale="zh-CN", color_scheme="dark", **PHONE)
        expect(english.get_by_text("Three holiday photos.")).to_be_visible()

        send(english, MICRO)
        expect(count).to_have_text("1")
        english.reload()
        teacher.reload()
        expect(english.locator("[data-status=sent]")).to_contain_text(MICRO)
        expect(count).to_have_text("1")
        assert not serious_violations(teacher) + serious_violations(english)

        chinese.context.set_offline(True)
        send(chinese, MICRO)
        server.stop()
        send(english, MACRO)
        server.start()
        chinese.context.set_offline(False)
        expect(count).to_have_text("2")
        expect(english.locator("[data-status=sent]")).to_contain_text(MACRO)
        expect(english.locator("[data-verdict]")).to_have_count(0)

        teacher.keyboard.press("PageDown")
        expect(teacher.locator("[data-group]")).to_have_text(["1 Right", "1 Worked out micro recall instead"])
        expect_in_view(english, "#question-title", ".question-data", "[data-answer]", "[data-verdict=right]")
        expect_in_view(chinese, "#question-title", ".question-data", "[data-answer]", "[data-verdict=wrong]")
        teacher.keyboard.press("ArrowRight")
        expect(teacher.locator("#opened dd")).to_contain_text([MICRO, MACRO])
        expect_in_view(teacher, "#opened", ".results", ".question-data", "#forward")
        assert not serious_violations(teacher) + serious_violations(chinese)

        teacher.keyboard.press("PageDown")
        expect(count).to_have_text("0")
        expect(english.get_by_role("heading", name="What is the weighted recall?")).to_be_visible()
        expect(english.locator("[data-answer]")).to_have_value("")
        teacher.keyboard.press("Escape")
        expect(teacher.get_by_role("link", name="Explore")).to_have_attribute("aria-current", "page")


@pytest.mark.parametrize("example", ["photos", "films", "pets", "mail", "two_classes"])
def test_homework_and_its_verdict_are_in_view_on_a_phone(visit, example):
    phone = visit(f"check?example={example}&show=macro.f1&ask=1", **PHONE)
    expect_in_view(phone, "#question-title", ".question-data", "[data-answer]")
    assert phone.locator(".question-data > .scroll").evaluate(IS_WHOLE)
    send(phone, "0.123")
    expect_in_view(phone, "#question-title", "[data-answer]", "[data-verdict=wrong]")
    assert not phone.evaluate(OVERFLOW)
    assert not serious_violations(phone)


def test_a_notice_and_the_next_part_leave_the_projected_question_whole(visit, server):
    teacher = visit("?matrix=5,1;2,7", viewport={"width": 1280, "height": 720})
    teacher.get_by_role("button", name="Turn round").click()
    expect(teacher.get_by_role("button", name="Undo")).to_be_enabled()
    held = []  # the projector's next request would take the notice away
    teacher.route(
        "**/act*", lambda route: route.continue_() if "link" in route.request.post_data_json else held.append(route)
    )
    teacher.goto(f"{server.url}check?example=mail&show=macro.f1&ask=room&next=learn%3Flesson%3D1")
    expect_in_view(teacher, ".notice.info:not([data-trouble])", "#projected", "#forward")
    while not held:
        teacher.wait_for_timeout(50)
    held[0].continue_()
    teacher.unroute("**/act*")
    assert not teacher.locator(".question-data").evaluate("panel => panel.style.fontSize")
    teacher.keyboard.press("PageDown")
    expect(teacher.locator(".next-view")).to_be_visible()
    next_part, forward = teacher.locator(".next-view").bounding_box(), teacher.locator("#forward").bounding_box()
    assert forward["x"] + forward["width"] <= next_part["x"]


def test_data_that_scrolls_fades_at_its_edge_but_its_last_row_does_not(visit):
    rows = ",".join(["11010", "01100"] * 15)
    data = visit(f"check?true={rows}&pred={rows}&ask=1", **PHONE).locator(".question-data > .scroll")
    assert not data.evaluate(IS_WHOLE)
    expect(data).not_to_have_css("mask-image", "none")
    data.evaluate("box => box.scrollTo(0, box.scrollHeight)")
    box, last = data.bounding_box(), data.locator(".cell").last.bounding_box()
    assert box["y"] + box["height"] - last["y"] - last["height"] > 20


@pytest.mark.parametrize(("rows", "labels"), [(6, 5), (8, 6), (12, 4), (4, 12)])
def test_the_projector_shows_all_of_the_data(visit, rows, labels):
    grid, names = ",".join(["1" * labels] * rows), "".join(f"&name=category{n}" for n in range(labels))
    teacher = visit(f"check?true={grid}&pred={grid}{names}&ask=room", viewport={"width": 1280, "height": 720})
    expect_in_view(teacher, ".question-data", ".question-data .cell >> nth=-1")
