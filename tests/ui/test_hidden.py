"""With the answers hidden, no covered number is in any reply."""

import json
import random
import re
from html import unescape

import msgspec
import numpy as np
import pytest

from avglens.metrics import SCORES, STANDALONE, Dataset, FigureId, parse_figure
from avglens.metrics.formulas import METRICS
from avglens.teaching.worksheets import FIRST_HASHED_SET, MEDIA_TYPES, Worksheet
from avglens.ui.board.figure_view import ViewInputs
from avglens.ui.board.previews import PreviewRequest, previews
from avglens.ui.page import PAGES
from avglens.ui.pages.check.forms import MODES
from avglens.ui.pages.compare.settings import TOOLS
from avglens.ui.state.memory import Resources
from avglens.ui.state.page_state import PageState, Scope
from avglens.ui.state.tab import BrowserState
from tests.ui.test_check import checker, submit
from tests.ui.test_data import headline
from tests.ui.test_practice import download, practice
from tests.visitor import Visitor

NUMBER = re.compile(r"(?<![\d.])\d+\.\d{3,}|(?<![\d.])\d+/\d+|(?<![\d.])\d{4,}")
PLACES = re.compile(r"""["'](x|width)["']: ?[\[(][^\])]*""")  # a test of their own shows that they give nothing away
IN_FIXED_WORDS = {"0/0", "2/7"}  # an example's title, and Check's hint


def hidden_board(seed):
    """Large odd weights and many digits, so that a number in a reply can be traced to its figure."""
    rng = np.random.default_rng(seed)
    rows, columns, multilabel = 60 if seed % 4 > 1 else 36, 14 if seed == 2 else 3, seed % 2 == 0

    if seed >= 8:
        counts, second = rng.integers(10**5, 10**6, (2, 4, 4)).tolist()
        board = {"format": 2, "kind": "counts" if multilabel else "matrix", "names": list("abcd"), "counts": counts}
        return opened_hidden(board | {"counts2": second})

    def side():
        if multilabel:
            return ["".join(row) for row in rng.choice(["0", "1"], (rows, columns))]
        return rng.integers(0, columns, rows).tolist()

    board = {"format": 1, "kind": "multilabel" if multilabel else "multiclass", "true": side(), "pred": side()}
    board |= {"names": list("abcdefghijklmn"[:columns]), "sample_weight": rng.integers(10**5, 10**6, rows).tolist()}
    return opened_hidden(board | ({"pred2": side()} if rows < 50 else {}))


def opened_hidden(board):
    board |= {"digits": 6, "more": True, "beta": 2, "show": "macro.f1"}
    visitor = Visitor().upload("open_board", files={"board.json": json.dumps(board).encode()})
    assert not visitor.errors
    return visitor.do("export_working", "markdown").do("toggle_drawer", "oracle").open("?hide=answers")


def state_of(visitor):
    return PageState(BrowserState(visitor.reply["state"], "{}", "", visitor.tab, []), visitor.resources, Scope())


def spellings(report):
    """How the app writes each figure."""
    lines = [*((row, None) for row in report.averages), *(("label", name) for name in report.options.names)]
    lines += [("sample", str(row)) for row in range(report.dataset.n_samples) if report.dataset.multilabel]
    figures = [FigureId(row, metric, name) for row, name in lines for metric in METRICS]
    written = {}
    for figure in (*figures, *(FigureId("", metric) for metric in STANDALONE if metric in report)):
        derivation = report[figure]
        value, exact = derivation.value, derivation.exact
        written[figure] = {str(exact), str(value), f"{value:.6f}", f"{value:.4f}"}
        if not derivation.is_mean:
            written[figure].add(f"{derivation.groups[0].numerator}/{derivation.groups[0].denominator}")
        if figure.row == "sample":  # 1/n is also a label's weight in macro
            written[figure] = {text for text in written[figure] if not text.startswith("1/")}
    return written


class Watcher:
    """Takes a visitor's actions, and looks through all that each one brings to the browser."""

    def __init__(self, visitor):
        self.visitor, self.seen, self.board = visitor, set(), None

    def do(self, *call):
        self.visitor.do(*call)
        self.look(call)

    def look(self, after, extra=""):
        reply, state = self.visitor.reply, state_of(self.visitor)
        if state.board != self.board:
            self.board, self.written = state.board, spellings(state.report)
            typed = [*state.board.counts, *state.board.counts2] or [state.report.options.weights]
            self.given = IN_FIXED_WORDS | {str(number) for numbers in typed for number in numbers}
        sent = repr([reply["html"], reply["figure"], reply["effects"], reply["link"], extra])
        numbers = set(NUMBER.findall(PLACES.sub("", sent).replace("</span><i>/</i><span>", "/"))) - self.given
        shown = set().union(*(texts for figure, texts in self.written.items() if not state.covered(figure)))
        leaked = {figure: found for figure, texts in self.written.items() if (found := (texts - shown) & numbers)}
        assert not leaked, (self.visitor.page, after)
        printed = [parse_figure(figure) for figure, text in self.visitor.figures.items() if text != "?"]
        assert not state.covered(*printed)  # a sample's counts are too small to be traced
        assert "step=" not in reply["link"] or self.visitor.page == "learn"
        self.seen |= shown & numbers

    def hover(self):
        visitor = self.visitor
        inputs = msgspec.json.decode(visitor.reply["figure"]["inputs"], type=ViewInputs)
        self.look("previews", previews(PreviewRequest(inputs, list(visitor.figures)), visitor.resources))

    def explore(self, rng):
        self.visitor.go("explore")
        self.do("pick", rng.choice([str(figure) for figure in self.written]))
        self.do("set_picture", rng.choice(["cells", "area"]))
        for option in ("cell_by_cell", "f1_from_scores"):
            self.do("write_working", option, rng.random() < 0.5)
        for form in ("latex", "markdown", "python"):
            self.do("export_working", form)
        for drawer in ("names", "options", "oracle", "share", ""):
            self.do("toggle_drawer", drawer)
        self.do("download_report")
        for what in ("step", "steps", "averages"):
            self.do("download_pictures", {"what": what, "form": "svg"})
        self.hover()
        for _ in range(rng.randint(1, 6)):
            self.do("step", 1)
        self.do("turn_page", "label", rng.randrange(2))

    def samples(self, rng):
        visitor = self.visitor.go("explore")
        for figure in rng.sample(list(self.written), 3) + [one for one in visitor.figures if "sample:" in one][:40:9]:
            self.do("pick", str(figure))
        self.hover()
        self.do("select_figure", "samples.f1")
        for _ in range(4):
            self.do("step", 1)
        self.do("show_wrong_rows", None)

    def data(self, rng):
        self.visitor.go("data")
        for metric in SCORES:
            self.do("data_metric", metric)
            self.do("data_slide", rng.randrange(10, 30))
        self.do("data_use", "explore", "macro.f1")
        self.visitor.go("explore").do("pick", "weighted.recall").go("data")
        self.look("back")
        assert not self.visitor.plots
        assert list(headline(self.visitor).values()).count("?") == len(headline(self.visitor)) - 1

    def compare(self, rng):
        visitor = self.visitor.go("compare").do("set_picture", rng.choice(["cells", "area"]))
        self.do("select_figure", rng.choice(["macro.f1", "macro.f1", "micro.recall", "macro.specificity", "accuracy"]))
        for figure in list(visitor.figures):
            self.do("pick", figure)
        for tool in TOOLS:
            self.do("compare_tool", tool)
        self.do("compare_tool", rng.choice(TOOLS))
        self.do("compare_reveal")

    def check(self, rng):
        visitor, report = self.visitor.go("check"), state_of(self.visitor).report
        precision, recall = report["macro.precision"].value, report["macro.recall"].value
        self.do("select_figure", "macro.f1")
        for mode in MODES:
            self.do("check_way", mode)
        self.do("check_way", "figure")
        for slip in (2 * precision * recall / (precision + recall), (precision + recall) / 2, precision):
            submit(visitor, f"{100 * slip:.5f}%")
            assert "data-slip" in visitor.html
            self.look(slip)
        self.do("check_source", "torchmetrics")
        self.do("check_download_solution", "md")
        self.do("check_show_answer", True)
        if rng.random() < 0.5:
            self.do("check_way", "solution")
            self.do("check_reveal_solution")
            self.do("check_download_solution", "html")


@pytest.mark.parametrize("seed", range(12))
def test_no_covered_number_is_in_any_reply(seed):
    rng, watcher = random.Random(seed), Watcher(hidden_board(seed))
    for page in PAGES:
        watcher.visitor.go(page)
        watcher.look("arriving")
    assert not watcher.seen
    for tour in (watcher.explore, watcher.compare, watcher.check, watcher.explore):
        watcher.visitor.go("explore").open("?hide=answers")
        tour(rng)
    for tour in (watcher.compare, watcher.explore):  # with what the others have revealed
        tour(rng)
    assert len(watcher.seen) > 5


@pytest.mark.parametrize("seed", [0, 2, 4])
def test_no_covered_figure_of_a_sample_is_in_any_reply(seed):
    watcher = Watcher(hidden_board(seed))
    watcher.look("arriving")
    watcher.samples(random.Random(seed))
    assert watcher.seen


@pytest.mark.parametrize("rows", [36, 300])
@pytest.mark.parametrize("kind", ["multilabel", "multiclass", "scores"])
def test_no_covered_number_is_in_the_result_of_your_data(kind, rows):
    rng = np.random.default_rng(rows)
    true, pred = rng.integers(0, 3, (2, rows)) if kind == "multiclass" else rng.integers(0, 2, (2, rows, 4))
    given = {"y_score": rng.random(true.shape).round(2)} if kind == "scores" else {"y_pred": pred}
    given |= {"y_true": true, "sample_weight": rng.integers(10**5, 10**6, rows)}
    text = "\n".join(f"{name} = {values.tolist()}" for name, values in given.items())
    watcher = Watcher(Visitor("?hide=answers", "data").paste(text).wait())
    watcher.look("reading")
    assert not watcher.seen
    watcher.data(random.Random(rows))
    assert watcher.seen


@pytest.mark.parametrize("labels", [3, 30, 100])
def test_a_covered_area_is_the_same_whatever_the_data(labels):
    def pictures(seed):
        true, pred = np.random.default_rng(seed).random((2, 70, labels)) < 0.3
        visitor = Visitor("?hide=answers", resources=Resources(start_data=Dataset(true, pred, tuple(range(labels)))))
        drawn = []
        for figure in ("micro.f1", "weighted.f1", "samples.f1", "label:1.recall", "macro.support"):
            drawn.append(visitor.do("select_figure", figure).reply["figure"]["view"]["overlay"])
            drawn.append(re.findall(r'<i class="cell bar.*?>', visitor.html))
        return drawn, visitor.go("compare").plots

    assert pictures(1) == pictures(2)


def test_stepping_through_large_data_follows_the_labels_on_show():
    watcher = Watcher(hidden_board(2))
    for call in [("turn_page", "label", 1), ("step", 1), ("step", 1), ("turn_page", "label", 0)]:
        watcher.do(*call)
    assert sum(text != "?" for figure, text in watcher.visitor.figures.items() if figure.endswith(".f1")) == 2


def test_a_note_waits_for_the_figures_that_it_quotes():
    visitor = Visitor("?example=rare&hide=answers", "compare")
    for figure in list(visitor.figures):
        visitor.do("pick", figure)
    assert 'data-note="gap"' in visitor.html and 'data-note="low_f1"' not in visitor.html
    assert 'data-note="low_f1"' in visitor.do("compare_reveal").html and 'id="covered"' not in visitor.html


@pytest.mark.parametrize(
    ("tool", "sign"),
    [("whatif", "data-move="), ("models", "matches"), ("imbalance", "×1"), ("macro_f1", "definitions")],
)
def test_a_tool_with_answers_of_its_own_has_its_own_reveal(tool, sign):
    visitor = Visitor("?hide=answers", "compare").do("load_two_models").do("compare_reveal")
    assert sign not in visitor.do("compare_tool", tool).html
    assert sign in visitor.do("compare_reveal").html


def test_the_confusion_matrix_is_covered_until_asked_for():
    visitor = Visitor("?example=pets&hide=answers")
    assert 'id="confusion"' not in visitor.html
    assert 'id="confusion"' in visitor.do("reveal_confusion").html
    assert (visitor.figures["label:cat.tp"], visitor.figures["label:cat.recall"]) == ("3", "?")


def test_a_diagnosis_does_not_say_which_covered_figure_has_the_number():
    assert "micro recall" in submit(checker("show=macro.recall"), "0.4444").text
    visitor = submit(checker("show=macro.recall&hide=answers"), "0.4444")
    assert "A different figure" in visitor.text
    assert not re.search("(micro|weighted) recall", visitor.text + str(visitor.reply["effects"]))


def test_a_rehearsed_link_starts_covered_however_it_is_opened_again():
    link = "?example=photos&show=macro.recall&hide=answers"
    fresh = Visitor(link)
    for reopen in (
        lambda visitor: visitor.open(link),
        lambda visitor: visitor._send(link=visitor.reply["link"], own_link=True),
        lambda visitor: Visitor(visitor.reply["link"]),
        lambda visitor: Visitor("?" + shared_link(visitor).partition("?")[2]),
    ):
        rehearsed = Visitor(link).do("show_all")
        assert rehearsed.figures["macro.recall"] == "0.42"
        again = reopen(rehearsed)
        assert (again.html, again.reply["figure"]) == (fresh.html, fresh.reply["figure"])


def shared_link(visitor):
    return unescape(re.search(r'id="share-link" readonly value="(.*?)"', visitor.do("toggle_drawer", "share").html)[1])


def test_the_working_asked_for_on_check_is_covered_when_the_link_is_opened_again():
    visitor = checker("hide=answers").do("check_show_answer", True)
    assert 'id="check-working"' in visitor.html
    assert 'id="check-working"' not in visitor.open(visitor.reply["link"]).html


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("form", MEDIA_TYPES)
def test_only_the_key_carries_the_set_number(form, language):
    teacher = practice(f"?worksheet=1&set=7351&lang={language}")
    sheets, key = (download(teacher, f"{part}.{form}").effect("download") for part in ("sheets", "key"))
    assert "7351" not in sheets["name"] + sheets["text"]
    assert "7351" in key["name"] and "7351" in key["text"]


def test_a_seed_of_a_set_that_the_app_picks_does_not_lead_to_the_others():
    picked = int(re.search(r"set=(\d+)", practice("?worksheet=1").reply["link"])[1])
    assert picked >= FIRST_HASHED_SET
    worksheet = Worksheet(["micro", "macro"], 2, 2, 123_456)
    seeds = [item.exercise.seed for variant in (1, 2) for item in worksheet.items(variant)]
    assert np.diff(sorted(seeds)).min() > 1000
    assert seeds == [123602074, 214979843, 382538314, 35621723]  # stored links depend on these
