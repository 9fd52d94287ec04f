"""What Practice shows: an exercise, or the worksheet form."""

from avglens.teaching.exercises import LEVELS, TOPICS, Exercise
from avglens.teaching.lighting import cell_classes
from avglens.teaching.worksheets import MAX_TOPICS, Item
from avglens.ui.board.matrices import confusion_table
from avglens.ui.page import PageView
from avglens.ui.pages.practice.attempt import Attempt, PracticeTab, hints_of
from avglens.ui.pages.practice.tally import PracticeTally
from avglens.ui.pages.practice.worksheet import MOST, WorksheetForm
from avglens.ui.state import links
from avglens.ui.state.page_state import PageState


class PracticeView(PageView):
    topics, levels, most, most_topics = TOPICS, LEVELS, MOST, MAX_TOPICS

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self.form, self.tab = state.tab_record(WorksheetForm), state.tab_record(PracticeTab)
        self.tally = state.progress(PracticeTally)
        attempt = None if self.form.open else self.tab.attempt
        self.task = Task(state, attempt) if attempt else None
        self.has_figure_view = attempt is not None and attempt.solved

    def first_sheet(self) -> list[Item]:
        return self.form.worksheet.items(1) if 0 < len(self.form.topics) <= MAX_TOPICS else []

    @property
    def is_finished(self) -> bool:
        return self.has_figure_view  # the solution is on show


class Task:
    """An exercise with the student's attempt at it."""

    def __init__(self, state: PageState, attempt: Attempt) -> None:
        self.attempt = attempt
        self.exercise = Exercise(attempt.seed)
        self.hints = hints_of(self.exercise)
        self.item = Item(self.exercise)
        self.matrix = confusion_table(state, ()) if state.board.kind == "matrix" else None
        self.verdict = None if attempt.typed is None else self.exercise.check(attempt.typed)
        has_cells = self.exercise.topic not in ("table", "sets")  # to outline
        self.places = self.verdict.places if self.verdict and has_cells and not attempt.solved else []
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
