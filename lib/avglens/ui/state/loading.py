"""From a Source to data for the board: at first, and again when the host has lost it."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from avglens.errors import InputError
from avglens.metrics import Dataset, Report
from avglens.saved import read_saved
from avglens.teaching.trained import predictions_file
from avglens.ui.state import links
from avglens.ui.state.board import Board, board_of, fits_board
from avglens.ui.state.editor import AskAgain, Editor
from avglens.ui.state.jobs import Job
from avglens.ui.state.memory import HEAVY_BYTES, LargeData
from avglens.ui.state.source import Source
from avglens.ui.state.tab import MAIN_BOARD
from avglens.ui.state.worker import Progress

if TYPE_CHECKING:
    from avglens.reading import Data

_BYTES_A_ROW = 20


class Reader(NamedTuple):
    read: Callable[[Progress], "Data"]
    input_bytes: int


def reader_for(editor: Editor, source: Source) -> Reader:
    from avglens.reading import Upload, read_files, read_text  # a visitor to Explore does not wait for these

    keywords: dict[str, Any] = source.implied | source.corrections
    if source.kind == "text":
        texts = [editor.uploaded(token).decode(errors="replace") for token in source.long_texts] or source.texts
        size = sum(map(_written_out_size, texts))
        return Reader(lambda progress: read_text(*texts, progress=progress, **keywords), size)
    if source.kind == "digits" or source.kind == "topics":
        name, example = f"{source.kind}.csv", source.kind
        return Reader(
            lambda progress: read_files(Upload(name, predictions_file(example)), progress=progress, **keywords), 0
        )
    files = [(name, editor.uploaded(token)) for name, token in filter(None, source.files)]
    uploads = [Upload(*file) for file in files or editor.resources.start_files]
    if not uploads:
        raise InputError("board.gone")
    # A workbook is packed, so its size says little.
    size = sum(len(content) * (10 if content.startswith(b"PK") else 1) for _, content in uploads)
    return Reader(lambda progress: read_files(*uploads, progress=progress, ordered=source.ordered, **keywords), size)


def _written_out_size(text: str) -> int:
    """Roughly, since `[[0, 1]] * n` stands for n rows. A Job notices what this misses, a little later."""
    if len(text) >= HEAVY_BYTES or "*" not in text or not re.search(r"\]\s*\*|\*\s*\[", text):
        return len(text)
    numbers = re.findall(r"(?<![.\d])\d{4,9}", text.replace("_", ""))
    return len(text) + _BYTES_A_ROW * max(map(int, numbers), default=0)


def for_board(data: "Data", threshold: float | None) -> tuple[Dataset, dict[str, Any]]:
    """The dataset, and the options of a board that the input gave."""
    report = (data if threshold is None else data.cut(threshold)).explain()
    dataset, weights = report.dataset, report.options.weights
    if "target_names" in data.arguments:
        dataset = replace(dataset, classes=tuple(report.column_names))
    given = {
        "labels": report.options.columns,
        "zero_division": "nan" if report.options.fill is None else str(report.options.fill),
        "digits": report.digits,
        "beta": report.options.beta,
    }
    options = {name: value for name, value in given.items() if name in data.arguments}
    return dataset, options if weights is None else options | {"sample_weight": weights}


def open_saved_board(editor: Editor, content: bytes, source: Source) -> None:
    saved = read_saved(content)
    dataset, options = saved.dataset(), saved.options
    Report(dataset, sample_weight=options["sample_weight"])  # refuses bad weights before they reach a board
    if saved.has_second_model and fits_board(dataset):
        second = board_of(saved.dataset(pred="pred2"))
        options |= {"pred2": second.pred, "counts2": second.counts}
    editor.load_dataset(dataset, saved.show, source, **options)
    if saved.has_second_model and editor.board.held:
        token = editor.hold_large(LargeData.of(saved.dataset(pred="pred2"), saved.options), None)
        editor.keep_model(editor.board.changed(held=token))


def restore_lost_data(editor: Editor) -> None:
    """Large data lives in one host's memory. If that has lost it, read it again, or else go back to the last board."""
    history = editor.tab.boards.get(MAIN_BOARD)
    if not history or not history.board.held or history.board.held in editor.memory:
        return
    try:
        _read_again(editor, history.board)
    except InputError as error:
        editor.effects.show_error(error)
        earlier = [(one.board, one.show) for one in history.earlier() if not one.board.held]
        history.overwrite(*(earlier[0] if earlier else links.read_board({})))


def restore_kept_model(editor: Editor) -> None:
    kept = editor.tab.kept_model
    if kept and editor.board.held and kept.held not in editor.memory:
        try:
            _read_again(editor, kept)
        except InputError as error:
            editor.effects.show_error(error)
            editor.tab.kept_model = None


def _read_again(editor: Editor, board: Board) -> None:
    job_token, source = f"{board.held} again", editor.tab.sources.get(board.held)
    if source is None:
        raise InputError("board.gone")
    job: Job[LargeData] | None = editor.memory.find(job_token, Job)
    if job is None:
        work, size = _large_data_reader(editor, source, board.origin.threshold if board.origin else None)
        job = Job(editor.memory)
        job.start(editor.hold(job, 0, job_token), work, size)
    if job.outcome is None:
        raise AskAgain()
    editor.release(job_token)
    if isinstance(job.outcome, InputError):
        raise job.outcome
    editor.hold(job.outcome, job.outcome.nbytes, board.held)


def _large_data_reader(
    editor: Editor, source: Source, threshold: float | None
) -> tuple[Callable[[Progress], LargeData], int]:
    if source.kind == "saved" and source.files[0]:
        content = editor.uploaded(source.files[0][1])
        return lambda _: _saved_large_data(content), len(content)
    read, size = reader_for(editor, source)
    return lambda progress: LargeData.of(*for_board(read(progress), threshold)), size


def _saved_large_data(content: bytes) -> LargeData:
    saved = read_saved(content)
    return LargeData.of(saved.dataset(), saved.options)
