"""What Practice shows: an exercise, or the worksheet form."""

from avglens.teaching.exercises import LEVELS, TOPICS, Exercise
from avglens.teaching.lighting import cell_classes
from avglens.teaching.worksheets import Item
from avglens.ui.page import PageView
from avglens.ui.pages.practice.attempt import Attempt, PracticeTab, hints_of
from avglens.ui.pages.practice.tally import PracticeTally
from avglens.ui.pages.practice.worksheet import MOST, WorksheetForm
from avglens.ui.state import links
from avglens.ui.state.page_state import PageState


class PracticeView(PageView):
    topics, levels, most = TOPICS, LEVELS, MOST

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self.form, self.tab = state.tab_record(WorksheetForm), state.tab_record(PracticeTab)
        self.tally = state.progress(PracticeTally)
        attempt = None if self.form.open else self.tab.attempt
        self.task = Task(state, attempt) if attempt else None
        self.has_figure_view = attempt is not None and attempt.solved

    def first_sheet(self) -> list[Item]:
        return self.form.worksheet.items(1) if self.form.topics else []


class Task:
    """An exercise with the student's attempt at it."""

    def __init__(self, state: PageState, attempt: Attempt) -> None:
        self.attempt = attempt
        self.exercise = Exercise(attempt.seed)
        self.hints = hints_of(self.exercise)
        self.answer = Item(self.exercise).answer
        self.verdict = None if attempt.typed is None else self.exercise.check(attempt.typed)
        self.places = self.verdict.places if self.verdict and not attempt.solved else []
        language = [("lang", state.tab.lang)] if state.tab.lang else []
        board = [*links.write_board(state.board, state.history.show), *language]
        self.board_query = links.query(board)
        self.steps_query = links.query([*board, ("way", "steps")])

    def class_cell(self, side: str, row: int) -> str:
        """The CSS classes of a sample's true or predicted class: those of that class's cell."""
        true, pred = (int(each[row]) for each in (self.exercise.dataset.true, self.exercise.dataset.pred))
        if side == "true":
            return cell_classes(row, true, "tp" if true == pred else "fn")
        return cell_classes(row, pred, "tp" if true == pred else "fp")
