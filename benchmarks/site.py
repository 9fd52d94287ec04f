"""The static site on loopback: a first visit, and an edit beside Streamlit's."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from avglens.hosts.site.writing import write_site
from benchmarks.page import OUR_PARTS, edits, our_cell, our_page
from benchmarks.timing import print_ratio
from tests.servers import Server, launch_browser
from tests.static_site import StaticServer, built, compressed_bytes

VISITS = 5
# Clicks a cell as soon as there is a picture, and notes when each of the three first shows.
WATCH = """window.moments = new Promise((done) => {
  const seen = []
  const parts = ["[data-picture] .main-svg", "#starting[hidden]", "[data-moved]"]
  const frame = () => {
    if (document.querySelector(parts[seen.length])) {
      if (seen.push(performance.now()) === 1) document.querySelector('[data-cell="pred:0:0"]').click()
    }
    if (seen.length < parts.length) requestAnimationFrame(frame)
    else done(seen)
  }
  frame()
})"""


def first_visit(browser, url):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(WATCH)
    page.goto(url, wait_until="commit")
    moments = page.evaluate("moments")
    page.close()
    return moments


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser, folder = launch_browser(playwright), Path(scratch)
        write_site(*built(), folder)
        print(f"{'site: first visit, compressed':<58}{compressed_bytes(folder) / 1e6:>10.2f} MB  goal 9")
        with StaticServer(folder) as site:
            visits = [first_visit(browser, site.url) for _ in range(VISITS)]
            names = {"first picture": "goal 1,000", "Python ready": "goal 2,150", "an early click answered": ""}
            for (name, goal), times in zip(names.items(), zip(*visits, strict=True), strict=True):
                print(f"{f'site: {name}':<58}{statistics.median(times):>10.0f} ms  {goal}", flush=True)
            with Server() as streamlit:
                for rows, columns in ((6, 5), (50, 20)):
                    medians = []
                    for host in (site, streamlit):
                        page = our_page(browser, host, rows, columns)
                        medians.append(edits(page, streamlit, OUR_PARTS, partial(our_cell, page))[0])
                        page.close()
                    print_ratio(f"site: edit, {rows} x {columns}, against Streamlit", *medians, 1)


if __name__ == "__main__":
    main()
