"""The boards that a student can reach in a lesson's step."""

from itertools import combinations

import pytest

from avglens.teaching.lessons.course import course
from avglens.teaching.lessons.facts import Facts
from avglens.teaching.naming import Names
from avglens.ui.state.board import one_hot
from avglens.ui.state.links import read_board

STEPS = {step.key: step for lesson in course() for step in lesson.steps}
LONGEST_SOLUTION = 3


def steps_where(wanted):
    return pytest.mark.parametrize("step", list(filter(wanted, STEPS.values())), ids=lambda step: step.key)


def start_of(step):
    return read_board(step.parameters())[0]


def facts_of(board):
    return Facts(*(Names(board.report(board.dataset(side))) for side in board.sides[1:] or ["pred"]))


def changed_cells(before, after):
    """As `set_cell` takes them. A multiclass row changes by one click."""
    return [
        (f"{side}:{row}:{column}", new == "1")
        for side in before.sides
        for row, rows in enumerate(zip(getattr(before, side), getattr(after, side), strict=True))
        for column, (old, new) in enumerate(zip(*rows, strict=True))
        if old != new and (new == "1" or before.kind == "multilabel")
    ]


def boards_near(step, clicks):
    """Every board within so many clicks, nearest first. In a multiclass grid only a 0 can be clicked."""
    start = start_of(step)
    cells = [
        (side, row, column)
        for side in start.sides
        if side in step.edit
        for row, bits in enumerate(getattr(start, side))
        for column, bit in enumerate(bits)
        if start.kind == "multilabel" or bit == "0"
    ]
    for count in range(clicks + 1):
        for chosen in combinations(cells, count):
            grids = {side: list(getattr(start, side)) for side in start.sides}
            for side, row, column in chosen:
                bits = grids[side][row]
                flipped = f"{bits[:column]}{1 - int(bits[column])}{bits[column + 1 :]}"
                grids[side][row] = flipped if start.kind == "multilabel" else one_hot(column, len(bits))
            yield start.changed(**{side: tuple(rows) for side, rows in grids.items()})


def solutions(step):
    clicks = step.flips or (6 if step.board.get("kind") == "multiclass" else LONGEST_SOLUTION)
    return (board for board in boards_near(step, clicks) if all(map(facts_of(board).holds, step.goal)))
