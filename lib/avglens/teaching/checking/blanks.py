"""The steps towards a figure: each group's counts, the scores, the weights and the result."""

from typing import NamedTuple

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics import Outcomes, Report
from avglens.teaching.checking.calculation import MAX_GROUPS
from avglens.teaching.checking.names import FigureName, group_name


class Blank(NamedTuple):
    id: str  # "<kind>:<at>", or "result"
    kind: str  # tp, fp, fn, tn, score, weight or result
    grouping: str  # pool, label or sample
    at: int | None  # the group's column or row; None where the step reads every group
    cells: tuple[str, ...]  # the kinds of cell to light in that group
    name: Message | FigureName

    @property
    def label(self) -> str:
        return str(self.name)


def blanks(report: Report, figure: str) -> list[Blank]:
    """The steps towards a figure, in the order in which they are worked."""
    derivation = report[figure]
    if (groups := len(derivation.members)) > MAX_GROUPS:
        raise InputError("check.step.too_many", groups=groups, limit=MAX_GROUPS)
    counted, grouping = derivation.formula.counted, derivation.grouping

    def blank(kind: str, at: int, cells: tuple[str, ...]) -> Blank:
        what = Message(f"common.metric.{kind}" if kind in Outcomes._fields else f"check.step.{kind}")
        name = Message("common.figure.one", metric=what, name=group_name(report, grouping, at))
        return Blank(f"{kind}:{at}", kind, grouping, None if grouping == "pool" else at, cells, name)

    steps = [blank(kind, at, (kind,)) for at in derivation.members for kind in counted if len(counted) > 1]
    if derivation.is_mean:
        steps += [blank("score", at, counted) for at in derivation.members]
        if derivation.row == "weighted":
            steps += [blank("weight", at, ("tp", "fn")) for at in derivation.members]
        elif grouping == "sample" and derivation.tally.weights is not None:
            steps += [blank("weight", at, ()) for at in derivation.members]
    name = FigureName(report, derivation.row, derivation.metric, derivation.at)
    return [*steps, Blank("result", "result", grouping, derivation.at, counted, name)]
