"""What a visitor does on every host. Each step takes a Playwright page, frame or frame locator."""

import numpy as np
from playwright.sync_api import expect
from sklearn.metrics import classification_report

# The photos that the app opens on.
TRUE = [[1, 1, 1, 1], [1, 1, 1, 0], [1, 1, 0, 0]]
PRED = [[0, 0, 1, 0], [0, 0, 1, 1], [1, 1, 0, 0]]


def figure(app, name):
    return app.locator(f'[data-figure="{name}"]')


def cell(app, name):
    return app.locator(f'[data-cell="{name}"]')


def expect_shown(app, name):
    expect(app.locator("[data-picture]")).to_have_attribute("data-picture", name)
    expect(app.locator("[data-working]")).to_have_attribute("data-working", name)


def expect_averages(app, true, pred):
    expected = classification_report(true, pred, output_dict=True, zero_division=0)
    for average in ("micro", "macro", "weighted", "samples"):
        for metric, column in (("precision", "precision"), ("recall", "recall"), ("f1", "f1-score")):
            expect(figure(app, f"{average}.{metric}")).to_have_text(f"{expected[f'{average} avg'][column]:.2f}")


def edit(app, true=TRUE, pred=PRED):
    """Flips three cells of this multilabel board, and gives the board as it then is."""
    grids = {"true": np.array(true), "pred": np.array(pred)}
    expect_averages(app, **grids)
    for side, row, column in (("pred", 0, 0), ("pred", 0, 1), ("true", 1, 1)):
        cell(app, f"{side}:{row}:{column}").click()
        grids[side][row, column] ^= 1
        expect_averages(app, **grids)
    return grids["true"], grids["pred"]


def point(app):
    """On any multilabel board: pointing shows a figure's picture and working, and a click keeps them."""
    for name in ("samples.recall", "weighted.precision"):
        figure(app, name).hover()
        expect_shown(app, name)
        expect(app.locator("[data-working]")).to_contain_text(figure(app, name).inner_text())
        expect(app.locator("[data-picture] .main-svg text").first).to_be_visible()
    figure(app, "micro.f1").click()
    figure(app, "macro.precision").hover()
    expect_shown(app, "macro.precision")
    cell(app, "true:0:0").hover()
    expect_shown(app, "micro.f1")
