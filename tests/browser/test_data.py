import json

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sklearn.metrics import f1_score

from tests.servers import Server


def test_a_large_upload_ends_in_an_explained_figure(visit):
    random, names = np.random.default_rng(0), np.array([f"emotion {number:02}" for number in range(28)])
    true = random.random((5427, 28)) < np.geomspace(0.3, 0.002, 28)
    pred = np.where(random.random(true.shape) < 0.6, true, random.random(true.shape) < 0.05)
    records = [
        {"true_labels": names[t].tolist(), "predicted_labels": names[p].tolist()}
        for t, p in zip(true, pred, strict=True)
    ]
    page = visit("data")
    file = {
        "name": "predictions.json",
        "mimeType": "application/json",
        "buffer": json.dumps(records, indent=2).encode(),
    }
    page.set_input_files("#data-file-0", file)
    expect(page.locator("#data-heading")).to_contain_text("5,427")
    page.click("#data-use")
    expected = f"{f1_score(true, pred, average='macro'):.2f}"
    expect(page.locator('[data-figure="macro.f1"]').first).to_have_text(expected)
    expect(page.locator('[data-picture="macro.f1"]').first).to_be_visible()
    expect(page.locator('[data-working="macro.f1"]')).to_contain_text(expected)


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_large_result_outlasts_a_restart_of_the_server(visit, is_pasted):
    true, pred = np.random.default_rng(0).integers(0, 5, (2, 3000))
    text = "true,pred\n" + "".join(f"{one},{other}\n" for one, other in zip(true, pred, strict=True))
    with Server() as server:
        page = visit("data", root=server.url)
        if is_pasted:
            page.locator("textarea[name=first]").fill(text)
            page.click("#data-read")
        else:
            page.set_input_files("#data-file-0", {"name": "a.csv", "mimeType": "", "buffer": text.encode()})
        page.click("#data-use")
        expect(page.locator("#origin")).to_contain_text("pasted" if is_pasted else "a.csv")
        server.stop()
        page.locator('[data-figure="weighted.f1"]').click()
        server.start()
        expected = f"{f1_score(true, pred, average='weighted'):.2f}"
        expect(page.locator('[data-figure="weighted.f1"][aria-pressed=true]')).to_have_text(expected)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_typed_text_survives_an_error_a_change_of_way_and_a_reload(visit):
    page = visit("data")
    box = page.locator("textarea[name=first]")
    box.fill("\ny_true = [0, 1")
    page.click("#data-read")
    expect(page.locator("#data-outcome [role=alert]")).to_contain_text("A bracket is still open")
    page.reload()
    expect(box).to_have_value("\ny_true = [0, 1")
    box.fill("0 1 1")
    page.get_by_role("button", name="Two boxes").click()
    page.locator("textarea[name=second]").fill("0 1 0")
    expect(box).to_have_value("0 1 1")


def test_the_slider_works_by_keyboard_on_a_phone(visit):
    page = visit("data", phone=True)
    page.get_by_role("button", name="Scores").click()
    expect(page.locator('[data-headline="micro.recall"]')).to_have_text("0.6667")
    page.locator("#data-slider").press("Home")
    expect(page.locator('[data-headline="micro.recall"]')).to_have_text("1.0000")
    expect(page.locator("#data-slider")).to_be_focused()
    assert page.locator(".avglens").evaluate("root => root.scrollWidth <= innerWidth")
    assert not Axe().run(page, context=".avglens").response["violations"]


def test_the_next_page_starts_at_its_top(visit):
    page = visit("data", phone=True)
    page.get_by_role("button", name="Scores").click()
    page.click("#data-use")
    expect(page.locator(".page-explore .top-bar")).to_be_in_viewport()


def test_text_that_was_not_sent_survives_a_change_of_page_and_a_reload(visit):
    page = visit("data")
    box = page.locator("textarea[name=first]")
    box.fill("y_true = [0, 1")
    page.get_by_role("link", name="Explore").click()
    page.wait_for_selector("[data-picture]")
    page.get_by_role("link", name="Your data").click()
    expect(box).to_have_value("y_true = [0, 1")
    page.reload()
    expect(box).to_have_value("y_true = [0, 1")


@pytest.mark.parametrize(("width", "height"), [(390, 760), (1280, 720)])
def test_the_top_of_each_outcome_is_in_view(visit, width, height):
    page = visit("data")
    page.set_viewport_size({"width": width, "height": height})
    file = {"name": "a.csv", "mimeType": "", "buffer": b"y_true,prob\n0,0.1\n1,0.8\n1,0.4\n"}
    page.set_input_files("#data-file-0", file)
    expect(page.locator("#data-taken")).to_be_in_viewport(ratio=1)
    if width > height:
        expect(page.get_by_role("link", name="Explore", exact=True)).to_be_in_viewport(ratio=1)
    page.locator("textarea[name=first]").fill("[[8,3,1],[2,9,4],[0,5,7]]")
    page.click("#data-read")
    expect(page.locator("#data-unread-heading")).to_be_in_viewport(ratio=1)
