"""How much one visitor may bring."""

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import MAX_CELLS

LIMITS = {"bytes": 200 * 2**20, "rows": 2_000_000, "labels": 10_000, "cells": MAX_CELLS, "nesting": 20}
LIMITS["code"] = 500_000  # characters, beside its lists: Python's parser needs some 300 bytes for each
LIMITS["statements"] = 2_000
_BLOCK = 2**20
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))


def check(limit: str, amount: float) -> None:
    if amount > LIMITS[limit]:
        shown = LIMITS[limit] >> 20 if limit == "bytes" else LIMITS[limit]
        raise InputError(f"reading.limit.{limit}", limit=f"{shown:,}")


def check_grid(rows: int, labels: int) -> None:
    check("rows", rows)
    check("labels", labels)
    check("cells", rows * labels)


def check_table(rows: int, columns: int) -> None:
    """A table may hold a header and both grids, beside a few ids and remarks."""
    check_grid(rows - 1, max(0, columns - 20) // 2)


def check_brackets(text: str) -> None:
    """Measure the nesting and the longest outer list of JSON or code, before any of it is built."""
    depth, quotes, escape = 0, 0, b""
    items = {1: 0, 2: 0}  # the commas so far in the list that is open at each depth
    for start in range(0, len(text), _BLOCK):
        block = (escape + text[start : start + _BLOCK].encode(errors="replace")).replace(b"\\\\", b"")
        block, escape = block.replace(b'\\"', b""), b"\\" * block.endswith(b"\\")
        marks = np.frombuffer(block.translate(None, _NOT_STRUCTURE), np.uint8)
        is_quote = marks == ord('"')
        marks = marks[(is_quote.cumsum() + quotes) % 2 == 0]
        quotes += int(is_quote.sum())
        steps = np.isin(marks, list(b"[{")).astype(int) - np.isin(marks, list(b"]}"))
        depths = steps.cumsum() + depth
        depth += int(steps.sum())
        check("nesting", depths.max(initial=0))
        for level, before_block in items.items():
            lists = ((depths == level) & (steps > 0)).cumsum()
            commas = np.bincount(lists[(depths == level) & (marks == ord(","))], minlength=lists.max(initial=0) + 1)
            commas[0] += before_block
            check("rows", commas.max())
            items[level] = int(commas[-1])
