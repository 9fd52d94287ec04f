import pytest
from playwright.sync_api import expect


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
