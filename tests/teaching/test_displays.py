"""What a notebook shows of a report and a figure, and the Markdown of both."""

import gc
import re
import weakref

import numpy as np
import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from markdown_it import MarkdownIt
from sklearn.metrics import classification_report, fbeta_score

import avglens
from avglens.teaching.displays import report_markdown
from avglens.teaching.notation import visible
from tests.random_data import PHOTOS, random_case, random_matrix

AWKWARD = [
    "<img src=x>",
    "a|b\\|c",
    "$5 to $6",
    "`@octocat`",
    "#12 :smile:",
    "x\n# y",
    "\x1b[2J\x9b",
    "- z",
    "1. **w**",
]


def shown(thing):
    bundle, _ = DisplayFormatter().format(thing)
    return bundle["text/plain"], BeautifulSoup(bundle["text/html"], "html.parser")


def rendered(markdown):
    return BeautifulSoup(MarkdownIt().enable("table").render(markdown), "html.parser")


def table_in(page):
    return [" ".join(cell.text for cell in row.find_all(["th", "td"])).split() for row in page.find_all("tr")]


def assert_inert(page, names=AWKWARD):
    """GitHub looks for mentions, issues, maths and emoji in all rendered text but code."""
    assert all(visible(name) in page.text for name in names)
    assert not page.select("img, a, h1, em, ul ul, ul ol")
    assert not [text for text in page.strings if text.parent.name != "code" and re.search(r"[@$]|#\d|:\w+:", text)]


def random_report(seed):
    """Of each kind of data, some too large for a board."""
    rng = np.random.default_rng(seed)
    more = {"beta": rng.choice([1, 1, 0.5, 2]), "digits": int(rng.integers(1, 6))}
    if seed % 4 == 0:
        matrix, options = random_matrix(seed)
        return avglens.explain_matrix(matrix, rows="pred" if seed % 8 else "true", **options, **more)
    if seed % 8 == 1:
        counts = rng.integers(0, 5, (rng.choice([3, 4]), rng.choice([1, 3, 55]))) * rng.choice([1, 0.5])
        return avglens.explain_counts(**dict(zip(("tp", "fp", "fn", "tn"), counts, strict=False)), **more)
    true, pred, options = random_case(seed)
    if seed % 3 == 0:
        true, pred = true * 60, pred * 60
        options |= {"sample_weight": options["sample_weight"] * 60} if "sample_weight" in options else {}
    return avglens.explain(true, pred, **options, **more)


def test_the_repr_is_scikit_learns_text():
    assert repr(avglens.explain(*PHOTOS)) == str(avglens.explain(*PHOTOS)) == classification_report(*PHOTOS)


@pytest.mark.parametrize("seed", range(60))
def test_the_tables_have_the_reports_figures_and_findings(seed):
    report = random_report(seed)
    text, page = shown(report)
    assert text == report.to_text()
    expected = [line.split() for line in text.splitlines() if line]
    for each in (page, rendered(report_markdown(report, []))):
        rows = table_in(each)
        assert rows[0] == expected[0] or report.options.beta != 1
        for row, line in zip(rows[1:], expected[1:], strict=True):
            assert row[: len(line) - 1] == line[:-1] and float(row[-1]) == pytest.approx(float(line[-1]))
        assert [item.text for item in each.find_all("li")] == avglens.findings(report)
    for figure in ("macro.f1", "micro.fbeta", "weighted.support", f"label:{report.options.names[0]}.recall"):
        text, page = shown(report[figure])
        assert page.strong.text == text.splitlines()[0] and page.strong.text.endswith(f" = {report.printed(figure)}")


def test_a_beta_adds_its_column():
    rows = table_in(shown(avglens.explain(*PHOTOS, beta=2))[1])
    averages = [fbeta_score(*PHOTOS, beta=2, average=name) for name in ("micro", "macro", "weighted", "samples")]
    scores = [*fbeta_score(*PHOTOS, beta=2, average=None), *averages]
    assert [row[-2] for row in rows] == ["f2-score", *(f"{score:.2f}" for score in scores)]


def test_a_figure_shows_its_working_after_its_report_is_gone_and_does_not_keep_it_alive():
    gc.disable()
    try:
        report = avglens.explain(*PHOTOS, target_names=["sky", "tree", "dog", "boat"], digits=3)
        figure, alive = report["macro.recall"], weakref.ref(report)
        del report
        assert alive() is None
    finally:
        gc.enable()
    text, page = shown(figure)
    assert all(part in text and part in page.text for part in ("sky: 1/(1 + 2) = 1/3", "÷ 4 = 5/12 ≈ 0.417"))


def test_ten_thousand_labels_stay_small():
    true, pred = np.random.default_rng(0).integers(10_000, size=(2, 100_000))
    report = avglens.explain(true, pred)
    outputs = [
        *shown(report),
        report_markdown(report, []),
        *shown(report["macro.f1"]),
        avglens.working(report, "macro.f1"),
    ]
    assert max(len(str(output)) for output in outputs) < 10_000
    assert all("9,980 more labels" in str(output) and "weighted avg" in str(output) for output in outputs[:3])


def test_names_stay_text():
    true = list(range(len(AWKWARD)))
    report = avglens.explain(true, [0] * len(true), target_names=AWKWARD)
    for text, page in map(shown, (report, report["macro.f1"])):
        assert all(visible(name) in page.text and visible(name) in text for name in AWKWARD) and not page.img
    assert_inert(rendered(avglens.working(report, "macro.f1")))
    assert_inert(page := rendered(report_markdown(report, AWKWARD)))
    assert [row.td.text for row in page.tbody.find_all("tr")][: len(true)] == list(map(visible, AWKWARD))


def test_the_working_of_no_figure_is_that_of_every_figure():
    report = avglens.explain(*PHOTOS)
    assert "= 5/12 ≈ **0.42**" in avglens.working(report, "macro.recall")
    whole = avglens.working(report)
    for row in ("label:0", "label:3", *report.averages):
        assert all(avglens.working(report, f"{row}.{score}") in whole for score in ("precision", "recall", "f1"))
