"""Actions that take the board elsewhere as files and text, and bring a saved one back."""

from functools import partial
from typing import Literal, NamedTuple

from avglens.errors import InputError
from avglens.metrics.dataset import Array, Dataset
from avglens.plots.frame import Frame
from avglens.plots.picture import picture
from avglens.teaching import exports
from avglens.ui.actions.action import action
from avglens.ui.state import saved
from avglens.ui.state.board import Board
from avglens.ui.state.editor import Editor
from avglens.ui.state.loading import open_saved_board, outcome_of_job
from avglens.ui.state.memory import LargeData
from avglens.ui.state.worker import Progress


@action
def export_working(editor: Editor, form: Literal["", "latex", "markdown", "python"]) -> None:
    editor.tab.export = form
    if form:
        editor.effects.copy("export")


@action
def download_report(editor: Editor) -> None:
    if editor.hiding:
        raise InputError("explore.gives_away")
    editor.effects.download("report.csv", exports.report_csv(editor.report), "text/csv")


@action
def download_picture(editor: Editor, form: Literal["svg", "png"], rows: list[int], columns: list[int]) -> None:
    revealed = editor.revealed_in_picture(editor.picked)
    figure = picture(editor.picked, Frame(editor.names, rows, columns, portable=True), revealed)
    editor.effects.download_image("picture", figure, form)


@action
def save_board(editor: Editor) -> None:
    board, show = editor.board, editor.picked.id
    if board.held:
        large = editor.memory.get(board.held, LargeData)
        work = partial(_saved_text, board, large.dataset, large.weights, show)
        text = outcome_of_job(editor, f"{board.held} saved {hash((board, show))}", work, large.nbytes).text
    else:
        text = saved.write_saved(board, editor.report, show)
    editor.effects.download("board.avglens.json", text, "application/json")


@action
def open_board(editor: Editor, uploads: list[tuple[str, str]]) -> None:
    for name, token in uploads:
        try:
            open_saved_board(editor, editor.uploaded(token), (name, token))
        except InputError as error:
            editor.effects.show_error(error)
        else:
            editor.tab.drawer = ""
        editor.release(token)


class _Text(NamedTuple):
    text: str

    @property
    def nbytes(self) -> int:
        return len(self.text)


def _saved_text(board: Board, dataset: Dataset, weights: Array | None, show: str, _: Progress) -> _Text:
    return _Text(saved.write_saved(board, board.report(dataset, weights), show))
