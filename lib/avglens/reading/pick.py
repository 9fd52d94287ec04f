"""What can be picked as one side: a column, or a column for each label."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from avglens.lazy import lazy
from avglens.locales import Message
from avglens.reading.cells import Lists
from avglens.reading.choices import Some
from avglens.reading.classes import loose
from avglens.reading.column import MISSING, Column
from avglens.reading.names import SIDES, affixes, is_plain, is_remark, outer_affix, role, words
from avglens.reading.plan import Source
from avglens.reading.table import Table

_ONE_SIDE = ("true", "pred", "score")


@dataclass(frozen=True, eq=False)
class Pick:
    name: str  # for a group of columns, a pattern such as `*_true`
    members: dict[str, str]  # the label of each of its columns, by the column's name
    table: Table

    @property
    def source(self) -> Source:
        return self.table.source

    @property
    def columns(self) -> list[Column]:
        return [self.table.columns[name] for name in self.members]

    @property
    def column(self) -> Column | None:
        """None for a group."""
        return self.columns[0] if len(self.members) == 1 else None

    @lazy
    def classes(self) -> frozenset[str]:
        """The labels that it speaks of, loosely spelt. Scores and ids speak of none."""
        if (column := self.column) is None:
            return frozenset(
                map(loose, self.members.values()) if self.table.named else map(str, range(len(self.members)))
            )
        column = column.items if isinstance(column, Lists) else column
        if (column.fractional and -1 <= column.span[0] <= 1) or column.varied:
            return frozenset()
        cells = [cell for cell in column.values if len(cell) < 1_000]
        parts = (
            cells if column.numeric else {part.strip(" []{}") for cell in cells for part in re.split("[,;|，、]", cell)}
        )
        return frozenset(loose(part) for part in parts if part.lower() not in MISSING[:2])

    def likeness(self, other: "Pick") -> float:
        """The share of their labels that both have."""
        if self.table is other.table and (self.overlaps(other) or len(self.columns[0]) * 2 < len(other.columns[0])):
            return 0
        return len(self.classes & other.classes) / max(1, len(self.classes | other.classes))

    def overlaps(self, other: "Pick") -> bool:
        return self.table is other.table and not self.members.keys().isdisjoint(other.members)

    @property
    def title(self) -> object:
        """With a few of its values, so that a choice shows what it would mean."""
        if (column := self.column) is None:
            labels = Some(self.members.values(), 4)
            return Message("reading.column.group", pattern=self.name, count=len(self.members), labels=labels)
        cells = Some(dict.fromkeys(cell[:20] for cell in column.cells(slice(12)) if cell), 3)
        name = self.name if self.table.named else Message("reading.column.numbered", number=self.name)
        return Message("reading.column.with_cells", name=name or Message("reading.column.index"), cells=cells)

    @property
    def description(self) -> object:
        if self.source.side and not self.table.named and (len(self.table.columns) == len(self.members)):
            return self.source.name
        kind = "columns" if self.column is None else "list" if self.table.variables else "column"
        name = Some(self.members, 3) if self.name == "*" else self.name or Message("reading.column.index")
        what = Message(f"reading.taken.{kind}", name=name)
        return Message("reading.taken.within", what=what, name=self.source.name) if self.source.side else what


def picks_in(table: Table, without: Collection[str]) -> list[Pick]:
    """The groups, then each column. `*` is the 0/1 and score columns that are in no other group, nor in `without`."""
    free = [name for name in table.columns if not table.is_index(name)]
    free = [name for name in free if not is_remark(name) or table.columns[name].gridlike]
    groups = {pattern: members for pattern, members in _patterns(free).items() if _is_group(pattern, members, table)}
    larger: set[str] = set()
    for pattern, members in sorted(groups.items(), key=lambda group: -len(group[1])):
        if members.keys() <= larger:
            del groups[pattern]  # `* score`, in `true_credit score` and `prob_credit score`
        larger |= members.keys()
    grouped = {name for members in groups.values() for name in members} | {*without}
    rest = [name for name in free if name not in grouped and not (role(name) in _ONE_SIDE and is_plain(name))]
    if len(rest) > 1 and table.even and not table.variables:
        groups["*"] = {name: name for name in rest if table.columns[name].gridlike}
    picks = [Pick(pattern, members, table) for pattern, members in groups.items() if len(members) > 1]
    return picks + [Pick(name, {name: name}, table) for name in table.columns]


def _patterns(names: list[str]) -> dict[str, dict[str, str]]:
    """Each pattern's columns and their labels. One such as `*_x` counts only if its labels come again."""
    usual = {pattern: set[str]() for name in names for pattern in affixes(name)}
    for name in names:
        for pattern, label in affixes(name).items():
            usual[pattern].add(label)
    patterns: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        found = affixes(name)
        if ending := re.fullmatch(r"(.+)([_.][^\W_]+| \(\d+\))", name):
            found = found or {f"*{ending[2]}": ending[1]}
        for pattern, label in outer_affix(name).items():
            if pattern in usual and usual[pattern].isdisjoint(found.values()):
                found[pattern] = label
        for pattern, label in found.items():
            patterns[pattern][name] = label
    times = Counter([*names, *(label for members in patterns.values() for label in members.values())])
    return {
        key: members
        for key, members in patterns.items()
        if key in usual or min(map(times.__getitem__, members.values())) > 1
    }


def _is_group(pattern: str, members: dict[str, str], table: Table) -> bool:
    """`y_true` and `y_pred` are not two labels in the pattern `y_*`, nor are `pred_label` and `pred_score`."""
    roles = [role(label) if " " not in words(label) else "" for label in members.values()]
    if len(members) < 2 or {*roles} <= {*SIDES, "id"} or 2 * sum(map(_ONE_SIDE.__contains__, roles)) >= len(members):
        return False
    if len({len(table.columns[name]) for name in members}) > 1:
        return False
    columns = [table.columns[name] for name in members]
    fitting = [column for column in columns if column.gridlike or (column.numeric and role(pattern) == "score")]
    return 2 * len(fitting) > len(columns)
