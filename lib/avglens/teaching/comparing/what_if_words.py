"""What is worth saying about the moves of one figure, on this data."""

from collections.abc import Mapping
from typing import TypeVar

from avglens.locales import say
from avglens.metrics import Derivation, Exact
from avglens.metrics.formulas import better_way
from avglens.teaching.naming import sentences

Key = TypeVar("Key")
Cell = tuple[int, int]  # row and column
Moves = Mapping[Cell, float]


def most_useful(figure: Derivation, moves: Mapping[Key, float]) -> list[Key]:
    """The cells whose change improves the figure most; none if no change improves it."""
    way = better_way(figure.metric)
    best = way * max((way * move for move in moves.values()), default=0)
    return [cell for cell, move in moves.items() if move == best] if way * best > 0 else []


def hint(figure: Derivation, moves: Moves) -> str:
    """How the average weighs a change."""
    if figure.is_standalone:
        return ""
    tally = figure.tally
    weighted = tally.weights is not None and tally.weights.min() < tally.weights.max()
    if figure.row == "micro":
        key = "micro_weights" if weighted else "micro" if tally.dataset.multilabel else "micro_classes"
    elif figure.row == "samples":
        key = "samples_weights" if weighted else "samples_few" if _in_emptiest_row(figure, moves) else "samples"
    elif figure.row == "macro":
        key = "macro_rare" if _in_rarest_label(figure, moves) else "macro"
    else:
        key = "weighted" if len(set(_supports(figure).values())) > 1 else "weighted_equal"
    outside = tally.dataset.multilabel and any(column not in tally.labels for _, column in moves)
    return sentences(say(f"compare.whatif.{key}"), say("compare.whatif.outside") if outside else "")


def _supports(mean: Derivation) -> dict[int, Exact]:
    """Of the labels that count."""
    return {group.at: group.counts.tp + group.counts.fn for group in mean.groups if group.score is not None}


def _largest(moves: Moves) -> list[Cell]:
    most = max(map(abs, moves.values()), default=0)
    return [cell for cell, move in moves.items() if move and abs(move) == most]


def _in_rarest_label(macro: Derivation, moves: Moves) -> bool:
    return _has_least(_supports(macro), {column for _, column in _largest(moves)})


def _in_emptiest_row(samples: Derivation, moves: Moves) -> bool:
    """Of the rows on show, by their 1s in both grids."""
    counts = {row: samples.tally.row(row) for row in {row for row, _ in moves}}
    ones = {row: 2 * own.tp + own.fp + own.fn for row, own in counts.items()}
    return _has_least(ones, {row for row, _ in _largest(moves)})


def _has_least(amounts: Mapping[int, Exact], chosen: set[int]) -> bool:
    """Whether the amounts differ, and every chosen one is the least."""
    return len(set(amounts.values())) > 1 and {amounts.get(at) for at in chosen} == {min(amounts.values())}
