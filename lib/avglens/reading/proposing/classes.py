"""Which classes there are, and how scores become predictions."""

import math
import re
from dataclasses import replace
from numbers import Real

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading.building.samples import classes_for_one_score, in_order
from avglens.reading.building.sides import Grid, Side, is_single
from avglens.reading.choices import Some
from avglens.reading.classes import classes_of
from avglens.reading.names import role, words
from avglens.reading.picks import Pick
from avglens.reading.plan import Plan

_MIDDLE = {"probability": 0.5, "logit": 0.0, "percent": 50.0, "log": math.log(0.5)}
_POSITIVE = ("1", "true", "yes", "pos", "positive", "是")
_NEGATIVE = {"0", "false", "no", "neg", "negative", "否"}


def settle_classes(true: Side, pred: Side, listed: list[list[str]], plan: Plan) -> tuple[Side, Side, Plan]:
    """The sides, with a name for every column of a grid. `listed` are lists of classes that came with them."""
    if not (isinstance(pred, Grid) and pred.values.shape[1] == 1):
        true, plan = _with_names(true, pred, listed, plan)
        pred, plan = _with_names(pred, true, listed, plan)
    names = [*true.names, *pred.names]
    apart, merged = classes_of(names), classes_of(names, merge=True)
    if twins := [f"{merged[name]} / {name}" for name in apart if merged[name] != apart[name]]:
        plan = plan.settle("spelling", ("merge", "keep"), labels=Some(twins), example=twins[0][:80])
        plan = plan.noting(f"spelling_{plan.spelling}", labels=Some(twins))
    label_of = merged if plan.spelling == "merge" else apart
    ones, others = ({label_of[name] for name in side.names if not isinstance(side, Grid)} for side in (true, pred))
    if ones and others and ones.isdisjoint(others) and len(ones | others) > 2:
        plan = plan.settle("disjoint", ["keep"], true=Some(true.names), pred=Some(pred.names))
    return true, pred, plan


def _with_names(side: Side, other: Side, listed: list[list[str]], plan: Plan) -> tuple[Side, Plan]:
    """Columns without names take the other side's, or count from 0."""
    if not isinstance(side, Grid):
        return side, plan
    width = side.values.shape[1]
    numbers = [str(at) for at in range(width)]
    if isinstance(other, Grid):
        if not (side.names and other.names) and width != other.values.shape[1]:
            raise InputError("reading.widths", one=width, other=other.values.shape[1])
        return replace(side, names=side.names or other.names or numbers), plan
    labels = set(classes_of(other.names).values())
    endings = [name[len(name.rstrip("0123456789")) :] for name in side.names]  # class_0, class_1
    if len(set(endings)) == width and all(endings) and set(map(str, labels)) <= set(endings):
        return replace(side, names=endings), plan
    if side.names not in ([], numbers):
        return side, plan
    candidates = {"sorted": in_order(labels, other.quoted)}
    candidates |= {f"from_{start}": in_order(range(start, start + width), other.quoted) for start in (0, 1)}
    for names in listed:
        if len(names) == width and labels <= set(classes := list(classes_of(names).values())):
            candidates = {"listed": classes, "sorted": in_order(classes, other.quoted)}
    orders: dict[str, list[str]] = {}
    for key, classes in candidates.items():
        if len(classes) == width and labels <= set(classes) and (names := [*map(str, classes)]) not in orders.values():
            orders[key] = names
    if len(orders) > 1:
        plan = plan.settle("column_order", {key: Some(names) for key, names in orders.items()})
    names = orders[plan.column_order] if len(orders) > 1 else next(iter(orders.values()), numbers)
    return replace(side, names=names), plan if names == numbers else plan.noting("column_order", labels=Some(names))


def settle_scores(true: Side, pred: Side, pick: Pick, plan: Plan) -> Plan:
    if not isinstance(pred, Grid) or (values := pred.values).dtype == bool:
        return plan
    low, high = float(values.min(where=np.isfinite(values), initial=np.inf)), float(values.max())
    probable = low >= 0 and high <= 1
    if values.shape[1] == 1:
        names = [str(label) for label in classes_for_one_score(true, plan)]
        plan = plan.settle("positive", {name: name for name in names}, _spoken_for(pick.name, names))
        plan = plan.noting("positive", label=plan.positive)
    elif is_single(true) and np.isfinite(values).all():
        sure = not isinstance(true, Grid) or np.allclose(values.sum(axis=1), 1, atol=0.02)
        fits = ["argmax"] if sure else ["threshold"] if probable else []
        if (plan := plan.settle("scores", ("argmax", "threshold"), fits)).scores == "argmax":
            return plan
    threshold = pick.table.arguments.get("threshold", plan.answer("threshold"))
    is_raw = "logit" in pick.name.lower() or low < 0 < high or (threshold is not None and not probable)
    options = {
        scale: Message("reading.scale.option", scale=Message(f"reading.scale.{scale}"), cut=f"{cut:.3g}")
        for scale, cut in _MIDDLE.items()
    }
    fits = ["logit"] if is_raw else ["probability"] if probable else []
    plan = plan.settle("scale", options, fits, low=f"{low:g}", high=f"{high:g}")
    plan = plan.settle("threshold", {}, [_MIDDLE[plan.scale] if threshold is None else threshold])
    if not isinstance(plan.threshold, Real) or not math.isfinite(plan.threshold):
        raise InputError("reading.bad_threshold", value=repr(plan.threshold))
    return plan


def _spoken_for(name: str, classes: list[str]) -> list[str]:
    """Which of two classes a score is for: the one in its name, as in `prob_0`, or else the positive one."""
    parts = re.findall(r"\d+|[^\d ]+", words(name)) if not name.isdecimal() else []
    rest = [part for part in parts if role(part) not in ("score", "pred", "label") and part not in ("is", "of")]
    if classes == ["1", "2"] or "-1" in name:
        return classes  # `prob_1` may be the column at position 1
    if named := [label for label in classes if rest and "".join(rest) == words(label).replace(" ", "")]:
        return named
    positive = [label for label in classes if label.lower() in _POSITIVE]
    if positive and len(rest) == 1 and rest[0] in _NEGATIVE:
        return [label for label in classes if label not in positive]
    return positive if {*_NEGATIVE, "not", "non"}.isdisjoint(rest) else classes
