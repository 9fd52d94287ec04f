"""Rows and labels keep a key while their positions change, so that an action applies to what its visitor saw."""

import random
from typing import NewType

import msgspec

from avglens.metrics import parse_figure

# An action's argument of one of these types is a position on the page that was clicked.
Row = NewType("Row", int)
Column = NewType("Column", int)
Cell = NewType("Cell", str)  # "<side>:<row>:<column>"
Count = NewType("Count", str)  # "<side>:<what the rows are>:<row>:<column>"; the rows are true, pred or label
Figure = NewType("Figure", str)  # a figure's id, which may name a sample by its row or a label by its name


def new_key() -> int:
    return random.SystemRandom().getrandbits(31)


class Keys(msgspec.Struct, frozen=True, array_like=True):
    data: int  # edits keep it, and other data has another
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    @classmethod
    def for_new_data(cls, rows: int, columns: int) -> "Keys":
        return cls(new_key(), tuple(range(rows)), tuple(range(columns)))

    def with_rows(self, rows: tuple[int, ...]) -> "Keys":
        return Keys(self.data, rows, self.columns)

    def with_columns(self, columns: tuple[int, ...]) -> "Keys":
        return Keys(self.data, self.rows, columns)


class Seen(msgspec.Struct, frozen=True):
    """The board that was on the screen when an action was taken."""

    keys: Keys
    names: tuple[str, ...]


def position_now(position: int, then: tuple[int, ...], now: tuple[int, ...]) -> int | None:
    """Where the row or label that stood at `position` stands now; None if it is gone."""
    if position in range(len(then)) and then[position] in now:
        return now.index(then[position])
    return None


def figure_now(text: str, then: Seen, now: Seen) -> str | None:
    """A figure's id after its row has moved or its label has been renamed; None if that is gone."""
    figure = parse_figure(text)
    if figure.name is None:
        return text
    if figure.row == "sample" and figure.name.isdecimal():
        row = position_now(int(figure.name), then.keys.rows, now.keys.rows)
        return None if row is None else str(figure._replace(name=str(row)))
    if figure.name in then.names:
        column = position_now(then.names.index(figure.name), then.keys.columns, now.keys.columns)
        return None if column is None else str(figure._replace(name=now.names[column]))
    return None
