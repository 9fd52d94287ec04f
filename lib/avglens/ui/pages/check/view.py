"""What Check shows: the form, its marks, the verdict and, once asked for, the answer."""

from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import Derivation, Report
from avglens.teaching.checking import Verdict, check
from avglens.teaching.checking.libraries import HAND, libraries
from avglens.teaching.naming import grouping_name
from avglens.teaching.stepping import COMPLETE, COVERED, figures_behind
from avglens.teaching.worksheets import Solution
from avglens.ui.board.figure_view import working_html
from avglens.ui.board.plot_boxes import picture_box
from avglens.ui.page import PageView
from avglens.ui.pages.check.blank_report import BlankReport
from avglens.ui.pages.check.forms import (
    MODES,
    RESULT,
    Checking,
    Form,
    answers_for_data,
    data_digest,
    figure_key,
    form_name,
    question,
)
from avglens.ui.pages.check.menus import FigureMenus, figure_menus
from avglens.ui.pages.check.printed import PrintedView
from avglens.ui.pages.check.solution import is_solution_covered
from avglens.ui.pages.check.steps import MarkedSteps
from avglens.ui.state.page_state import PageState
from avglens.ui.state.scores import scores_of

if TYPE_CHECKING:
    from avglens.reading import Scores


class CheckView(PageView):
    modes = MODES
    printed: PrintedView | None = None
    refusal = ""  # of a printed report

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        checking = state.tab_record(Checking)
        self.mode, self.source = checking.mode, checking.source
        self.has_toolbar = self.mode != "printed"
        self.form_name = form_name(state, self.mode)
        self.form = checking.forms.get(self.form_name) or Form()
        if self.mode == "printed":
            self._read_printed(checking.printed_row)
            return
        if self.mode == "solution":
            self.solution = None if is_solution_covered(state) else state.analysis.cached(Solution, state.report)
            return
        self.outcome = Outcome(state, self.form)
        self.announcement = self.outcome.announcement

    def menus(self) -> FigureMenus:
        return figure_menus(self.state)

    def sources(self) -> dict[str, str]:
        own = {"": say("check_page.source.unknown"), HAND: say("check_page.source.hand")}
        return own | {key: library.name for key, library in libraries().items()}

    def scores_note(self) -> str:
        origin = self.state.board.origin
        if scores_of(self.state):
            return say("check_page.source.scores")
        return say("check_page.source.scores_lost") if origin and origin.threshold is not None else ""

    def blank_report(self) -> BlankReport:
        return BlankReport(self.state, self.form)

    def picture(self) -> Markup:
        return picture_box(self.state.picked, self.frame, COMPLETE if self.outcome.asked else COVERED)

    def working(self, figure: Derivation) -> Markup:
        return working_html(figure, self.state.names)

    def _read_printed(self, opened_place: int | None) -> None:
        try:
            if self.form.data:
                self.printed = PrintedView(self.form.submitted.get("text", ""), opened_place)
                self.announcement = self.printed.ruling
        except InputError as error:
            self.refusal = str(error)


class Outcome:
    """What comes of a form that is about the board."""

    def __init__(self, state: PageState, form: Form) -> None:
        checking, picked, typed = state.tab_record(Checking), state.picked, answers_for_data(state, form)
        self.title, self.grouping = state.names.title(picked), grouping_name(picked)
        self.outdated = bool(form.submitted) and not typed
        self.empty = form.data == data_digest(state) and not typed
        self.asked = checking.asked == question(state) and not state.covered(*figures_behind(picked))
        self.answer = typed.get(figure_key(picked) if checking.mode == "report" else RESULT, "")
        self.steps: MarkedSteps | None = None
        self.refusal = ""
        if checking.mode == "steps":
            try:
                self.steps = MarkedSteps(state, typed)
            except InputError as error:
                self.refusal = str(error)
        self.verdict: Verdict | None = None
        if self.answer and checking.mode != "steps":
            asked = state.report, picked.id, self.answer, checking.source, scores_of(state)
            self.verdict = state.analysis.cached(_verdict, *asked)
        marked = self.steps or self.verdict
        self.places = marked.places if marked and not state.board.held else []
        # A covered area has nothing to look at.
        self.has_picture = self.asked or (bool(self.places) and not state.analysis.shows_area(state.style))
        self.shows_right_route = self.asked or (self._is_settled and not state.hiding)

    @property
    def announcement(self) -> str:
        if self.verdict:
            told = self.verdict.explanations[: self.verdict.told]
            return " ".join([self.verdict.text, *(explanation.title for explanation in told)])
        return " ".join([self.steps.ruling, *(each.title for each in self.steps.explanations)]) if self.steps else ""

    @property
    def _is_settled(self) -> bool:
        """Whether nothing is left to find. If no slip fits, the right route would spoil the steps."""
        return self.verdict is not None and (self.verdict.status == "right" or bool(self.verdict.told))


def _verdict(report: Report, figure: str, answer: str, source: str, scores: "Scores | None") -> Verdict:
    values = None
    if scores:
        values = np.exp(scores.values) if scores.scale == "log" else scores.values
        values = values / 100 if scores.scale == "percent" else values
    return check(report, figure, answer, scores=values, source=source)
