"""A board of counts after a change, as the fields that change. Both models follow; a board of grids has none."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from avglens.errors import InputError
from avglens.metrics import Outcomes
from avglens.saved import Counts
from avglens.ui.state.board import LABEL_LIMITS, Board

Fields = dict[str, Any]
Block = Sequence[Sequence[int | float]]


def with_new_label(board: Board) -> Fields:
    return _each_model(board, lambda counts: _padded(counts, len(counts) + 1, _width(board, len(counts) + 1)))


def without_label(board: Board, label: int) -> Fields:
    def without(counts: Counts) -> Counts:
        rows = counts[:label] + counts[label + 1 :]
        return tuple(row[:label] + row[label + 1 :] for row in rows) if board.kind == "matrix" else rows

    return _each_model(board, without)


def with_tn(board: Board, wanted: bool) -> Fields:
    return _each_model(board, lambda counts: tuple((*row, 0)[: 4 if wanted else 3] for row in counts))


def swapped(board: Board) -> Fields:
    """Truth and prediction change places. A matrix's numbers stay where they are."""
    if board.kind == "matrix":
        return {"matrix_rows": "pred" if board.matrix_rows == "true" else "true"}
    return _each_model(board, lambda counts: tuple((tp, fn, fp, *tn) for tp, fp, fn, *tn in counts))


def turned(board: Board) -> Fields:
    """The same matrix, written the other way round."""
    return swapped(board) | _each_model(board, transposed)


def transposed(counts: Block) -> Counts:
    return tuple(zip(*counts, strict=True))


def with_block(board: Board, side: str, top: int, left: int, block: Block) -> Fields:
    """As a spreadsheet pastes. Labels and the TN column are added where the block reaches past them."""
    bottom, right = top + len(block), left + max(map(len, block))
    labels = max(len(board.names), bottom, right if board.kind == "matrix" else 0)
    if labels > (most := LABEL_LIMITS[board.kind][1]):
        raise InputError(f"board.size_{board.kind}", most=most)
    if board.kind == "counts" and right > len(Outcomes._fields):
        raise InputError("board.block_too_wide")
    fields = _each_model(board, lambda counts: _padded(counts, labels, max(right, _width(board, labels))))
    rows = [list(row) for row in fields[side]]
    for at, numbers in enumerate(block, top):
        rows[at][left : left + len(numbers)] = numbers
    return fields | {side: tuple(map(tuple, rows))}


def random_counts(board: Board) -> Counts:
    """Labels of unequal size, and a model that is right more often than not, as real ones are."""
    size = len(board.names)
    supports = [random.choice((5, 10, 20, 50, 100)) for _ in range(size)]
    matrix = []
    for true, support in enumerate(supports):
        skill = random.uniform(0.3, 0.9)
        predicted = [true if random.random() < skill else random.randrange(size + (size == 1)) for _ in range(support)]
        matrix.append(tuple(predicted.count(pred) for pred in range(size)))
    if board.kind == "matrix":
        return tuple(matrix) if board.matrix_rows == "true" else transposed(matrix)
    rows = []
    for label, support in enumerate(supports):
        tp, fp = matrix[label][label], sum(row[label] for row in matrix) - matrix[label][label]
        rows.append((tp, fp, support - tp, sum(supports) - support - fp)[: len(board.counts[0])])
    return tuple(rows)


def _each_model(board: Board, change: Callable[[Counts], Counts]) -> Fields:
    return {side: change(getattr(board, side)) for side in board.counts_sides}


def _width(board: Board, labels: int) -> int:
    return labels if board.kind == "matrix" else len(board.counts[0])


def _padded(counts: Counts, height: int, width: int) -> Counts:
    return tuple(row + (0,) * (width - len(row)) for row in counts + ((),) * (height - len(counts)))
