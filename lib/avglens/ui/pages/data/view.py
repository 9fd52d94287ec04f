"""What the Your data page shows of a read."""

import json
from typing import Any, get_args

import numpy as np

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import SCORES
from avglens.plots.thresholds import threshold_chart
from avglens.reading import Choice, Data, Question, Unread
from avglens.ui.board.plot_boxes import chart_box
from avglens.ui.page import PageView
from avglens.ui.pages.data.intake import Intake, PasteLayout, current_work, texts_of
from avglens.ui.pages.data.samples import SAMPLES
from avglens.ui.pages.data.work import Result
from avglens.ui.state.page_state import PageState

_ROWS_SHOWN, _LABELS_SHOWN = 5, 8
# Up to here the slider's figures come from the engine, whose last digit is scikit-learn's even at a rounding tie.
_RECOUNTED_CELLS = 200_000


class DataView(PageView):
    ways = get_args(PasteLayout)
    rows_shown = _ROWS_SHOWN
    as_json = staticmethod(json.dumps)

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        work, intake = current_work(state), state.tab_record(Intake)
        outcome = work.outcome if work else None
        question = outcome if isinstance(outcome, Question) else None
        if question and question.choice.keyword in intake.implied.keys() - intake.corrections.keys():
            outcome, question = InputError(f"data.not_{intake.implied['layout']}"), None
        self.intake, self.question, self.samples = intake, question, SAMPLES[intake.way]
        self.error = outcome if isinstance(outcome, InputError) and not question else None
        texts = texts_of(state)
        folded = bool(intake.long_text) and not intake.editing and not (self.error and intake.source == "text")
        self.texts, self.characters = None if folded else texts, sum(map(len, texts))
        self.waiting = work if outcome is None else None
        self.is_waiting = self.waiting is not None
        self.result = _result(outcome, intake) if isinstance(outcome, Result) else None
        self.announcement = self.result["summary"] if self.result else ""
        read = outcome.data if isinstance(outcome, Result) else outcome if isinstance(outcome, Unread) else None
        self.previews = read.previews if read else []
        self.choices = [choice for choice in read.choices if len(choice.options) != 1] if read else []
        self.swapped = any(choice.keyword == "swap" and choice.value for choice in choices_of(outcome))


def choices_of(outcome: Result | InputError | None) -> list[Choice]:
    """In the order in which they were made, with the open question last."""
    if isinstance(outcome, Result):
        return outcome.data.choices
    asked = [outcome.choice] if isinstance(outcome, Question) else []
    return [*outcome.choices, *asked] if isinstance(outcome, Unread) else []


def data_at(result: Result, intake: Intake) -> Data:
    """The data, cut where the slider stands."""
    return result.data.cut(result.thresholds[_step(result, intake)]) if result.thresholds else result.data


def _step(result: Result, intake: Intake) -> int:
    if intake.step is not None and 0 <= intake.step < len(result.thresholds):
        return intake.step
    return result.thresholds.index(result.data.threshold or 0)


def _result(result: Result, intake: Intake) -> dict[str, Any]:
    data, report, slider = result.data, result.report, None
    figures = {name: [report.floats.average(name, metric) for metric in SCORES] for name in report.averages}
    if result.thresholds:
        step = _step(result, intake)
        figures = {name: [result.curves[f"{name}.{metric}"][step] for metric in SCORES] for name in report.averages}
        if data.dataset.true.size <= _RECOUNTED_CELLS:
            floats = data_at(result, intake).explain().floats
            figures = {name: [floats.average(name, metric) for metric in SCORES] for name in report.averages}
        data, slider = data.first(_ROWS_SHOWN).cut(result.thresholds[step]), _slider(result, step, intake.metric)
    summary, *notes = result.data.notes_at(data.threshold)
    if not data.dataset.rows_known:
        summary, notes = say("data.counted", count=len(data.dataset.classes)), [summary, *notes]
    # What cannot be had from a matrix or counts belongs beside the figures.
    caveat = next((note for note in notes if note in _caveats(data)), "")
    return {
        "summary": summary,
        "caveat": caveat,
        "notes": [note for note in notes if note != caveat],
        "figures": figures,
        "metrics": SCORES,
        "accuracy": report.prints_accuracy,
        "slider": slider,
        "became": _became(data, result),
    }


def _caveats(data: Data) -> tuple[str, str]:
    return say("reading.note.confusion"), say("reading.note.counts", count=len(data.dataset.classes))


def _slider(result: Result, step: int, metric: str) -> dict[str, Any]:
    lines = {name: result.curves[f"{name}.{metric}"] for name in result.report.averages}
    named = {say(f"common.average.{name}"): line for name, line in lines.items()}
    chart = threshold_chart(result.thresholds, {name: line.tolist() for name, line in named.items()}, step)
    peaks = {name: int(np.nan_to_num(line, nan=-1).argmax()) for name, line in named.items()}
    return {
        "step": step,
        "last": len(result.thresholds) - 1,
        "threshold": f"{result.thresholds[step]:.12g}",
        "chart": chart_box(chart, say("data.chart", metric=say(f"common.metric.{metric}"))),
        "peaks": [(name, at, f"{result.thresholds[at]:g}") for name, at in peaks.items()] if metric == "f1" else [],
    }


def _became(data: Data, result: Result) -> tuple[list[str], list[list[object]]]:
    """A header and rows: the first samples, or the matrix the way round that it was understood, or the counts."""
    dataset, report = data.dataset, result.report
    names = [name[:60] for name in report.column_names]
    shown = range(min(len(dataset.classes), _LABELS_SHOWN))
    if data.layout == "confusion":
        inside = (dataset.true < len(shown)) & (dataset.pred < len(shown))
        matrix = np.bincount(dataset.true[inside] * len(shown) + dataset.pred[inside], minlength=len(shown) ** 2)
        orientation = data.keywords["orientation"]
        matrix = matrix.reshape(len(shown), -1, order="C" if orientation == "true_rows" else "F")
        header = [say(f"data.corner.{orientation}"), *(names[column] for column in shown)]
        return header, [[names[row], *matrix[row]] for row in shown]
    if data.layout == "counts":
        sums = report.tally.label_sums
        counts = zip(report.options.names[:_LABELS_SHOWN], sums.tp, sums.predicted, sums.true, strict=False)
        rows: list[list[object]] = [[name[:60], tp, said - tp, true - tp] for name, tp, said, true in counts]
        return [say("data.label"), "TP", "FP", "FN"], rows

    def labels(cells: Any) -> str:
        found = [names[column] for column in (np.flatnonzero(cells) if dataset.multilabel else [cells])]
        more = ["…"] if len(found) > _LABELS_SHOWN else []
        return " · ".join(found[:_LABELS_SHOWN] + more) or say("data.no_label")

    ids = result.data.dataset.row_names
    return [say("data.sample"), "y_true", "y_pred"], [
        [ids[row][:60] if ids else row + 1, labels(dataset.true[row]), labels(dataset.pred[row])]
        for row in range(min(dataset.n_samples, _ROWS_SHOWN))
    ]
