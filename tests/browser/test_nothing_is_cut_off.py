"""Walks every page, example and lesson step, and looks at each on a laptop, in Present and on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from avglens.teaching.examples import example_data
from avglens.teaching.lessons.course import course

SCREENS = {
    "laptop": {"width": 1265, "height": 720},  # 1280, less a scroll bar
    "present": {"width": 1280, "height": 720},
    "phone": {"width": 390, "height": 760},
}
CLIPPED = Path(__file__).with_name("clipped.js").read_text("utf-8")
MOODS = "negative,neutral,positive"
NINE_ROWS = f"?kind=multiclass&true={MOODS},{MOODS},{MOODS}&pred={MOODS},neutral,neutral,negative,{MOODS}"
LARGEST = "?true={0}&pred={0}".format(",".join(["10" * 10] * 50))
# Playwright's own click waits for two frames, which would double the time of the walk.
PRESS = """async ([control, outcome]) => {
  if (!document.querySelector(outcome)) document.querySelector(control).click()
  for (let waited = 0; !document.querySelector(outcome); waited++) {
    if (waited > 4000) throw new Error(`${control} did not lead to ${outcome}`)
    await new Promise((done) => setTimeout(done, 5))
  }
}"""


class Walk:
    def __init__(self, page):
        self.page, self.faults = page, {}

    def press(self, control, outcome=None):
        self.page.evaluate(PRESS, [control, outcome or f"{control}[aria-pressed=true]"])

    def go(self, name):
        self.press(f"nav [data-go={name}]", f"#page-{name}")

    def present(self, on):
        self.press(calling("set_present"), ".presenting" if on else ".top-bar")

    def attributes(self, selector, name):
        return self.page.eval_on_selector_all(selector, "(all, name) => all.map((one) => one.getAttribute(name))", name)

    def look(self, *where):
        if found := self.page.evaluate(CLIPPED):
            self.faults[" ".join(map(str, where))] = found

    def explore(self, name, present):
        self.go("explore")
        self.present(present)
        figures = self.attributes(".report [data-figure$='.f1']", "data-figure")
        for figure in figures[-2:]:  # the longest workings
            self.press(f".report [data-figure='{figure}']")
            self.look(name, figure)
        self.present(False)

    def compare(self, name, present):
        self.go("compare")
        self.present(present)
        for tool in reversed(self.attributes(".tabs button", "id")):
            self.press(f"#{tool}")
            self.look(name, tool)
        self.present(False)

    def check(self, name, present):
        self.go("check")
        self.present(present)
        ways = ("steps", "report", "figure")
        for way in ways if present else ("solution", *ways):  # the whole solution is meant to be scrolled
            self.press(calling("check_way", way))
            self.look(name, "check", way)
        self.present(False)

    def examples(self, present):
        self.go("explore")
        for name in example_data():
            self.page.select_option(".toolbar select", name)
            self.page.wait_for_selector(f"option[value={name}][selected]", state="attached")
            for page in (self.explore, self.compare, self.check):
                page(name, present)

    def lessons(self, present):
        self.go("learn")
        self.press(".course button", f"[id='text-{course()[0].steps[0].key}']")
        self.present(present)
        for step in (step for lesson in course() for step in lesson.steps):
            self.press("#lesson-next", f"[id='text-{step.key}']")
            if step.options:  # a wrong answer gets the most words
                wrong = next(at for at, option in enumerate(step.options, 1) if option != step.answer)
                self.press(f".options button:nth-child({wrong})", "#lesson-feedback")
            elif step.goal:
                self.press(calling("toggle_lesson_hint"), ".aside p")
            elif step.work_out:
                self.press("#lesson-show", "#lesson-feedback .formula")
            elif step.advice:
                while self.page.locator("#adviser-question").count():
                    answered = self.page.locator(".answered").count()
                    self.press("#adviser-now button", f".answered:nth-child({answered + 1} of .answered)")
            self.look(step.key)
        self.present(False)

    def exercise(self, present):
        self.present(present)
        self.look("exercise")
        self.press(calling("show_solution"), "#practice-solution")
        self.look("solution")
        self.present(False)


def calling(*call):
    return "".join(f"[data-click*='\"{part}\"']" for part in call)


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_is_cut_off(visit, server, screen, locale):
    page = visit("practice?seed=42", phone=screen == "phone", viewport=SCREENS[screen], locale=locale)
    walk, present = Walk(page), screen == "present"
    walk.exercise(present)
    walk.go("data")
    walk.look("data")
    walk.lessons(present)
    walk.examples(present)
    page.goto(server.url + NINE_ROWS)
    expect(page.locator("[data-picture]")).to_be_visible()
    walk.explore("nine rows", present)
    walk.check("nine rows", present)
    walk.compare("nine rows", present=False)  # its notes are longer than a screen
    assert not walk.faults, "\n".join(f"{where}: {found}" for where, found in walk.faults.items())


@pytest.mark.parametrize("query", ["?example=films&more=1", "?more=1&present=1", "?true=a,b,c,d,e,f&pred=a,b,c,d,a,f"])
def test_a_wide_report_or_board_gets_the_room_it_needs(visit, query):
    page = visit(query, viewport=SCREENS["present"])
    expect(page.locator("[data-picture]")).to_be_visible()
    assert not page.evaluate(CLIPPED)


@pytest.mark.parametrize("screen", ["laptop", "phone"])
def test_the_largest_board_scrolls_with_its_rows_level_and_named(visit, screen):
    page = visit(LARGEST, phone=screen == "phone", viewport=SCREENS[screen])
    for name in ("explore", "compare", "check"):
        Walk(page).go(name)
        true, pred = (page.locator(f'[data-cell="{side}:40:19"]') for side in ("true", "pred"))
        pred.focus()
        assert true.bounding_box()["y"] == pred.bounding_box()["y"]
        grid = page.get_by_role("table", name="y_pred", exact=True)
        for heading in (grid.locator("thead td"), grid.locator("thead th").last, grid.locator("tbody th").nth(40)):
            expect(heading).to_be_in_viewport(ratio=0.95)
