"""The page in Chromium beside the stock Streamlit app: from an input event to the painted result."""

import random
import shutil
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.timing import board_link, print_ratio
from tests.servers import Server, launch_browser

EDITS = 40
PAUSE_MS = 500  # long enough for the previews that follow an edit, so that the CPU figure includes them
# Runs from the next such event until every watched part differs, and then until that frame is painted.
ARM = """([event, parts]) => {
  const read = (part) => [...document.querySelectorAll(part)].map((one) => one.href?.baseVal ?? one.textContent).join()
  const before = parts.map(read)
  window.timed = new Promise((done) => addEventListener(event, ({ timeStamp }) => {
    const frame = () => {
      if (!parts.every((part, index) => read(part) !== before[index])) return requestAnimationFrame(frame)
      const channel = new MessageChannel()
      channel.port1.onmessage = () => done(performance.now() - timeStamp)
      channel.port2.postMessage(0)
    }
    requestAnimationFrame(frame)
  }, { once: true, capture: true }))
}"""
OUR_PARTS = ["table.report", "[data-picture]", "[data-working]"]
STOCK_PARTS = ['[data-testid="stTable"]', ".js-plotly-plot image", ".katex"]


def stock_server(folder):
    """From a folder of its own, so that it takes none of this project's settings."""
    script = shutil.copy(Path(__file__).with_name("stock_app.py"), folder)
    return Server("--runner.postScriptGC=false", script=script, cwd=folder)


def timed(page, event, parts, act, pause=PAUSE_MS):
    page.evaluate(ARM, [event, parts])
    act()
    milliseconds = page.evaluate("Promise.race([timed, new Promise((_, fail) => setTimeout(fail, 20000))])")
    page.wait_for_timeout(pause)
    return milliseconds


def edits(page, server, parts, point_of):
    """Median time and mean server CPU, in ms. The cells vary, so that no cache has seen the board before."""
    process, times, rng = psutil.Process(server.process.pid), [], random.Random(0)
    for number in range(EDITS + 3):
        if number == 3:
            cpu, times = sum(process.cpu_times()[:2]), []
        point = point_of(rng.randrange(6), rng.randrange(5))
        page.mouse.move(*point)
        page.wait_for_timeout(150)  # as a hand rests before it clicks
        times.append(timed(page, "pointerup", parts, partial(page.mouse.click, *point)))
    return statistics.median(times), (sum(process.cpu_times()[:2]) - cpu) / EDITS * 1000


def our_cell(page, row, column):
    box = page.locator(f'[data-cell="pred:{row}:{column}"]').bounding_box()
    return box["x"] + 8, box["y"] + 8


def stock_edits(browser, server, rows, columns):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{server.url}?n={rows}&k={columns}")
    page.wait_for_selector(STOCK_PARTS[1])
    page.wait_for_timeout(1500)
    box = page.locator('[data-testid="stDataFrame"]').nth(1).bounding_box()
    result = edits(page, server, STOCK_PARTS, lambda row, at: (box["x"] + 30 + 60 * at, box["y"] + 53 + 35 * row))
    page.close()
    return result


def our_page(browser, server, rows, columns, touch=False):
    page = browser.new_page(viewport={"width": 1366, "height": 768}, has_touch=touch, is_mobile=touch)
    page.goto(server.url + board_link(rows, columns))
    page.wait_for_selector("[data-picture]")
    page.wait_for_timeout(1500)
    return page


def matrix_edits(browser, server):
    """Median time from a keystroke in a 10 x 10 matrix, in ms."""
    rng, page = random.Random(0), browser.new_page(viewport={"width": 1366, "height": 768})
    rows = [[rng.randrange(10, 99) if true == pred else rng.randrange(9) for pred in range(10)] for true in range(10)]
    page.goto(f"{server.url}?matrix={';'.join(','.join(map(str, row)) for row in rows)}")
    page.wait_for_selector("[data-picture]")
    page.wait_for_timeout(1500)
    times = []
    for number in range(EDITS):
        # The working writes out only the first labels, and the clock waits for it to change.
        field = page.locator(f'[data-count="{rng.randrange(7)}:{rng.randrange(10)}"]')
        field.focus()
        page.wait_for_timeout(150)
        times.append(timed(page, "input", OUR_PARTS, partial(page.keyboard.insert_text, str(100 + 7 * number))))
    page.close()
    return statistics.median(times)


def hovers(page):
    rows = ["micro", "label:2", "weighted", "samples"]
    figures = [f"{row}.{metric}" for metric in ("precision", "recall", "f1") for row in rows]
    boxes = [page.locator(f'[data-figure="{figure}"]').bounding_box() for figure in figures]
    moves = [partial(page.mouse.move, box["x"] + 20, box["y"] + 10) for box in boxes]
    return statistics.median(timed(page, "pointerover", OUR_PARTS[1:], move, 150) for move in moves * 2)


def cold_start(browser, server, selector):
    page = browser.new_page()
    start = time.perf_counter()
    with server:
        page.goto(server.url, wait_until="commit")
        page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
        seconds = time.perf_counter() - start
    page.close()
    return seconds * 1000


def main():
    """Returns the stock app's 6 x 5 edit in ms, which other benchmarks compare with."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch_browser(playwright)
        with stock_server(folder) as stock, Server() as ours:
            for rows, columns, goal in ((50, 20, 4), (6, 5, 8)):
                stock_time, stock_cpu = stock_edits(browser, stock, rows, columns)
                page = our_page(browser, ours, rows, columns)
                our_time, our_cpu = edits(page, ours, OUR_PARTS, partial(our_cell, page))
                print_ratio(f"edit, {rows} x {columns}", our_time, stock_time, goal)
                print_ratio(f"server CPU per edit, {rows} x {columns}", our_cpu, stock_cpu, 6 if rows == 6 else None)
                if rows == 6:
                    print_ratio("hover, 6 x 5", hovers(page), stock_time, 10)
                page.close()
            print_ratio("edit, 10 x 10 matrix, against our 6 x 5", matrix_edits(browser, ours), our_time, 1)
            page = our_page(browser, ours, 6, 5, touch=True)
            _, our_cpu = edits(page, ours, OUR_PARTS, partial(our_cell, page))
            print_ratio("server CPU per edit, 6 x 5, touch screen (no previews)", our_cpu, stock_cpu, 6)
            page.close()
        starts = [
            (cold_start(browser, Server(), "[data-picture]"), cold_start(browser, stock_server(folder), STOCK_PARTS[1]))
            for _ in range(5)
        ]
        print_ratio("cold server to first picture", *map(statistics.median, zip(*starts, strict=True)), 3)
    return stock_time


if __name__ == "__main__":
    main()
