"""What each of Compare's tools shows. Only the open one is worked out."""

from typing import NamedTuple

from markupsafe import Markup

from avglens.lazy import lazy
from avglens.locales import say
from avglens.metrics import SCORES, CountTable, Derivation, FigureId, Matrix, Report
from avglens.plots.comparing import imbalance_chart
from avglens.teaching.comparing.imbalance import MOST_TIMES, most_parting, repeated, repeated_report
from avglens.teaching.comparing.models import MODELS, Match, match, same_truth, verdict
from avglens.teaching.comparing.notes import notes, other_macro_f1
from avglens.teaching.comparing.wording import Note, decimal
from avglens.teaching.naming import unwieldy
from avglens.teaching.notation import HTML
from avglens.ui.board.figure_view import working_html
from avglens.ui.board.plot_boxes import chart_box
from avglens.ui.pages.compare.comparison import Comparison, lead_in
from avglens.ui.pages.compare.settings import TOOLS
from avglens.ui.pages.compare.what_if_map import WhatIfMap, grid_map, label_map, matrix_map
from avglens.ui.state.board import MAX_LABELS, MAX_ROWS
from avglens.ui.state.memory import LargeData
from avglens.ui.state.page_state import Answer

_PLOTTED_TIMES = (1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 50, 70, MOST_TIMES)
_LABELS_ON_OFFER = 40


class TwoModels(NamedTuple):
    names: tuple[str, ...]
    matches: list[Match]
    verdict: str
    warning: str


class Imbalance(NamedTuple):
    columns: list[int]  # those on offer
    column: int
    printed: list[str]  # each figure with the samples repeated
    chart: Markup
    hint: str
    most_times: int = MOST_TIMES


class BothMacroF1s(NamedTuple):
    ours: Markup
    other: Markup
    precision: Markup
    recall: Markup
    hint: str


class Tools:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.board, self.report, self.names = comparison.state.board, comparison.report, comparison.state.names

    @lazy
    def on_offer(self) -> list[str]:
        """Those that can run on this data. The other macro F1 is one of the notes."""
        counts, pool = self.report.dataset.counts, self.report.tally.pool
        can_run = {
            "whatif": not isinstance(counts, Matrix) or bool((counts.amounts >= 1).any()),
            "imbalance": not isinstance(counts, CountTable) and pool.tp + pool.fn > 0,
            "macro_f1": False,
        }
        return [tool for tool in TOOLS if can_run.get(tool, True)]

    def answers(self, tool: str) -> list[Answer]:
        """All that the tool gives away."""
        own: list[Answer] = []
        if tool == "notes":
            own += [figure for note in self._notes for figure in note.quotes]
        elif tool == "macro_f1":
            own += [tool, *(FigureId("macro", metric) for metric in SCORES)]
        elif tool != "working":  # figures of other data than the board's
            own += [f"{tool}.{self.comparison.picked.metric}"]
        return [*self.comparison.answers, *own]

    def covered(self, tool: str) -> bool:
        return self.comparison.covered or self.comparison.state.covered(*self.answers(tool))

    def notes(self) -> list[Note]:
        """Those that quote nothing covered."""
        comparison = self.comparison
        return [] if comparison.covered else [one for one in self._notes if not comparison.state.covered(*one.quotes)]

    @lazy
    def _notes(self) -> list[Note]:
        return notes(self.names, self.comparison.picked.metric)

    def working(self) -> Markup:
        return working_html(self.comparison.picked, self.names)

    def what_if(self, source: tuple[int, int] | None) -> WhatIfMap | str:
        """Or why there is none."""
        state, picked = self.comparison.state, self.comparison.picked
        if self.board.true:
            return grid_map(state, picked)
        if not self.report.dataset.multilabel:
            return matrix_map(state, picked, source) or say("compare.whatif.no_sample")
        if picked.grouping == "sample":
            return say("compare.whatif.by_row", figure=self.names.title(picked))
        return label_map(state, picked, self.comparison.extremes(MAX_LABELS if self.board.held else MAX_ROWS))

    @lazy
    def second(self) -> Report | None:
        """The second model's report, under this board's options."""
        board, state = self.board, self.comparison.state
        if not board.held:
            return board.report(board.dataset("pred2")) if board.has_second_model else None
        kept = state.tab.kept_model
        large = state.memory.find(kept.held, LargeData) if kept and kept.held != board.held else None
        if large is None:
            return None
        # The kept model may number its labels otherwise.
        columns = {str(label): column for column, label in enumerate(large.dataset.classes)}
        labels = tuple(columns[name] for name in self.report.options.names if name in columns) if board.labels else ()
        return large.report(board.changed(labels=labels or None))

    def models(self) -> TwoModels:
        assert self.second
        first, second, is_grid = self.report, self.second, bool(self.board.true)
        names = MODELS if is_grid else (say("compare.models.first"), say("compare.models.second"))
        warning = "" if same_truth(first, second) else say("compare.models.other_truth")
        figures = [figure.id for figure in self.comparison.figures if figure.id in second]
        matches = [match(first, second, figure, name_deciders=not is_grid) for figure in figures]
        return TwoModels(names, matches, verdict(matches, names), warning)

    def imbalance(self, wanted: int | None, now: int) -> Imbalance:
        labels, cards = self.report.tally.labels, self.comparison.cards
        columns = [*self.comparison.extremes(_LABELS_ON_OFFER), *([wanted] if wanted in labels else [])]
        supports = {at: support for at in columns if (support := labels[at].tp + labels[at].fn)}
        figures = [card.figure.id for card in cards]
        partial = [at for at in supports if supports[at] < self.report.tally.total_weight()]
        if wanted in supports:
            column = wanted
        elif self.board.held:  # trying every label would be slow
            column = min(supports, key=supports.__getitem__)
        else:
            column = most_parting(self.report, figures, partial or list(supports))
        times = sorted({*_PLOTTED_TIMES, now})
        values, copied = repeated(self.report, figures, column, times), repeated_report(self.report, column, now)
        after = [copied[figure].value if copied else values[figure][times.index(now)] for figure in figures]
        curves = {card.name: values[card.figure.id] for card in cards}
        chart = imbalance_chart(times, curves, now, say("compare.imbalance.axis"))
        kind = "multilabel" if self.report.dataset.multilabel else "multiclass"
        return Imbalance(
            columns=list(supports),
            column=column,
            printed=[decimal(value, self.report.digits) for value in after],
            chart=chart_box(chart, say("compare.imbalance.chart", name=self.names.columns[column])),
            hint=say(f"compare.imbalance.{kind if column in partial else 'everywhere'}"),
        )

    def macro_f1(self) -> BothMacroF1s:
        report, other = self.report, other_macro_f1(self.report)
        f1, printed = report["macro.f1"], decimal(other, report.digits)
        counted = {report[f"macro.{metric}"].total_weight for metric in SCORES}
        key = "same" if other == f1.exact else "nan" if len(counted) > 1 else "differ"
        return BothMacroF1s(
            ours=lead_in(f1.exact, report.printed(f1.id)) + Markup("<b>{}</b>").format(report.printed(f1.id)),
            other=lead_in(other, printed) + Markup("<b>{}</b>").format(printed),
            precision=self._term(report["macro.precision"]),
            recall=self._term(report["macro.recall"]),
            hint=say(f"compare.other.{key}"),
        )

    def _term(self, figure: Derivation) -> Markup:
        exact = figure.exact
        return Markup(self.report.printed(figure.id) if exact is None or unwieldy(exact) else HTML.exact(exact))
