"""A report that was made in Python, as the board that new visitors start on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from avglens.metrics import Report
from avglens.ui.state.board import Board, board_of, fits_board
from avglens.ui.state.memory import Resources


def board_options(report: Report) -> dict[str, Any]:
    """All but the weights, which only a small board holds."""
    options = report.options
    return {
        "labels": options.columns,
        "zero_division": "nan" if options.fill is None else str(options.fill),
        "digits": report.digits,
        "beta": options.beta,
    }


def resources_for(report: Report) -> Resources:
    """Raises InputError for options that no board takes."""
    dataset = replace(report.dataset, classes=_distinct(report.column_names))
    options, weights = board_options(report), report.options.weights
    options["more"] = report.options.beta != 1
    if report.options.columns == dataset.default_columns:
        options["labels"] = None
    if fits_board(dataset):
        board_of(dataset, sample_weight=None if weights is None else tuple(weights.tolist()), **options)
    else:
        Board(held="any", **options)
    return Resources(start_data=dataset, start_options=options | {"sample_weight": weights})


def _distinct(names: Sequence[str]) -> tuple[str, ...]:
    """A board finds a label by its name, so a second "dog" becomes "dog (2)"."""
    given, distinct = set(names), dict[str, None]()
    for name in names:
        new, number = name, 1
        while new in distinct or (number > 1 and new in given):
            number += 1
            new = f"{name} ({number})"
        distinct[new] = None
    return tuple(distinct)
