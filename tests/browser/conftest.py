import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from avglens.hosts.site.writing import write_site
from tests.servers import ROOT, Server, launch_browser
from tests.static_site import StaticServer, built

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of the built site, under a path."""
    folder = tmp_path_factory.mktemp("www")
    write_site(*built(), folder / "any/path")
    with StaticServer(folder) as running:
        yield f"{running.url}any/path/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_browser(playwright)


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor. The test fails on a script error, a server error or a request to another host."""
    contexts, faults = [], []

    def check_host(request):
        if not request.url.startswith(("http://127.0.0.1:", "https://127.0.0.1:", "blob:", "data:")):
            faults.append(request.url)

    def open_page(path="", root=server.url, phone=False, **options):
        size = {"width": 390, "height": 844} if phone else {"width": 1366, "height": 768}
        defaults = {"viewport": size, "has_touch": phone, "is_mobile": phone, "locale": "en-GB"}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda response: response.status == 500 and faults.append(response.url))
        contexts[-1].on("request", check_host)  # a service worker's too
        page.goto(root + path)
        page.wait_for_selector(".avglens .content")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder with the wheel's package, and its command in `bin`."""
    folder = tmp_path_factory.mktemp("installed")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target"]
    subprocess.run([*install, folder, ROOT], check=True)
    return folder
