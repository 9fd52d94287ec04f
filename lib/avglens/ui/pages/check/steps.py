"""The form for a figure's steps, marked."""

from typing import NamedTuple

from avglens.locales import say
from avglens.teaching.checking import CheckedStep, Explanation, blanks, check_steps
from avglens.teaching.checking.slips.case import Place
from avglens.teaching.lighting import lights
from avglens.ui.state.page_state import PageState


class StepRow(NamedTuple):
    name: str
    cells: str  # a CSS selector
    steps: list[CheckedStep]


class MarkedSteps:
    """Raises InputError where the figure has too many steps for a form."""

    def __init__(self, state: PageState, typed: dict[str, str]) -> None:
        self._state = state
        # Text may have been typed for a row or a label that an edit has since removed.
        known = {blank.id for blank in blanks(state.report, state.picked.id)}
        typed = {field: text for field, text in typed.items() if field in known}
        *steps, self.result = check_steps(state.report, state.picked.id, typed)
        by_group: dict[int | None, list[CheckedStep]] = {}
        for step in steps:
            by_group.setdefault(step.blank.at, []).append(step)
        self.rows = [StepRow(self._group_name(at), self._group_cells(at), row) for at, row in by_group.items()]
        self.filled = [step for step in (*steps, self.result) if step.status != "blank"]
        self.slip = next((step for step in self.filled if step.status == "first_wrong"), None)
        self.unreadable = [step for step in self.filled if step.status == "unreadable"]

    @property
    def ruling(self) -> str:
        if self.slip:
            return say("check_page.steps.slip", step=self.slip.blank.label)
        if not self.filled or self.unreadable:
            return ""
        return say("check_page.steps.all_right" if self.result.status == "right" else "check_page.steps.right_so_far")

    @property
    def explanations(self) -> list[Explanation]:
        """Each slip once, however many steps it spoils."""
        by_form: dict[str, Explanation] = {}
        for step in self.filled:
            for explanation in step.explanations:
                by_form.setdefault(explanation.form, explanation)
        return list(by_form.values())

    @property
    def places(self) -> list[Place]:
        """The cells to look at again. A slip in the result is about no cells, unless its sum shows which."""
        if not self.slip:
            return []
        blank = self.slip.blank
        if blank.kind == "result" and (self.slip.explanations or self.rows):
            return [each.place for each in self.slip.explanations if each.place]
        is_about_method = blank.kind == "score" and any(not each.may_be_chance for each in self.slip.explanations)
        return [Place(blank.grouping, blank.at, () if is_about_method else blank.cells)]

    def _group_name(self, at: int | None) -> str:
        return say("check.pool") if at is None else self._state.names.group(self._state.picked, at)

    def _group_cells(self, at: int | None) -> str:
        return "" if at is None else lights(self._state.picked.grouping, at)
