"""A real JupyterLab, with avglens installed from its wheel into another folder."""

import json

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import f1_score

import avglens
from tests.browser import journey
from tests.browser.journey import PRED, TRUE, cell, figure
from tests.jupyter import KERNEL, JupyterLab, board, command

SMALL = f"import avglens\nreport = avglens.explain({TRUE}, {PRED})\navglens.show(report)"
LARGE = """import avglens, numpy as np
true, pred, weights = np.random.default_rng(0).integers(1, 30, size=(3, 20_000))
avglens.show(avglens.explain(true, pred, labels=[5, 3, 99], sample_weight=weights, zero_division=1, digits=4))"""


@pytest.fixture(scope="module")
def lab(installed, tmp_path_factory):
    with JupyterLab(tmp_path_factory.mktemp("notebooks"), installed) as running:
        yield running


@pytest.fixture
def notebook(browser, lab, request):
    """Opens a notebook of these cells. The test fails on a script error or a request to another host."""
    context, faults = browser.new_context(viewport={"width": 1366, "height": 900}, locale="en-GB"), []

    def open_notebook(*cells, dark=False):
        page = context.new_page()
        page.emulate_media(color_scheme="dark" if dark else "light")
        page.on("pageerror", lambda error: "avglens" in error.stack and faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "blob:")) or faults.append(sent.url))
        lab.write(name := f"{request.node.name[:40]}.ipynb", *cells)
        lab.open(page, name)
        return page

    yield open_notebook
    for page in context.pages:
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    context.close()
    assert not faults


def ports(lab):
    return {one.laddr for kernel in lab.kernels() for one in kernel.net_connections() if one.status == "LISTEN"}


def test_boards_and_views_are_edited_and_pointed_at_apart_with_no_port_opened(notebook, lab):
    page = notebook(SMALL, LARGE)
    before = ports(lab)
    command(page, "notebook:run-all-cells")
    small, large = board(page, 0), board(page, 1)
    edited = journey.edit(small)
    journey.point(small)

    true, pred, weights = np.random.default_rng(0).integers(1, 30, size=(3, 20_000))
    macro = f1_score(true, pred, labels=[5, 3, 99], sample_weight=weights, zero_division=1, average="macro")
    expect(figure(large, "macro.f1")).to_have_text(f"{macro:.4f}")
    assert before and ports(lab) == before

    command(page, "notebook:create-output-view", cell=0)
    second_view = page.locator(".jp-LinkedOutputView iframe").content_frame
    journey.expect_averages(second_view, TRUE, PRED)
    second_view.get_by_role("link", name="Compare").click()
    expect(second_view.locator("#page-compare")).to_be_visible()
    journey.expect_averages(small, *edited)

    page.locator(".jp-Notebook iframe").first.evaluate("(frame) => frame.parentNode.append(frame)")  # as a move does
    journey.edit(small, *edited)


def test_a_board_takes_files_follows_links_and_speaks_of_its_kernel(notebook, lab):
    wait = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)"
    page = notebook(SMALL, wait, dark=True)
    command(page, "notebook:run-cell", cell=0)
    app = board(page)
    expect(app.locator(".avglens")).to_have_attribute("data-theme", "dark")

    command(page, "notebook:run-cell", cell=1)
    page.wait_for_function(f"{KERNEL}.status === 'busy'")
    cell(app, "pred:0:0").click()
    expect(app.get_by_text("The kernel is not answering")).to_be_visible()
    (lab.folder / "go").touch()
    journey.expect_averages(app, TRUE, [[1, *PRED[0][1:]], *PRED[1:]])

    app.get_by_role("button", name="Share").click()
    expect(app.locator("#drawer-share")).to_contain_text("A notebook has no address")
    with page.expect_download() as saved:
        app.get_by_role("button", name="Save board").click()
    assert avglens.read_files(saved.value.path()).y_pred[0].tolist() == [1, *PRED[0][1:]]

    app.locator("#drawer-share .close").click()
    expect(app.locator("#drawer-share")).to_have_count(0)

    app.get_by_role("link", name="Check", exact=True).click()
    answer = app.locator(".page-check").get_by_role("textbox").first
    answer.fill("0.6000")  # the F1 of macro precision and macro recall
    answer.press("Enter")
    app.locator('a[href*="learn?lesson="]').first.click()
    expect(app.locator("#page-learn")).to_be_visible()
    assert len(page.context.pages) == 1

    app.get_by_role("link", name="Your data").click()
    rows = b"cat,cat\ncat,dog\ndog,dog\ndog,dog\n" * 350_000  # more than Jupyter takes in one message
    file = {"name": "labels.csv", "mimeType": "text/csv", "buffer": b"y_true,y_pred\n" + rows}
    app.locator("input[type=file]").first.set_input_files(file)
    expect(app.locator("#page-data")).to_contain_text("1,400,000", timeout=90_000)


def test_saved_outputs_show_in_an_untrusted_notebook(notebook):
    names = ["$5 to $6", "<b>tree</b>", "dog", "boat"]
    report = avglens.explain(TRUE, PRED, target_names=names)
    outputs = [nbformat.v4.new_output("display_data", one._repr_mimebundle_()) for one in (report, report["macro.f1"])]
    page = notebook(
        nbformat.v4.new_code_cell("report", outputs=outputs), nbformat.v4.new_markdown_cell("$x$"), dark=True
    )
    table, working = page.locator(".jp-RenderedHTML").all()
    expect(page.locator("mjx-container")).to_have_count(1)
    expect(table.locator("tbody th")).to_contain_text(names)
    expect(table).to_contain_text(avglens.findings(report)[0])
    expect(working).to_contain_text("$5 to $6: 2×1/(2×1 + 0 + 2) = 1/2")
    expect(table.locator("td").first).to_have_css("color", "rgba(255, 255, 255, 0.87)")


def test_a_saved_board_holds_the_table_and_no_script_and_a_restarted_kernel_is_named(notebook):
    page = notebook(LARGE)
    command(page, "notebook:run-all-cells")
    expect(board(page).locator("[data-picture] .main-svg").first).to_be_visible()
    saved = json.dumps(page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON()"))
    assert "weighted avg" in saved and len(saved) < 10_000

    page.evaluate(f"{KERNEL}.restart()")
    board(page).get_by_role("button", name="Share").click()
    expect(board(page).get_by_text("After a restart, run this cell again")).to_be_visible()
