"""The report and the count tables, in which every number is a button."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from markupsafe import Markup, escape

from avglens.locales import say
from avglens.metrics import MORE_SCORES, SCORES, STANDALONE, FigureId, Outcomes, Report
from avglens.metrics.formulas import better_way
from avglens.teaching.naming import line_name
from avglens.ui.row_reuse import reusable_row
from avglens.ui.state.analysis import report_of
from avglens.ui.state.board import Board
from avglens.ui.state.page_state import PageState

Move = Literal["up", "down", ""]
Figures = tuple[FigureId, ...]

_HEADINGS = {"f1": "f1-score", "fbeta": "f-beta"}
_NO_CHANGE = 1e-12


class Row(NamedTuple):
    kind: str  # "label", "sample", an average or a standalone metric
    heading: str
    figures: Sequence[FigureId | None]  # None leaves a cell empty
    cells: str = ""  # the CSS class of its label's or sample's cells


class Shown(NamedTuple):
    """A figure as the page prints it."""

    text: str
    move: Move = ""  # what the last edit did to it


def shown_figures(state: PageState, figures: Figures) -> dict[FigureId, Shown]:
    before = state.history.before
    now = _printed(state.report, figures) if state.board.held else _printed_for(state.board, figures)
    earlier = _printed_for(before, figures) if before and not before.held else now
    return {
        figure: Shown("?") if state.covered(figure) else Shown(text, _move(value - old))
        for figure, (value, text), (old, _) in zip(figures, now, earlier, strict=True)
    }


def move_attributes(metric: str, move: Move) -> Markup:
    """The arrow says which way a figure went, and its colour whether that is better."""
    if not move:
        return Markup()
    gain = better_way(metric) * (1 if move == "up" else -1)
    return Markup(f' data-moved="{move}" data-change="{"better" if gain > 0 else "worse" if gain else "neither"}"')


def shows_more(state: PageState) -> bool:
    """Whether the metrics that classification_report does not print are on show."""
    return state.board.more or state.analysis.is_more_metric(state.picked)


def scores_on_show(state: PageState) -> tuple[str, ...]:
    return (*SCORES, *filter(state.report.has_metric, MORE_SCORES)) if shows_more(state) else SCORES


def metric_heading(metric: str) -> Markup:
    """scikit-learn's name, under the reader's own where that differs."""
    printed, local = _HEADINGS.get(metric, metric), say(f"common.metric.{metric}")
    return Markup(printed if local.isascii() else f"<small>{local}</small>{printed}")


class Tables:
    def __init__(self, state: PageState) -> None:
        self.state = state
        self.report = state.report
        self.metrics = (*scores_on_show(state), "support")

    def report_table(self, labels: Iterable[int] | None = None, heads: Sequence[str] = ()) -> Markup:
        """`labels` (columns) and `heads` (HTML) let a large report show some of its rows under headings that sort."""
        report = self.report
        heads = heads or ["", *map(metric_heading, self.metrics)]
        table = self._table("report", heads, [self._label_rows(labels, self.metrics), self._summary_rows()])
        known = [report[metric] for metric in STANDALONE if metric in report]
        figures = list(filter(self.state.analysis.is_more_metric, known)) if shows_more(self.state) else []
        if self.state.board.kind == "counts" and "accuracy" in report:  # one label's four counts
            figures.insert(0, report["accuracy"])
        if figures:
            table += self._table(
                "alone", [], [[Row(one.metric, self.state.names.title(one), [one.figure]) for one in figures]]
            )
        return table

    def label_counts(self, labels: Iterable[int] | None = None) -> Markup:
        kinds = tuple(filter(self.report.has_metric, Outcomes._fields))
        total = Row("micro", say("explore.total"), _figures("micro", None, kinds))
        return self._table("counts", ["", *map(str.upper, kinds)], [self._label_rows(labels, kinds), [total]])

    def sample_counts(self) -> Markup:
        dataset = self.report.dataset
        scores = SCORES if dataset.multilabel else ()
        body = [
            Row(
                "sample",
                self.state.names.row(row),
                _figures("sample", str(row), (*Outcomes._fields, *scores)),
                f"r{row}",
            )
            for row in range(dataset.n_samples)
        ]
        heads = ["", *map(str.upper, Outcomes._fields), *(("P", "R", "F1") if scores else ())]
        return self._table("counts", heads, [body])

    def _label_rows(self, labels: Iterable[int] | None, metrics: tuple[str, ...]) -> list[Row]:
        columns, names = self.report.options.columns if labels is None else labels, self.state.names.columns
        return [Row("label", self._heading(at), _figures("label", names[at], metrics), f"c{at}") for at in columns]

    def _heading(self, column: int) -> str:
        return self.state.names.columns[column]

    def _summary_rows(self) -> list[Row]:
        rows = []
        for line in self.report.summary_lines:
            if line.row != "accuracy":
                rows.append(Row(line.row, line_name(line.row), _figures(line.row, None, self.metrics)))
                continue
            on_line = {"f1": FigureId("", "accuracy"), "support": FigureId("micro", "support")}
            rows.append(Row(line.row, line_name(line.row), [on_line.get(metric) for metric in self.metrics]))
            is_picked = self.state.picked.figure in _figures("micro", None, SCORES)
            if is_picked or shows_more(self.state) or not self.state.board.true:  # the area shows it beside macro
                rows.append(Row("micro", line_name("micro"), [*_figures("micro", None, self.metrics[:-1]), None]))
        return rows

    def _table(self, kind: str, heads: Iterable[str], bodies: list[list[Row]]) -> Markup:
        head = "".join([f'<th scope="col">{text}</th>' if text else "<td></td>" for text in heads])
        head = head and f"<thead><tr>{head}</tr></thead>"
        cells = self.figure_cells(
            tuple([figure for rows in bodies for row in rows for figure in row.figures if figure])
        )
        body = "".join([f"<tbody>{''.join([_row_html(row, cells) for row in rows])}</tbody>" for rows in bodies])
        return Markup(f'<table class="figures {kind}" data-arrows>{head}{body}</table>')

    def figure_cells(self, figures: Figures) -> dict[FigureId, str]:
        """Tab stops at a table's first figure and at the picked one; arrows reach the rest."""
        picked = self.state.picked.figure
        return {
            figure: _figure_cell(figure, shown, figure == picked, figure is figures[0])
            for figure, shown in shown_figures(self.state, figures).items()
        }


def _row_html(row: Row, cells: dict[FigureId, str]) -> str:
    content = "".join([cells[figure] if figure else "<td></td>" for figure in row.figures])
    line = f' class="line {row.cells}"' if row.cells else ""
    return reusable_row(
        f'<tr{line}><th scope="row"{lights_attribute(row.cells)}>{escape(row.heading)}</th>{content}</tr>'
    )


def lights_attribute(cells: str) -> str:
    return f' data-lights=".{cells}"' if cells else ""


def _move(change: float) -> Move:
    return "up" if change > _NO_CHANGE else "down" if change < -_NO_CHANGE else ""


def _printed(report: Report, figures: Figures) -> tuple[tuple[float, str], ...]:
    """Each figure's value and text; nan for one that this report does not have."""
    return tuple([(report[one].value, report.printed(one)) if one in report else (math.nan, "") for one in figures])


@lru_cache(maxsize=4096)
def _printed_for(board: Board, figures: Figures) -> tuple[tuple[float, str], ...]:
    """Cached, since the next edit asks again to see what moved. A hall of 500 needs four entries a board."""
    return _printed(report_of(board), figures)


@lru_cache(maxsize=2048)
def _figures(row: str, name: str | None, metrics: tuple[str, ...]) -> Figures:
    return tuple(FigureId(row, metric, name) for metric in metrics)


@lru_cache(maxsize=8192)
def _figure_cell(figure: FigureId, shown: Shown, picked: bool, first: bool) -> str:
    feeds = "" if figure.name is None else f' class="{figure.row}-{figure.metric}"'
    moved = move_attributes(figure.metric, shown.move)
    state = f'aria-pressed="{str(picked).lower()}" tabindex="{0 if first or picked else -1}"'
    return f'<td{feeds}><button data-figure="{escape(str(figure))}" {state}{moved}>{shown.text}</button></td>'
