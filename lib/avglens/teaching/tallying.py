"""A class's answers to one question, grouped by slip. No group holds anything that was typed."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from avglens.locales import say
from avglens.metrics import Report
from avglens.teaching.checking import Explanation, Verdict, check
from avglens.teaching.checking.arithmetic import written
from avglens.teaching.checking.libraries import HAND
from avglens.teaching.checking.slips.case import Place

_MOST_SLIPS = 5


class Method(NamedTuple):
    """One way to make a slip, worked out from the data."""

    reason: str
    working: str
    place: Place | None


class Group(NamedTuple):
    kind: str  # right, slip, rare, imprecise or unexplained
    title: str
    size: int
    method: Method | None = None  # the commonest; None where only the typed sums show the slip
    with_method: int = 0
    by_chance: int = 0  # how many of them fit it only perhaps


def judge_by_hand(report: Report, figure: str, text: str) -> Verdict:
    return check(report, figure, text, source=HAND, programs=False)


def grouped(verdicts: Iterable[Verdict]) -> list[Group]:
    """The right answers, then the slips from the commonest, then the rest. The sizes add up to the answers."""
    slips: dict[str, list[Explanation]] = {}
    others = Counter[str]()
    for verdict in verdicts:
        if verdict.told:
            slips.setdefault(_title(verdict.explanations[0]), []).append(verdict.explanations[0])
        elif verdict.status == "right":
            others["right"] += 1
        else:
            others["imprecise" if verdict.status == "wrong" and verdict.is_prompt else "unexplained"] += 1
    ranked = sorted((_slip_group(*slip) for slip in slips.items()), key=lambda group: (-group.size, group.title))
    others["rare"] = sum(group.size for group in ranked[_MOST_SLIPS:])
    right, *rest = (
        Group(kind, say(f"room.group.{kind}"), others[kind]) for kind in ("right", "rare", "imprecise", "unexplained")
    )
    return [right, *ranked[:_MOST_SLIPS], *(group for group in rest if group.size)]


def _title(explanation: Explanation) -> str:
    if explanation.names_figure and explanation.method:
        return say("room.group.figure", name=explanation.method.values["name"])
    return explanation.title


def _slip_group(title: str, explanations: list[Explanation]) -> Group:
    methods = Counter(_method(each) for each in explanations if each.method)
    commonest, count = methods.most_common(1)[0] if methods else (None, 0)
    by_chance = sum(each.may_be_chance for each in explanations)
    return Group("slip", title, len(explanations), commonest, count, by_chance)


def _method(explanation: Explanation) -> Method:
    """To four decimals, however many were typed."""
    route = explanation.route._replace(result=written(explanation.route.value, 4))
    return Method(str(explanation.method), str(route), explanation.place)
