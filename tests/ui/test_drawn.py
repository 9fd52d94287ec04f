"""What Explore draws, read back from the HTML and the plotly figure, against scikit-learn."""

import re
from fractions import Fraction
from urllib.parse import urlencode

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from avglens.ui.assets import style_sheet
from tests.visitor import Visitor

METRICS = ("precision", "recall", "f1")
COUNTED = {"precision": {"tp", "fp"}, "recall": {"tp", "fn"}, "f1": {"tp", "fp", "fn"}}
OUTCOMES = {(1, 1): "tp", (0, 1): "fp", (1, 0): "fn", (0, 0): "tn"}


class Case:
    """A random board on which every class occurs, as a link and as scikit-learn's arguments."""

    def __init__(self, seed, multilabel=None):
        self.rng = rng = np.random.default_rng(seed)
        self.multilabel = seed % 3 > 0 if multilabel is None else multilabel
        self.rows, self.columns = int(rng.integers(5, 9)), int(rng.integers(2, 6))
        if self.multilabel:
            self.true, self.pred = rng.integers(0, 2, (2, self.rows, self.columns))
        else:
            self.true, self.pred = rng.integers(0, self.columns, (2, self.rows))
            self.true[: self.columns] = range(self.columns)
        self.weights = rng.integers(1, 6, self.rows) if seed % 2 else None
        self.labels = sorted(rng.permutation(self.columns)[1:].tolist()) if seed % 5 == 0 else None
        self.averages = ("micro", "macro", "weighted", "samples")[: 4 if self.multilabel else 3]

    def visitor(self, show="macro.f1"):
        link = {"kind": "multilabel" if self.multilabel else "multiclass", "show": show, "digits": 6}
        link |= {
            side: ",".join(re.sub(r"\D", "", str(row)) for row in getattr(self, side)) for side in ("true", "pred")
        }
        for name, values in (("sample_weight", self.weights), ("labels", self.labels)):
            if values is not None:
                link[name] = ",".join(map(str, values))
        return Visitor(f"?{urlencode(link)}")

    def scores(self, average):
        options = {"labels": self.labels, "sample_weight": self.weights, "zero_division": 0}
        return precision_recall_fscore_support(self.true, self.pred, average=average, **options)

    def printed_figures(self):
        return {
            f"{average}.{metric}": score
            for average in self.averages[0 if self.multilabel else 1 :]
            for metric, score in zip(METRICS, self.scores(average), strict=False)
        }

    def outcomes(self):
        true, pred = (
            side if self.multilabel else np.eye(self.columns, dtype=int)[side] for side in (self.true, self.pred)
        )
        return {cell: OUTCOMES[true[cell], pred[cell]] for cell in np.ndindex(true.shape)}


def parsed(visitor):
    return BeautifulSoup(visitor.html, "html.parser")


def place_of(button):
    return tuple(map(int, button["data-cell"].split(":")[1:]))


def texts_in(layers):
    """Each text of a plotly figure as (x, y, text)."""
    traces = [trace for layer in layers for trace in layer["data"]]
    return [text for trace in traces for text in zip(trace["x"], trace["y"], trace["text"], strict=True)]


def in_order(texts, pattern, by_rows):
    found = [(y if by_rows else x, re.fullmatch(pattern, text)) for x, y, text in texts]
    return [match[1] for _, match in sorted((pair for pair in found if pair[1]), key=lambda pair: pair[0])]


@pytest.mark.parametrize("seed", range(15))
def test_each_cell_of_the_grids_has_its_digit_and_its_outcome(seed):
    case = Case(seed)
    page, outcomes = parsed(case.visitor()), case.outcomes()
    for side, ones in (("true", ("tp", "fn")), ("pred", ("tp", "fp"))):
        cells = {place_of(button): button for button in page.select(f'[data-cell^="{side}:"]')}
        assert {at: set(cell["class"]) & {*OUTCOMES.values()} for at, cell in cells.items()} == {
            at: {outcome} for at, outcome in outcomes.items()
        }
        assert {at: cell.text == "1" for at, cell in cells.items()} == {at: one in ones for at, one in outcomes.items()}


@pytest.mark.parametrize("seed", range(15))
def test_each_cell_of_the_picture_has_the_letters_and_colour_of_its_outcome(seed):
    case = Case(seed)
    layers = case.visitor().layers_under_figure
    expected = list(case.outcomes().values())
    letters = [(x, y, text.lower()) for x, y, text in texts_in(layers) if text.lower() in OUTCOMES.values()]
    tiles = [
        (int(y), int(x), shape["fillcolor"].removeprefix("--"))
        for layer in layers
        for shape in layer["shapes"]
        for x, y in re.findall(r"M(\d+),(\d+)", shape["path"])
    ]
    assert [colour for _, _, colour in sorted(tiles)] == expected
    tops = sorted({y for y, _, _ in tiles})
    assert [text for _, _, text in sorted(letters, key=lambda at: (np.searchsorted(tops, at[1]), at[0]))] == expected


@pytest.mark.parametrize("seed", range(12))
def test_the_confusion_matrix_is_scikit_learns(seed):
    case = Case(seed, multilabel=False)
    rows = parsed(case.visitor()).select("#confusion tbody tr")
    drawn = [[int(cell.text) for cell in row.select("td")] for row in rows]
    assert drawn == confusion_matrix(case.true, case.pred, sample_weight=case.weights).tolist()


@pytest.mark.parametrize("seed", range(24))
def test_the_lit_cells_are_those_that_the_figure_counts(seed):
    case, metric = Case(seed), METRICS[seed // 3 % 3]
    columns = case.labels or range(case.columns)
    counted = {at for at, outcome in case.outcomes().items() if outcome in COUNTED[metric] and at[1] in columns}
    expected = dict.fromkeys(case.averages, counted)
    expected[f"label:{columns[-1]}"] = {at for at in counted if at[1] == columns[-1]}
    expected["sample:1"] = {at for at in counted if at[0] == 1}
    for row, cells in expected.items():
        visitor = case.visitor(f"{row}.{metric}")
        lit = parsed(visitor).select(f'[data-cell^="pred:"]:is({visitor.reply["figure"]["view"]["lit"]})')
        assert set(map(place_of, lit)) == cells, row


@pytest.mark.parametrize("seed", range(30))
def test_the_pictures_ratios_and_weights_are_scikit_learns_and_make_its_average(seed):
    case, at = Case(seed), seed // 3 % 3
    *by_label, supports = case.scores(None)
    weights = {"macro": np.ones(len(supports)), "weighted": supports if supports.any() else np.ones(len(supports))}
    weights["samples"] = np.ones(case.rows) if case.weights is None else case.weights
    for average in case.averages[1:]:
        texts = texts_in([case.visitor(f"{average}.{METRICS[at]}").reply["figure"]["view"]["overlay"]])
        ratios = in_order(texts, r"(?:0/0 → )?(\d+/\d+|(?<= )0)", average == "samples")
        scores = [float(Fraction(ratio)) for ratio in ratios]
        shares = [float(Fraction(share)) for share in in_order(texts, r"× (\d+/\d+)", average == "samples")]
        assert shares == pytest.approx(weights[average] / weights[average].sum())
        assert np.dot(scores, shares) == pytest.approx(case.scores(average)[at])
        if average != "samples":
            assert scores == pytest.approx(by_label[at])


@pytest.mark.parametrize("seed", range(15))
def test_the_arrows_say_which_way_a_flip_moved_each_figure(seed):
    case = Case(seed, multilabel=True)
    visitor, before = case.visitor(), case.printed_figures()
    row, column = int(case.rng.integers(case.rows)), (case.labels or [0])[0]
    case.pred[row, column] ^= 1
    page = parsed(visitor.do("set_cell", f"pred:{row}:{column}", bool(case.pred[row, column])))
    for figure, after in case.printed_figures().items():
        direction = {1: "up", -1: "down", 0: None}[np.sign(round(after - before[figure], 12))]
        assert page.select_one(f'[data-figure="{figure}"]').get("data-moved") == direction, figure


@pytest.mark.parametrize("seed", range(1, 24, 2))
def test_a_removed_row_takes_its_own_weight_along(seed):
    case = Case(seed, multilabel=True)
    row = int(case.rng.integers(case.rows))
    visitor = case.visitor().do("remove_row", row)
    case.true, case.pred, case.weights = (np.delete(one, row, axis=0) for one in (case.true, case.pred, case.weights))
    assert visitor.board.sample_weight == tuple(case.weights)
    assert (
        visitor.figures.items() >= {figure: f"{value:.6f}" for figure, value in case.printed_figures().items()}.items()
    )


def test_every_style_sheet_draws_a_rise_as_an_upward_arrow():
    arrows = re.findall(r'\[data-moved="(\w+)"\]::after \{ content: "(.)"', style_sheet())
    assert set(arrows) == {("up", "▲"), ("down", "▼")}


@pytest.mark.parametrize("seed", range(3))
def test_ratios_of_long_weights_are_short_and_marked_as_rounded(seed):
    case = Case(seed, multilabel=True)
    case.weights, case.labels = 0.5 + case.rng.random(case.rows), None
    texts = texts_in([case.visitor("weighted.recall").reply["figure"]["view"]["overlay"]])
    assert max(len(text) for _, _, text in texts) <= 14
    ratios = [ratio.split("/") for ratio in in_order(texts, r"(?:≈|(?=0/0))([\d.]+/[\d.]+).*", by_rows=False)]
    scores = [float(top) / (float(bottom) or 1) for top, bottom in ratios]
    assert scores == pytest.approx(case.scores(None)[1], abs=0.01)
