"""The page in Chromium beside the stock Streamlit app: from an input event to the painted result."""

import compileall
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
from tests.servers import ROOT, Server, launch_browser

EDITS = 40
PAUSE_MS = 500  # long enough for all that follows an edit, so that the CPU figure includes it
REST_MS = 150  # as a hand rests before it clicks
ROUND_TRIP_MS = 100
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


def edits(page, server, parts, point_of, rest=REST_MS, then=None, count=EDITS):
    """Median time and mean server CPU, in ms. The cells vary, so that no cache has seen the board before."""
    process, times, rng = psutil.Process(server.process.pid), [], random.Random(0)
    for number in range(count + 3):
        if number == 3:
            cpu, times = sum(process.cpu_times()[:2]), []
        point = point_of(rng.randrange(6), rng.randrange(5))
        if rest:
            page.mouse.move(*point)
            page.wait_for_timeout(rest)
        times.append(timed(page, "pointerup", parts, partial(page.mouse.click, *point)))
        if then:
            then()
            page.wait_for_timeout(PAUSE_MS)
    return statistics.median(times), (sum(process.cpu_times()[:2]) - cpu) / count * 1000


def idle_cpu(server, seconds=10):
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return (sum(process.cpu_times()[:2]) - before) / seconds * 1000


def our_cell(page, row, column):
    cell = page.locator(f'[data-cell="pred:{row}:{column}"]')
    cell.scroll_into_view_if_needed()
    box = cell.bounding_box()
    return box["x"] + 8, box["y"] + 8


def on_wifi(page):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    rates = dict.fromkeys(("downloadThroughput", "uploadThroughput"), 10e6 / 8)
    session.send("Network.emulateNetworkConditions", {"offline": False, "latency": ROUND_TRIP_MS, **rates})


def stock_edits(browser, server, rows, columns):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{server.url}?n={rows}&k={columns}")
    page.wait_for_selector(STOCK_PARTS[1])
    page.wait_for_timeout(1500)
    box = page.locator('[data-testid="stDataFrame"]').nth(1).bounding_box()
    result = edits(page, server, STOCK_PARTS, lambda row, at: (box["x"] + 30 + 60 * at, box["y"] + 53 + 35 * row))
    page.close()
    return result


def our_page(browser, server, rows, columns, path="{}"):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(server.url + path.format(board_link(rows, columns)))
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


def first_visit(browser, server, selectors):
    """Over Wi-Fi: the ms until each is on the page, and the megabytes."""
    page, times = browser.new_page(), []
    on_wifi(page)
    start = time.perf_counter()
    page.goto(server.url, wait_until="commit")
    for selector in selectors:
        page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
        times.append((time.perf_counter() - start) * 1000)
    page.wait_for_timeout(1000)
    megabytes = sum(page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")) / 1e6
    page.close()
    return *times, megabytes


def print_edits(what, page, server, parts, stock_time, goal):
    """Returns the server's CPU for an edit."""
    milliseconds, cpu = edits(page, server, parts, partial(our_cell, page))
    print_ratio(what, milliseconds, stock_time, goal)
    print_ratio("  with no rest", edits(page, server, parts, partial(our_cell, page), 0, count=15)[0], stock_time)
    return cpu


def print_small_board(browser, server, stock_time, stock_cpu):
    page = our_page(browser, server, 6, 5)
    cells = partial(our_cell, page)
    our_cpu = print_edits("edit, 6 x 5", page, server, OUR_PARTS, stock_time, 8)
    print_ratio("server CPU per edit, 6 x 5", our_cpu, stock_cpu, 6)
    _, our_cpu = edits(page, server, OUR_PARTS, cells, then=page.locator(".report-panel h2").hover, count=25)
    print_ratio("  with the previews for pointing after each", our_cpu, stock_cpu, 6)
    print(f"{'  of which a server at rest uses, in each second':<58}{idle_cpu(server):>10.2f} ms")
    print_ratio("hover, 6 x 5", hovers(page), stock_time, 10)
    on_wifi(page)
    for what, rest in (("edit over Wi-Fi, in round trips (goal 0.8)", REST_MS), ("  with no rest", 0)):
        print(f"{what:<58}{edits(page, server, OUR_PARTS, cells, rest, count=15)[0] / ROUND_TRIP_MS:>10.2f}")
    page.close()
    print_ratio("edit, 10 x 10 matrix", matrix_edits(browser, server), stock_time)


def main():
    """Returns the stock app's 6 x 5 edit in ms, which other benchmarks compare with."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch_browser(playwright)
        with stock_server(folder) as stock, Server() as ours:
            stock_large, _ = stock_edits(browser, stock, 50, 20)
            stock_time, stock_cpu = stock_edits(browser, stock, 6, 5)
            print_small_board(browser, ours, stock_time, stock_cpu)
            for what, size, path, parts, peer, goal in (
                ("edit, 50 x 20", (50, 20), "{}", OUR_PARTS, stock_large, 5),
                ("edit on Compare, 6 x 5", (6, 5), "compare{}", ["[data-picture]"], stock_time, 5),
                ("edit on Compare, 50 x 20", (50, 20), "compare{}", ["[data-picture]"], stock_large, 3),
            ):
                with our_page(browser, ours, *size, path) as page:
                    print_edits(what, page, ours, parts, peer, goal)
            *theirs, their_size = first_visit(browser, stock, STOCK_PARTS[:2])
            *own, own_size = first_visit(browser, ours, OUR_PARTS[:2])
            for what, *times in zip(("report", "picture"), own, theirs, strict=True):
                print_ratio(f"first visit over Wi-Fi, to the {what}", *times)
            print(f"first visit: {own_size:.2f} MB against {their_size:.2f} MB (goal 2.8 MB)")
        compileall.compile_dir(ROOT / "lib", quiet=1)  # as pip has done for the stock app's libraries
        starts = [
            (cold_start(browser, Server(), "[data-picture]"), cold_start(browser, stock_server(folder), STOCK_PARTS[1]))
            for _ in range(5)
        ]
        print_ratio("cold server to first picture", *map(statistics.median, zip(*starts, strict=True)), 2.5)
    return stock_time


if __name__ == "__main__":
    main()
