"""What can be picked as one side: a column, or a column for each label."""

import re
from collections import defaultdict
from dataclasses import dataclass

from avglens.lazy import lazy
from avglens.locales import Message
from avglens.reading.choices import Some
from avglens.reading.classes import loose
from avglens.reading.column import Column, Lists
from avglens.reading.lists import possible_labels
from avglens.reading.names import SIDES, affixes, is_plain, is_remark, role
from avglens.reading.table import Table

MOST_OPTIONS = 60


@dataclass(frozen=True, eq=False)
class Pick:
    name: str  # for a group of columns, a pattern such as `*_true`
    members: dict[str, str]  # the label of each of its columns, by the column's name
    table: Table
    is_id: bool = False

    @lazy
    def role(self) -> str:
        return role(self.name)

    @lazy
    def columns(self) -> list[Column]:
        return [self.table.columns[name] for name in self.members]

    @property
    def is_group(self) -> bool:
        return len(self.members) > 1

    @property
    def has_scores(self) -> bool:
        """Codes such as 401.9 are labels."""
        items = self.columns[0].items
        return items.fractional and (items.span[0] < 1 or items.varied or self.role == "score")

    @lazy
    def classes(self) -> frozenset[str]:
        """The labels that it speaks of, loosely spelt. A column of scores or of ids speaks of none."""
        if self.is_group:
            labels = [*self.members.values()] if self.table.named else [*map(str, range(len(self.members)))]
            numbers = [ending[0] for label in labels if (ending := re.search(r"\d+$", label))]  # class_0 may be 0
            return frozenset(map(loose, labels + numbers))
        if self.has_scores or (items := self.columns[0].items).varied:
            return frozenset()
        cells = [cell for cell in items.values if len(cell) < 1_000]
        return frozenset(map(loose, cells if items.numeric else possible_labels(*cells))) - {"", "nan"}

    def likeness(self, pred: "Pick") -> float:
        """How well it fits as the truth: the share of their labels that both have. One score fits two classes."""
        column = pred.columns[0]
        if self.overlaps(pred) or (self.table is pred.table and 2 * len(self.columns[0]) < len(column)):
            return 0
        if pred.has_scores and not pred.is_group:
            is_score = pred.role in ("pred", "score") or 0 <= column.items.span[1] <= 1
            most = column.width if isinstance(column, Lists) else 0 if self.is_group else 2
            return is_score and 0 < len(self.classes) <= most
        return len(self.classes & pred.classes) / max(1, len(self.classes | pred.classes))

    def overlaps(self, other: "Pick") -> bool:
        return self.table is other.table and not self.members.keys().isdisjoint(other.members.keys())

    @property
    def title(self) -> object:
        """With a few of its values, so that a choice shows what it would mean."""
        if self.is_group:
            labels = Some(self.members.values(), 4)
            return Message("reading.column.group", pattern=self.name, count=len(self.members), labels=labels)
        cells = Some(dict.fromkeys(cell[:20] for cell in self.columns[0].cells(slice(12)) if cell), 3)
        name = self.name if self.table.named else Message("reading.column.numbered", number=self.name)
        return Message("reading.column.with_cells", name=name or Message("reading.column.index"), cells=cells)

    @property
    def description(self) -> object:
        source = self.table.source
        if source.side and not self.table.named and len(self.table.columns) == len(self.members):
            return source.name
        kind = "columns" if self.is_group else "list" if self.table.variables else "column"
        name = Some(self.members, 3) if self.name == "*" else self.name or Message("reading.column.index")
        what = Message(f"reading.taken.{kind}", name=name)
        return Message("reading.taken.within", what=what, name=source.name) if source.side else what


def picks_in(table: Table, ids: str, taken: Pick | None = None) -> list[Pick]:
    """The groups, then each column. `*` is the 0/1 and score columns that are in no other group."""
    free = {name: column for name, column in table.columns.items() if not (taken and name in taken.members)}
    indexes = {ids, *filter(table.is_index, free)}
    patterns: dict[str, dict[str, str]] = defaultdict(dict)
    for name, column in free.items():
        for pattern, label in affixes(name).items() if column.numeric or column.ticked else ():
            if column.gridlike or role(pattern) == "score":
                patterns[pattern][name] = label
    groups = {pattern: members for pattern, members in patterns.items() if _are_labels([*members.values()])}
    used = indexes | {name for members in groups.values() for name in members}
    if not table.variables:
        rest = [name for name, column in free.items() if column.gridlike and name not in used]
        groups["*"] = {name: name for name in rest if not _names_one_side(name)}
    picks = [Pick(pattern, members, table) for pattern, members in groups.items() if len(members) > 1]
    picks = [pick for pick in picks if len(set(map(len, pick.columns))) == 1]
    return picks + [Pick(name, {name: name}, table, name in indexes) for name in free]


def _names_one_side(name: str) -> bool:
    return role(name) in ("true", "pred", "score") and (is_plain(name) or is_remark(name))


def _are_labels(names: list[str]) -> bool:
    """`y_true` and `y_pred` are not two labels in the pattern `y_*`, nor are `pred_label` and `pred_score`.

    `class_a` and `class_b` are.
    """
    roles = [role(name) for name in names if role(name) != "label" or is_plain(name)]
    sided = sum(kind in ("true", "pred") for kind in roles)
    only_roles = len(roles) == len(names) and {*roles} <= {*SIDES, "id"}
    return len(names) > 1 and not only_roles and 2 * sided < len(names)
