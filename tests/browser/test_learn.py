import pytest
from playwright.sync_api import expect

from avglens.teaching.lessons.course import course
from tests.browser.test_classroom import serious_violations
from tests.browser.test_nothing_is_cut_off import SCREENS, Walk, calling

PICTURE = ".lesson-board .plot-box, .alone table"
TABLES = ".numbers table"


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("phone", [False, True])
def test_a_student_finishes_a_lesson_and_finds_it_ticked_in_a_new_tab(visit, server, phone):
    page = visit("learn?lesson=3", phone=phone)
    page.get_by_role("button", name="plain mean").click()
    expect(page.get_by_text("add the numbers, then divide")).to_be_visible()
    press(page, "Next →")
    press(page, "0.57")
    expect(page.locator("#lesson-feedback")).to_contain_text("You will meet it later as micro")
    expect(page.locator('[data-picture="macro.recall"]')).to_be_visible()
    press(page, "Next →")
    expect(page.get_by_text("Step 3 of 5")).to_be_visible()
    press(page, "Next →")
    expect(page.get_by_text("Step 4 of 5")).to_be_visible()
    page.locator('[data-cell="pred:3:2"]').click()
    expect(page.locator(".lesson")).to_contain_text("You did it.")
    page.reload()
    press(page, "Next →")
    expect(page.locator(".lesson")).to_contain_text("Lesson complete.")
    assert page.evaluate("document.querySelector('.avglens').scrollWidth <= innerWidth")

    later = page.context.new_page()
    page.close()
    later.goto(server.url + "learn")
    expect(later.locator(".course [aria-current]")).to_contain_text("✓")


def test_the_keyboard_keeps_its_place(visit):
    page = visit("learn?lesson=1&step=2")
    page.locator("#lesson-next").press("Enter")
    expect(page.locator("#lesson-heading")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#lesson-feedback")).to_be_focused()


def hidden_of(page, *selectors):
    """For each that is not wholly on the screen, above Back and Next, by how many pixels."""
    return page.evaluate(
        """(selectors) => {
          const bar = document.querySelector(".turn").getBoundingClientRect().top
          const hidden = (box) => Math.round(Math.max(-box.top, box.bottom - bar))
          return selectors.flatMap((selector) => [...document.querySelectorAll(selector)]
            .map((one) => [selector, hidden(one.getBoundingClientRect())]).filter(([, pixels]) => pixels > 1))
        }""",
        selectors,
    )


def spoken_of(step):
    if step.advice:
        return ["#adviser-now"]
    if step.first:
        return [PICTURE if step.first == "picture" else TABLES]
    if step.work_out or (step.options and "bars" not in step.parts):
        return [".grids table", TABLES]
    if step.key in ("f1.goal", "rare.goal"):  # their grids leave no room for the whole picture
        return [".checks", ".open .grid"]
    return [PICTURE, ".open .grid"]


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_on_a_phone_each_step_is_in_view_with_what_it_speaks_of(visit, locale):
    page = visit("learn", phone=True, viewport=SCREENS["phone"], locale=locale)
    walk, faults = Walk(page), {}
    for step in (step for lesson in course() for step in lesson.steps):
        walk.press("#lesson-next", f"[id='text-{step.key}']")
        faults[step.key] = hidden_of(page, "#lesson-heading", *spoken_of(step))
        if step.options:
            walk.press(calling("predict", step.answer), "#lesson-feedback")
            faults[f"{step.key} answered"] = hidden_of(page, "#lesson-feedback", TABLES if step.first else PICTURE)
    assert not any(faults.values()), "\n".join(f"{key}: {found}" for key, found in faults.items() if found)


def test_on_a_phone_a_route_and_its_lessons_go_by_name_and_the_verdict_is_in_view(visit):
    page = visit("learn", phone=True, viewport=SCREENS["phone"])
    page.get_by_role("combobox", name="Routes").select_option(label="From a confusion matrix")
    lessons = page.get_by_role("combobox", name="Lessons")
    expect(lessons.locator("option")).to_have_count(3)
    lessons.select_option(label="15. Three averages, the same bars")
    for number in range(1, 6):
        expect(page.get_by_text(f"Step {number} of 6")).to_be_visible()
        page.locator("#lesson-next").click()  # taps so quick would be one double tap
    for typed, verdict in (("0.50", "wrong"), ("0.65", "right")):
        page.locator("[data-answer]").fill(typed)
        page.locator(".answer button").tap()
        expect(page.locator(f"[data-verdict={verdict}]")).to_be_visible()
        assert not hidden_of(page, "[data-verdict]") and not serious_violations(page)
    page.get_by_role("link", name="Practise").tap()
    expect(page.locator("#practice-matrix")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("number", [3, 14])
def test_a_clicker_alone_shows_every_step_and_every_answer(visit, number):
    page = visit(f"learn?lesson={number}&step=1&present=1", viewport=SCREENS["present"])
    for step in course()[number - 1].steps:
        expect(page.locator(f"[id='text-{step.key}']")).to_be_visible()
        if step.is_task:
            page.keyboard.press("PageDown")
            expect(page.locator("#lesson-show")).to_have_count(0)
            expect(page.locator("#lesson-feedback .line").first).to_be_in_viewport()
        page.keyboard.press("PageDown")
    expect(page.locator(".lesson")).to_contain_text(f"Lesson {number + 1}:")
