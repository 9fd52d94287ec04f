"""The controls of "How it was read"."""

from avglens.errors import InputError
from avglens.reading import Choice, Question, Unread
from avglens.ui.pages.data.intake import Input, Intake, outcome_of
from avglens.ui.pages.data.result import Result
from avglens.ui.state.page_state import PageState


def input_to_correct(state: PageState) -> Input | None:
    """The pending one where its read got far enough to decide something, else the loaded one."""
    intake = state.tab_record(Intake)
    return intake.pending if choices_of(outcome_of(state, intake.pending)) else intake.loaded or intake.pending


def choices_of(outcome: Result | InputError | None) -> list[Choice]:
    """In the order in which they were made, with the open question last."""
    if isinstance(outcome, Result):
        return outcome.data.choices
    if isinstance(outcome, Question):
        return [*outcome.choices, outcome.choice]
    return outcome.choices if isinstance(outcome, Unread) else []
