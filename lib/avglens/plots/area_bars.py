"""Which bars the area picture shows for a figure, and what is written at each."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from avglens.locales import say
from avglens.metrics import Derivation
from avglens.metrics.bars import Bar
from avglens.plots.merging import MOST_IN_OWN_ORDER, drawing_of, merged
from avglens.teaching.naming import Names, amount, unwieldy
from avglens.teaching.stepping import COMPLETE, Revealed


class Shown(NamedTuple):
    """A bar as it is drawn."""

    left: float
    width: float
    height: float | None  # None while it is covered
    members: Sequence[int]  # the columns that it stands for, or one of its rows
    name: str
    score: str = ""
    weight: str = ""
    is_faded: bool = False


class AreaBars:
    """With `own_groups_only`, a figure gives away no score that its working does not."""

    def __init__(self, names: Names, own_groups_only: bool) -> None:
        self.names, self.own_groups_only = names, own_groups_only
        self._whole_by_figure: dict[str, list[Shown]] = {}

    def of(self, derivation: Derivation, revealed: Revealed = COMPLETE) -> list[Shown]:
        if derivation.is_count:
            shown = self._counts(derivation, revealed)
        elif revealed.groups is not None or (derivation.is_mean and not revealed.weights):
            shown = self._partly_covered(derivation, revealed)
        elif derivation.grouping == "pool" and self.own_groups_only:
            shown = [Shown(0, 1, float(derivation.exact or 0), (), say("picture.pool"))]
        elif derivation.row == "label" and not self.own_groups_only:
            among = self._whole(self.names.report[f"macro.{derivation.metric}"])
            shown = [self._singled_out(bar, derivation) for bar in among]
        else:
            shown = self._whole(derivation)
        lefts = accumulate((bar.width for bar in shown), initial=0.0)
        return [bar._replace(left=left) for bar, left in zip(shown, lefts, strict=False)]

    def _whole(self, derivation: Derivation) -> list[Shown]:
        if derivation.id in self._whole_by_figure:
            return self._whole_by_figure[derivation.id]
        (order, drawn), table, shown = drawing_of(self.names.report, derivation), derivation.bar_table, []
        for places, width, height in drawn:
            own = order[places.start : places.stop]
            name, score, weight = self._merged_name(derivation, own), self.printed(height), ""
            if len(own) == 1:
                score = "0/0" if table.scores.undefined[own[0]] else self.printed(table.heights[own[0]])
                weight = self._weight(derivation, table.bar(own[0]))
            shown.append(Shown(0, width, height, [table.at[place] for place in own], name, score, weight))
        self._whole_by_figure[derivation.id] = shown
        return shown

    def _merged_name(self, derivation: Derivation, places: list[int]) -> str:
        table = derivation.bar_table
        if derivation.grouping != "sample":
            return table.names[places[0]] if len(places) == 1 else say("picture.labels", count=len(places))
        rows = sum(table.sizes[place] for place in places)
        return self.names.row(table.at[places[0]]) if rows == 1 else say("picture.rows", count=rows)

    def _weight(self, derivation: Derivation, bar: Bar) -> str:
        """Over the divisor of the working, and so not reduced."""
        if derivation.at is not None:
            return ""
        total = derivation.bar_table.divisor
        if not total or total.denominator > 1 or unwieldy(bar.width) or total > 9_999:
            return f"{float(bar.width):.1%}"
        return f"{amount(bar.width * total)}/{total}"

    def _singled_out(self, bar: Shown, label: Derivation) -> Shown:
        if label.at not in bar.members:
            return bar._replace(weight="", is_faded=True)
        name = self.names.group(label, label.members[0])
        return bar._replace(weight="", name=name if len(bar.members) == 1 else say("picture.among", name=name))

    def _partly_covered(self, derivation: Derivation, revealed: Revealed) -> list[Shown]:
        """Equal widths, in the data's own order, since a weight or a rank would be an answer."""
        if derivation.grouping == "pool" or len(derivation.members) > 3 * MOST_IN_OWN_ORDER:
            return [Shown(0, 1, None, (), "", "?")]
        shown = []
        for group in derivation.groups:
            bar = Shown(0, 1 / len(derivation.members), None, [group.at], self.names.group(derivation, group.at), "?")
            if revealed.groups is None or group.at in revealed.groups:
                height = float(group.score or 0)
                bar = bar._replace(height=height, score="0/0" if group.undefined else self.printed(height))
            shown.append(bar)
        return shown

    def _counts(self, derivation: Derivation, revealed: Revealed) -> list[Shown]:
        """A count is no mean: each label's bar is as high as its count, and the highest fills the square."""
        if revealed.groups is not None:
            return [Shown(0, 1, None, (), "", "?")]
        if derivation.grouping == "sample" or (derivation.at is not None and self.own_groups_only):
            (group,) = derivation.groups
            name = self.names.group(derivation, group.at)
            return [Shown(0, 1, float(group.numerator > 0), [group.at], name, amount(group.numerator))]
        columns, counts = derivation.tally.columns, derivation.tally.label_counts @ np.array(derivation.formula.top)
        widths, heights = np.full(len(columns), 1 / len(columns)), counts / (counts.max() or 1)
        order, drawn = merged(widths, heights, widths)
        shown = []
        for places, width, height in drawn:
            own = order[places.start : places.stop]
            name = self.names.columns[columns[own[0]]] if len(own) == 1 else say("picture.labels", count=len(own))
            score = f"{counts[own[0]]:.12g}" if len(own) == 1 else ""
            shown.append(Shown(0, width, height, [columns[at] for at in own], name, score))
        if len(columns) <= MOST_IN_OWN_ORDER:
            shown.sort(key=lambda bar: columns.index(bar.members[0]))
        return shown if derivation.at is None else [self._singled_out(bar, derivation) for bar in shown]

    def printed(self, score: float) -> str:
        return f"{score:.{max(2, min(3, self.names.report.digits))}f}"
