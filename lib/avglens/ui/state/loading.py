"""From a Source to data for the board: at first, and again when the host has lost it."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from avglens.errors import InputError
from avglens.metrics import Dataset
from avglens.teaching.trained import predictions_file
from avglens.ui.state import links
from avglens.ui.state.board import Board
from avglens.ui.state.editor import Editor
from avglens.ui.state.from_report import board_options
from avglens.ui.state.memory import HEAVY_BYTES, LargeData
from avglens.ui.state.saved_boards import read_saved_board
from avglens.ui.state.source import Source
from avglens.ui.state.tab import MAIN_BOARD
from avglens.ui.state.waiting import outcome_of_job
from avglens.ui.state.worker import Progress

if TYPE_CHECKING:
    from avglens.reading import Data

_FACTOR = re.compile(r"\b(\w+) ?\* ?\[|\* ?(\w+)")


class Reader(NamedTuple):
    read: Callable[[Progress], "Data"]
    input_bytes: int


def reader_for(editor: Editor, source: Source) -> Reader:
    # A visitor to Explore does not wait for these.
    from avglens.reading.api import Upload, read_files, read_text, read_uploads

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
    use_arrow = not editor.resources.in_browser
    return Reader(lambda progress: read_uploads(uploads, keywords, progress, source.ordered, use_arrow), size)


def _written_out_size(text: str) -> int:
    """Roughly, since `[[0, 1]] * n` stands for n rows. A Job notices what this misses, a little later."""
    if len(text) >= HEAVY_BYTES or "*" not in text or not re.search(r"\]\s*\*|\*\s*\[", text):
        return len(text)
    text = text.replace("_", "")
    named = max(map(float, re.findall(r"= ?(\d+)\b(?! ?\*)", text)), default=1)
    size = 0.0
    for term in re.split(r"[\n;+]", text):
        factors = [before or after for before, after in _FACTOR.findall(term)]
        size += len(term) * math.prod(max(1, float(one) if one.isdecimal() else named) for one in factors)
    return int(min(size, HEAVY_BYTES))


def for_board(data: "Data", threshold: float | None) -> tuple[Dataset, dict[str, Any]]:
    """The dataset, and the options of a board that the input gave."""
    report = (data if threshold is None else data.cut(threshold)).explain()
    dataset, weights = report.dataset, report.options.weights
    if "target_names" in data.arguments:
        dataset = replace(dataset, classes=tuple(report.column_names))
    options = {name: value for name, value in board_options(report).items() if name in data.arguments}
    return dataset, options if weights is None else options | {"sample_weight": weights}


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
    source = editor.tab.sources.get(board.held)
    if source is None:
        raise InputError("board.gone")
    work, size = _large_data_reader(editor, source, board.origin.threshold if board.origin else None)
    large = outcome_of_job(editor, f"{board.held} again", work, size)
    editor.hold(large, large.nbytes, board.held)


def _large_data_reader(
    editor: Editor, source: Source, threshold: float | None
) -> tuple[Callable[[Progress], LargeData], int]:
    if source.kind == "saved" and source.files[0]:
        content = editor.uploaded(source.files[0][1])
        return lambda _: read_saved_board(content).large_data, len(content)
    read, size = reader_for(editor, source)
    return lambda progress: LargeData.of(*for_board(read(progress), threshold)), size
