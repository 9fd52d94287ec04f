"""A saved board of format 1, as its data. docs/links.md describes the format."""

import re
from typing import Any, NamedTuple

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics import Dataset
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.data import Data
from avglens.reading.plan import Plan, Source

_FIELDS = (rb'"format"\s*:\s*\d', rb'"kind"\s*:\s*"', rb'"(?:show|names)"\s*:')


class Board(NamedTuple):
    fields: dict[str, Any]


def is_saved_board(content: bytes) -> bool:
    """Whether a file is meant as a saved board, of any format. It may still be damaged."""
    top = content[:2_000]
    if not re.match(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:format|kind|names|true|pred|show|beta|digits|labels)"', top):
        return False
    return all(re.search(field, content) for field in _FIELDS)


def is_board(document: object) -> bool:
    return isinstance(document, dict) and {"format", "kind", "names"} <= document.keys()


def read_board(board: Board, source: Source, plan: Plan) -> Data:
    saved = board.fields
    with plan.refusing():
        if source.side or saved["format"] != 1:
            raise InputError("reading.board_beside" if source.side else "reading.board_format", name=source.name)
    sides = {side: side for side in ("true", "pred", "pred2") if saved.get(side)}
    plan = plan.settle("true_column", sides | {"true": "true"}, ["true"], source)
    other = "pred" if plan.true_column == "true" else "true"
    plan = plan.settle("pred_column", {side: side for side in [other, *sides] if side != plan.true_column}, [other])
    try:
        names, rows = tuple(saved["names"]), tuple(saved.get("rows", ()))
        true, pred = (_side(saved[side], saved["kind"], len(names)) for side in (plan.true_column, plan.pred_column))
        sound = len(true) == len(pred) and len(rows) in (0, len(true)) and len(set(names)) == len(names)
        if not sound or not all(isinstance(name, str) for name in (*names, *rows)):
            raise ValueError
        arguments = {name: saved[name] for name in ("sample_weight", "beta", "digits") if saved.get(name) is not None}
        if saved.get("labels") is not None:
            arguments["labels"] = [dict(enumerate(names))[column] for column in saved["labels"]]
        if "zero_division" in saved:
            arguments["zero_division"] = float(saved["zero_division"])
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, OverflowError):
        raise InputError("reading.damaged", name=source.name) from None
    if arguments:
        plan = plan.settle("arguments", ("apply", "ignore"), ["apply"])
    data = Data(
        Dataset(true, pred, names, saved.get("rows_known") is not False, rows),
        layout="counts" if saved.get("rows_known") is False else "samples",
        choices=list(plan.choices),
        arguments=arguments if plan.arguments == "apply" else {},
        _notes=[Message("reading.note.board", name=source.name)],
        _taken=Message("reading.taken.board", true=plan.true_column, pred=plan.pred_column),
    )
    data.explain()  # refuses options that do not fit the data
    return data


def _side(rows: list[Any], kind: str, width: int) -> Array:
    if kind == "multiclass" and rows and all(type(row) is int and 0 <= row < width for row in rows):
        limits.check_grid(len(rows), 1)
        return np.array(rows, np.intp)
    if kind == "multilabel" and width and rows and all(len(row) == width and not str.strip(row, "01") for row in rows):
        limits.check_grid(len(rows), width)
        return np.asarray(np.frombuffer("".join(rows).encode(), np.uint8).reshape(-1, width) == ord("1"))
    raise ValueError
