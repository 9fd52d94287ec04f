"""How much one visitor may bring."""

from avglens.errors import InputError
from avglens.metrics.dataset import MAX_CELLS

LIMITS = {"bytes": 200 * 2**20, "rows": 2_000_000, "labels": 10_000, "cells": MAX_CELLS}
LIMITS |= {"nesting": 20, "brackets": 10_000_000, "statements": 2_000}
LIMITS["code"] = 500_000  # characters, beside its lists: Python's parser needs some 300 bytes for each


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
