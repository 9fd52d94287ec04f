"""How a term finds its cells: cells carry CSS classes, and a term carries a selector."""

from functools import lru_cache

from avglens.metrics import Outcomes


def cell_classes(row: int, column: int, outcome: str) -> str:
    """The CSS classes by which a term finds a cell."""
    return f"r{row} c{column} {outcome} {outcome}{column}"


def lights(grouping: str, at: int, *outcomes: str) -> str:
    """The selector for a row's or a column's cells, or for those of them with these outcomes."""
    if grouping == "sample":
        return ",".join([f".r{at}.{outcome}" for outcome in outcomes]) or f".r{at}"
    return ",".join([f".{outcome}{at}" for outcome in outcomes]) or f".c{at}"


@lru_cache(maxsize=2048)
def group_lights(grouping: str, at: int, outcomes: tuple[str, ...], only_columns: tuple[int, ...] | None) -> str:
    """As `lights`, for the pool too, and within `only_columns` where `labels` leaves some out."""
    if grouping == "pool":
        if only_columns is None:
            return ",".join(f".{outcome}" for outcome in outcomes)
        return ",".join(lights("label", column, *outcomes) for column in only_columns)
    if grouping == "sample" and only_columns is not None:
        return f".r{at}:is({group_lights('pool', 0, outcomes, only_columns)})"
    return lights(grouping, at, *outcomes)


@lru_cache(maxsize=512)
def lights_by_outcome(grouping: str, at: int, only_columns: tuple[int, ...] | None) -> tuple[str, ...]:
    return tuple(group_lights(grouping, at, (outcome,), only_columns) for outcome in Outcomes._fields)
