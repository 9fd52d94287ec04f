"""The live board in JupyterLab: an edit against the app's own, and its first picture against a plain plotly chart."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.page import OUR_PARTS, edits, our_cell, our_page
from benchmarks.timing import print_ratio, random_grids
from tests.jupyter import KERNEL, JupyterLab, board, command
from tests.servers import Server, launch_browser

SHOW = "import avglens\navglens.show(avglens.explain(true, pred))"
STOCK = """import plotly.express, sklearn.metrics
print(sklearn.metrics.classification_report(true, pred, zero_division=0))
plotly.express.bar(y=sklearn.metrics.f1_score(true, pred, average=None, zero_division=0)).show()"""
DATA = {
    "6 x 5": "true, pred = np.random.default_rng(0).integers(2, size=(2, 6, 5))",
    "1,000,000 rows": "true, pred = np.random.default_rng(0).integers(20, size=(2, 1_000_000))",
}
STARTS = 3


def ready_page(browser, lab, data, code):
    """On a new kernel that has run only `data`."""
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    lab.write("timed.ipynb", f"import numpy as np\n{data}\nprint('ready')", code)
    lab.open(page, "timed.ipynb")
    command(page, "notebook:run-cell", cell=0)
    page.wait_for_selector(".jp-OutputArea-output")
    page.wait_for_function(f"{KERNEL}.status === 'idle'")
    page.wait_for_timeout(1500)
    return page


def close(page):
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.close()


def first_picture(browser, lab, data, code):
    page = ready_page(browser, lab, data, code)
    start = time.perf_counter()
    command(page, "notebook:run-cell", cell=1)
    drawn = "(one) => one.document.querySelector('.main-svg')"
    page.wait_for_function(f"[window, ...Array.from(window)].some({drawn})", timeout=120_000)
    seconds = time.perf_counter() - start
    close(page)
    return seconds * 1000


def notebook_edit(browser, lab, rows, columns):
    true, pred = (grid.tolist() for grid in random_grids(rows, columns))
    page = ready_page(browser, lab, f"true, pred = {true}, {pred}", SHOW)
    command(page, "notebook:run-cell", cell=1)
    app = board(page)
    app.locator("[data-picture]").wait_for()
    page.wait_for_timeout(1500)
    frame = app.owner.element_handle().content_frame()
    in_frame = SimpleNamespace(mouse=page.mouse, wait_for_timeout=page.wait_for_timeout, evaluate=frame.evaluate)
    milliseconds, _ = edits(in_frame, lab, OUR_PARTS, partial(our_cell, app))
    close(page)
    return milliseconds


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder, JupyterLab(Path(folder)) as lab:
        browser = launch_browser(playwright)
        with Server() as server:
            for rows, columns in ((6, 5), (50, 20)):
                page = our_page(browser, server, rows, columns)
                in_app, _ = edits(page, server, OUR_PARTS, partial(our_cell, page))
                page.close()
                in_notebook = notebook_edit(browser, lab, rows, columns)
                print_ratio(f"notebook edit, {rows} x {columns}, against the app's", in_notebook, in_app)
        for name, data in DATA.items():
            starts = [[first_picture(browser, lab, data, code) for code in (SHOW, STOCK)] for _ in range(STARTS)]
            print_ratio(f"notebook's first picture, {name}", *map(statistics.median, zip(*starts, strict=True)))


if __name__ == "__main__":
    main()
