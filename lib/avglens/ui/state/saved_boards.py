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
    second: Dataset | None

    @property
    def large_data(self) -> LargeData:
        return LargeData.of(self.dataset, self.options)

    @property
    def nbytes(self) -> int:
        return self.large_data.nbytes * (2 if self.second else 1)


class _Written(NamedTuple):
    text: str

    @property
    def nbytes(self) -> int:
        return len(self.text)


def open_saved_board(editor: Editor, content: bytes, file: File) -> None:
    opened = outcome_of_job(editor, f"{file[1]} opened", lambda _: read_saved_board(content), len(content))
    options, second = opened.options, opened.second
    if second and fits_board(second):
        options = options | {"pred2": board_of(second).pred, "counts2": board_of(second).counts}
    editor.load_dataset(opened.dataset, opened.show, Source("saved", files=(file, None)), **options)
    if second and editor.board.held:
        editor.keep_model(editor.board.changed(held=editor.hold_large(LargeData.of(second, options), None)))


def read_saved_board(content: bytes) -> Opened:
    saved = read_saved(content)
    dataset, options = saved.dataset(), saved.options
    Report(dataset, sample_weight=options["sample_weight"])  # refuses bad weights before they reach a board
    if options["sample_weight"]:
        options["sample_weight"] = np.asarray(options["sample_weight"])  # a long tuple is slow to hand over
    return Opened(dataset, saved.show, options, saved.dataset(pred="pred2") if saved.has_second_model else None)


def saved_text(editor: Editor) -> str:
    board, show = editor.board, editor.picked.id
    options = {option: getattr(board, option) for option in OPTIONS}
    if not board.held:
        return write_saved(editor.report, board.dataset("pred2") if board.has_second_model else None, show, options)
    large = editor.memory.get(board.held, LargeData)
    dataset, weights = large.dataset, large.weights  # the worker is sent these, and not all that is cached beside them
    kept = editor.tab.kept_model and editor.memory.find(editor.tab.kept_model.held, LargeData)
    second = kept.dataset if kept and kept is not large and _has_same_rows(dataset, kept.dataset) else None

    def write(_: object) -> _Written:
        return _Written(write_saved(board.report(dataset, weights), second, show, options))

    return outcome_of_job(editor, f"{board.held} saved {hash((board, show))}", write, large.nbytes).text


def _has_same_rows(first: Dataset, second: Dataset) -> bool:
    """A file has one truth for both models."""
    return first.rows_known and first.classes == second.classes and np.array_equal(first.true, second.true)
