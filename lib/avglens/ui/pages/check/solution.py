"""The whole solution gives every figure away, so Hide answers covers it as one."""

from avglens.metrics import FigureId, Outcomes
from avglens.teaching.worksheets.solution import METRICS
from avglens.ui.state.page_state import PageState


def figures_in_solution(state: PageState) -> list[FigureId]:
    rows = ("label", "sample", *state.report.averages)
    figures = [FigureId(row, metric) for row in rows for metric in (*METRICS, *Outcomes._fields)]
    return [*figures, FigureId("", "accuracy")] if state.report.prints_accuracy else figures


def is_solution_covered(state: PageState) -> bool:
    return state.covered(*figures_in_solution(state))
