"""Opening a saved board, and saving the one on show."""

from typing import Any, NamedTuple

import numpy as np

from avglens.metrics import Dataset, Report
from avglens.saved import OPTIONS, read_saved, write_saved
from avglens.ui.state.board import board_of, fits_board
from avglens.ui.state.editor import Editor
from avglens.ui.state.memory import LargeData
from avglens.ui.state.source import File, Source
from avglens.ui.state.waiting import outcome_of_job


class Opened(NamedTuple):
    dataset: Dataset
    show: str
    options: dict[str, Any]

    @property
    def large_data(self) -> LargeData:
        return LargeData.of(self.dataset, self.options)

    @property
    def nbytes(self) -> int:
        return self.large_data.nbytes


class _Written(NamedTuple):
    text: str

    @property
    def nbytes(self) -> int:
        return len(self.text)


def open_saved_board(editor: Editor, content: bytes, file: File) -> None:
    opened = outcome_of_job(editor, f"{file[1]} opened", lambda _: read_saved_board(content), len(content))
    editor.load_dataset(opened.dataset, opened.show, Source("saved", files=(file, None)), **opened.options)


def read_saved_board(content: bytes) -> Opened:
    saved = read_saved(content)
    dataset, options = saved.dataset(), saved.options
    Report(dataset, sample_weight=options["sample_weight"])  # refuses bad weights before they reach a board
    if saved.has_second_model and fits_board(dataset):
        options["pred2"] = board_of(saved.dataset(pred="pred2")).pred
    if options["sample_weight"]:
        options["sample_weight"] = np.asarray(options["sample_weight"])  # a long tuple is slow to hand over
    return Opened(dataset, saved.show, options)


def saved_text(editor: Editor) -> str:
    board, show = editor.board, editor.picked.id
    options = {option: getattr(board, option) for option in OPTIONS}
    if not board.held:
        return write_saved(editor.report, board.dataset("pred2") if board.pred2 else None, show, options)
    large = editor.memory.get(board.held, LargeData)
    dataset, weights = large.dataset, large.weights  # the worker is sent these, and not all that is cached beside them

    def write(_: object) -> _Written:
        return _Written(write_saved(board.report(dataset, weights), None, show, options))

    return outcome_of_job(editor, f"{board.held} saved {hash((board, show))}", write, large.nbytes).text
