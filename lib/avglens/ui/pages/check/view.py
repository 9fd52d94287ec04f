"""What Check shows: the form, its marks, the verdict and, once asked for, the answer."""

from markupsafe import Markup

from avglens.errors import InputError
from avglens.teaching.checking import Verdict, check
from avglens.teaching.naming import grouping_name
from avglens.teaching.stepping import COMPLETE, COVERED, figures_behind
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
from avglens.ui.pages.check.steps import MarkedSteps
from avglens.ui.state.page_state import PageState


class CheckView(PageView):
    modes = MODES
    printed: PrintedView | None = None
    refusal = ""  # of a printed report

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        checking = state.tab_record(Checking)
        self.mode = checking.mode
        self.form_name = form_name(state, self.mode)
        self.form = checking.forms.get(self.form_name) or Form()
        if self.mode == "printed":
            self._read_printed(checking.printed_row)
            return
        self.outcome = Outcome(state, self.form)
        self.announcement = self.outcome.announcement

    def menus(self) -> FigureMenus:
        return figure_menus(self.state)

    def blank_report(self) -> BlankReport:
        return BlankReport(self.state, self.form)

    def picture(self) -> Markup:
        return picture_box(self.state.picked, self.frame, COMPLETE if self.outcome.asked else COVERED)

    def working(self) -> Markup:
        return working_html(self.state.picked, self.state.names)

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
        self.slip = self.steps.slip if self.steps else None
        self.has_picture = self.asked or self.slip is not None
        self.verdict: Verdict | None = None
        # Among steps, an earlier slip already explains a wrong result.
        if self.answer and (checking.mode != "steps" or (self.slip and self.slip.blank.id == RESULT)):
            self.verdict = state.analysis.cached(check, state.report, picked.id, self.answer)
        self.shows_right_route = self.asked or (self._is_settled and not state.hiding)

    @property
    def announcement(self) -> str:
        if self.verdict:
            return " ".join([self.verdict.text, *[explanation.title for explanation in self.verdict.explanations]])
        return self.steps.ruling if self.steps else ""

    @property
    def _is_settled(self) -> bool:
        """Whether nothing is left to find. If no slip fits, the right route would spoil the steps."""
        return self.verdict is not None and (self.verdict.status == "right" or bool(self.verdict.explanations))
