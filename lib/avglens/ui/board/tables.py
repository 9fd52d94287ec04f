"""The report and the count tables, in which every number is a button."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from markupsafe import Markup

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import SCORES, Outcomes
from avglens.teaching.naming import line_name
from avglens.ui.row_reuse import piece
from avglens.ui.state.analysis import Subject
from avglens.ui.state.board import Board
from avglens.ui.visit import Visit

FURTHER = ("fbeta", "jaccard")
_HEADINGS = {"f1": "f1-score", "fbeta": "f-beta"}
_NO_CHANGE = 1e-12


class Tables:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.report = visit.report
        self.picked = visit.picked.id
        self.more = visit.board.more or visit.subject.is_further(visit.picked)
        self.metrics = (*SCORES, *(FURTHER if self.more else ()), "support")
        self._now = _Numbers(visit.subject)
        before = visit.desk.before
        self._before = _Numbers(Subject(before)) if before and not before.held else self._now
        self._first_in_table = True

    def report_table(self, labels: Iterable[str] | None = None, heads: Sequence[str] = ()) -> Markup:
        """`labels` and `heads` (HTML) let a large report show some of its rows under headings that sort."""
        report = self.report
        self._first_in_table = True
        names = report.options.names if labels is None else labels
        label_rows = [self._row(name, [f"label:{name}.{metric}" for metric in self.metrics]) for name in names]
        summary = []
        for line in report.summary_lines:
            figures = [str(line.figure(metric)) for metric in self.metrics]
            if line.row == "accuracy":
                figures = ["", "", "accuracy", *[""] * len(self.metrics[3:-1]), "micro.support"]
            summary.append(self._row(line_name(line), figures))
        if report.prints_accuracy and (self.more or self.picked in [f"micro.{metric}" for metric in SCORES]):
            summary.insert(1, self._row("micro avg", [f"micro.{metric}" for metric in self.metrics[:-1]] + [""]))
        table = _table("report", heads or ["", *map(metric_heading, self.metrics)], [label_rows, summary])
        if self.more and report.dataset.rows_known:
            alone = ["hamming_loss"] if report.prints_accuracy else ["accuracy", "hamming_loss"]
            self._first_in_table = True
            table += _table("alone", [], [[self._row(self.visit.names.title(report[one]), [one]) for one in alone]])
        return table

    def label_counts(self, labels: Iterable[str] | None = None) -> Markup:
        self._first_in_table = True
        kinds = Outcomes._fields[: 4 if self.report.dataset.rows_known else 3]
        names = self.report.options.names if labels is None else labels
        rows = [self._row(name, [f"label:{name}.{kind}" for kind in kinds]) for name in names]
        total = self._row(say("explore.total"), [f"micro.{kind}" for kind in kinds])
        return _table("counts", ["", *(kind.upper() for kind in kinds)], [rows, [total]])

    def sample_counts(self, rows: Iterable[int] | None = None) -> Markup:
        self._first_in_table = True
        dataset = self.report.dataset
        metrics = (*Outcomes._fields, *(SCORES if dataset.multilabel else ()))
        body = [
            self._row(self.visit.names.row(row), [f"sample:{row}.{metric}" for metric in metrics])
            for row in (range(dataset.n_samples) if rows is None else rows)
        ]
        return _table(
            "counts", ["", *(metric.upper() if len(metric) == 2 else metric[0].upper() for metric in metrics)], [body]
        )

    def move(self, figure: str) -> str:
        """ "up", "down" or "": what the last edit did to the figure."""
        return self._shown(figure)[1]

    def _shown(self, figure: str) -> tuple[str, str]:
        value, text = self._now[figure]
        change = value - self._before[figure][0]
        return text, "up" if change > _NO_CHANGE else "down" if change < -_NO_CHANGE else ""

    def _row(self, heading: str, figures: Sequence[str]) -> str:
        cells = []
        for figure in figures:
            if not figure:
                cells.append("<td></td>")
                continue
            text, move = ("?", "") if self.visit.covered(figure) else self._shown(figure)
            cells.append(_figure_cell(figure, text, move, figure == self.picked, self._first_in_table))
            self._first_in_table = False
        return piece(f'<tr><th scope="row">{escape(heading)}</th>{"".join(cells)}</tr>')


class _Numbers:
    """Each figure's value and printed text."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.known = {} if subject.board.held else _numbers_seen(subject.board)

    def __getitem__(self, figure: str) -> tuple[float, str]:
        if figure not in self.known:
            report = self.subject.report
            try:
                self.known[figure] = report[figure].value, report.printed(figure)
            except InputError:  # the edit added it
                self.known[figure] = math.nan, ""
        return self.known[figure]


def metric_heading(metric: str) -> str:
    """scikit-learn's name, under the reader's own where that differs."""
    printed, local = _HEADINGS.get(metric, metric), say(f"common.metric.{metric}")
    return printed if local.isascii() else f"<small>{local}</small>{printed}"


def _table(kind: str, heads: Iterable[str], bodies: Iterable[list[str]]) -> Markup:
    head = "".join([f'<th scope="col">{text}</th>' if text else "<td></td>" for text in heads])
    head = head and f"<thead><tr>{head}</tr></thead>"
    body = "".join([f"<tbody>{''.join(rows)}</tbody>" for rows in bodies])
    return Markup(f'<table class="figures {kind}" data-arrows>{head}{body}</table>')


@lru_cache(maxsize=8192)
def _figure_cell(figure: str, text: str, move: str, picked: bool, first: bool) -> str:
    head, _, metric = figure.rpartition(".")
    feeds = f' class="{head.partition(":")[0]}-{metric}"' if ":" in head else ""
    moved = f' data-moved="{move}"' if move else ""
    state = f'aria-pressed="{str(picked).lower()}" tabindex="{0 if first or picked else -1}"'
    return f'<td{feeds}><button data-figure="{escape(figure)}" {state}{moved}>{text}</button></td>'


@lru_cache(maxsize=512)
def _numbers_seen(board: Board) -> dict[str, tuple[float, str]]:
    """Filled as a board is shown, so that the next edit need not work them out again to see what moved."""
    return {}
