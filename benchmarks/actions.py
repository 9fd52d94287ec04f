"""Everything else that a visitor can do: in Chromium against a stock edit, and in Python at two sizes."""

import math
import statistics
import time
import tracemalloc
from unittest.mock import patch

import numpy as np
from playwright.sync_api import sync_playwright

from avglens.ui.state import jobs
from benchmarks.page import REST_MS, timed
from benchmarks.reading import FORMATS
from benchmarks.timing import board_link, print_ratio
from tests.servers import Server, launch_browser
from tests.visitor import Visitor

SMALL, LARGEST = board_link(6, 5, seed=7), board_link(50, 20, seed=7)
REPEATS = 9


def flip(page, turn):
    cell = page.locator(f'[data-cell="pred:{turn % 6}:{turn % 5}"]')
    cell.hover()
    page.wait_for_timeout(REST_MS)
    cell.click()


def click(*selectors):
    return lambda page, turn: page.click(selectors[turn % len(selectors)])


def slide(page, turn):
    page.press("[type=range]", "ArrowRight")


def answer(page, turn):
    page.fill("#check-form input[type=text], #check-form input:not([type])", ["0.54", "1/7"][turn % 2])
    page.keyboard.press("Enter")


def paste(page, turn):
    page.fill("textarea", f"y_true = {[0, 1, 2] * 10}\ny_pred = {[0] * turn + [1] * (30 - turn)}")
    page.click("#data-read")


def upload(make):
    def act(page, turn):
        named = zip(("truth", "predictions"), make(40 + turn), strict=False)
        files = [{"name": name, "mimeType": "", "buffer": content} for name, content in named]
        page.set_input_files("#data-file-0", files)

    return act


# What, where, the event that starts the clock, the part that must change, and how to do it.
ACTIONS = [
    ("what-if, an edit, 6 x 5", f"compare{SMALL}&tool=whatif", "pointerup", "[data-picture]", flip),
    ("what-if, an edit, 50 x 20", f"compare{LARGEST}&tool=whatif", "pointerup", "[data-picture]", flip),
    ("imbalance slider", f"compare{SMALL}&tool=imbalance&times=2", "input", ".content", slide),
    ("a step of the working", f"{SMALL}&step=0", "pointerup", "[data-working]", click("#step-next", "#step-back")),
    ("a lesson step", "learn?lesson=5", "pointerup", "#lesson-heading", click("#lesson-next", "#lesson-back")),
    ("a check", "check?show=macro.f1", "submit", "[data-verdict]", answer),
    ("a new exercise", "practice", "pointerup", ".content", click("[data-click*=next_exercise]")),
    ("a worksheet's preview", "practice?worksheet=1", "pointerup", ".content", click("[data-click*=shuffle]")),
    ("pasted text", "data", "submit", "#data-outcome", paste),
    *((f"40 rows: {name}", "data", "change", "#data-outcome", upload(make)) for name, make in FORMATS.items()),
]


def in_browser(stock_edit):
    with sync_playwright() as playwright, Server() as server:
        browser = launch_browser(playwright)

        def measure(what, page, event, part, act):
            page.wait_for_timeout(1200)
            times = [timed(page, event, [part], lambda turn=turn: act(page, turn), 250) for turn in range(REPEATS)]
            print_ratio(what, statistics.median(times), stock_edit, 1)
            page.close()

        def opened(path):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(server.url + path)
            page.wait_for_selector(".content")
            return page

        for what, path, *how in ACTIONS:
            measure(what, opened(path), *how)
        page = opened("data")
        page.get_by_role("button", name="Scores").click()
        measure("threshold slider", page, "input", "#data-threshold", slide)
        page, times = opened("practice?worksheet=1&variants=30"), []
        for _ in range(REPEATS):
            start = time.perf_counter()
            with page.expect_download():
                page.locator("[data-submit*=download] button[name]").first.click()
            times.append((time.perf_counter() - start) * 1000)
        print_ratio("worksheets, 30 variants", statistics.median(times), stock_edit, 1)


def journey(rows):
    """Yields the name of each step after taking it, on scores for 28 labels."""
    rng, visitor = np.random.default_rng(rows), Visitor(page="data")
    true = rng.random((rows, 28)) < np.geomspace(0.3, 0.01, 28)
    table = np.hstack([true, np.clip(true * 0.3 + rng.random(true.shape) * 0.6, 0, 1)])
    header = ",".join(f"tag{label}_{side}" for side in ("true", "score") for label in range(28))
    content = "\n".join([header, *(",".join(f"{cell:.3g}" for cell in row) for row in table.tolist())]).encode()
    yield None
    visitor.upload("data_upload", 0, files={"scores.csv": content}).wait()
    yield "read, with threshold curves"
    visitor.do("data_slide", 30)
    yield "threshold slider"
    visitor.do("data_use", "explore", "macro.f1").go("explore")
    yield "open on Explore"
    visitor.do("pick", "samples.recall")
    yield "pick a figure"
    visitor.go("compare").do("compare_tool", "whatif")
    yield "Compare and what-if"
    visitor.go("check").do("check_submit", "figure-samples-recall", {"result": "0.1234"})
    assert "data-verdict" in visitor.html
    yield "a check"


def costs(rows):
    """Each step's time in ms, and the journey's peak of Python's and numpy's memory in MB."""
    times, start = {}, 0
    for step in journey(rows):
        times[step], start = (time.perf_counter() - start) * 1000, time.perf_counter()
    steps = journey(rows)
    next(steps)
    tracemalloc.start()
    list(steps)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return {step: taken for step, taken in times.items() if step} | {"peak memory, MB": peak}


# Read in this process, where tracemalloc sees it.
@patch.multiple(jobs, HEAVY_BYTES=math.inf, QUICK_SECONDS=math.inf)
def growth():
    costs(1_000)
    small, large = costs(20_000), costs(200_000)
    for step in small:
        sizes = f"20,000 rows{small[step]:>9.1f}   200,000 rows{large[step]:>9.1f}"
        print(f"{step:<34}{sizes}{large[step] / small[step]:>7.1f}x")
