"""Which classes there are, and how scores become predictions."""

import math
import re
from dataclasses import replace
from numbers import Real

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics.dataset import Label
from avglens.reading.building.rows import Rows
from avglens.reading.building.samples import classes_for_one_score, in_order
from avglens.reading.building.sides import Grid, Labels, Side
from avglens.reading.choices import Some
from avglens.reading.classes import classes_of
from avglens.reading.names import role, words
from avglens.reading.pick import Pick
from avglens.reading.plan import Plan

_MIDDLE = {"probability": 0.5, "logit": 0.0, "percent": 50.0, "log": math.log(0.5)}
_POSITIVE = ("1", "true", "yes", "pos", "positive", "是")
_NEGATIVE = {"0", "false", "no", "neg", "negative", "否"}


def settle_classes(rows: Rows, listed: list[list[str]], plan: Plan) -> tuple[Rows, Plan]:
    """The rows, with a name for every column of a grid."""
    true, pred = rows.true, rows.pred
    if not rows.one_score:
        true, plan = _with_names(true, rows.pred, listed, plan)
        pred, plan = _with_names(pred, rows.true, listed, plan)
    names = [*true.names, *pred.names]
    apart, merged = classes_of(names), classes_of(names, merge=True)
    if twins := [f"{merged[name]} / {name}" for name in apart if merged[name] != apart[name]]:
        plan = plan.settle("spelling", ("merge", "keep"), labels=Some(twins), example=twins[0][:80])
        plan = plan.noting(f"spelling_{plan.spelling}", labels=Some(twins))
    label_of = merged if plan.spelling == "merge" else apart
    ones, others = ({label_of[name] for name in side.names} for side in (true, pred))
    by_name = isinstance(true, Labels) and isinstance(pred, Labels)
    if by_name and ones and others and ones.isdisjoint(others) and len(ones | others) > 2:
        plan = plan.settle("disjoint", ["keep"], true=Some(true.names), pred=Some(pred.names))
    return replace(rows, true=true, pred=pred), plan


def _with_names(side: Side, other: Side, listed: list[list[str]], plan: Plan) -> tuple[Side, Plan]:
    """Columns without names take the other side's, or count from 0."""
    if isinstance(side, Labels):
        return side, plan
    width = side.values.shape[1]
    numbers = [str(at) for at in range(width)]
    if isinstance(other, Grid):
        if not (side.names and other.names) and width != other.values.shape[1]:
            raise InputError("reading.widths", one=width, other=other.values.shape[1])
        return replace(side, names=side.names or other.names or numbers), plan
    labels = set(classes_of(other.names).values())
    if side.names:
        endings = [name[len(name.rstrip("0123456789")) :] for name in side.names]  # class_0, class_1
        if sorted(endings) in (sorted(numbers), sorted([*numbers[1:], str(width)])) and set(map(str, labels)) <= set(
            endings
        ):
            return replace(side, names=endings), plan
        if side.names != numbers or set(map(str, labels)) <= set(numbers):
            return side, plan
    orders = _column_orders(labels, width, listed, other.quoted)
    if len(orders) > 1:
        plan = plan.settle("column_order", {key: Some(names) for key, names in orders.items()})
    key = plan.column_order if len(orders) > 1 else next(iter(orders), "")
    if (names := orders.get(key, numbers)) != numbers:
        plan = plan.noting("sorted_columns" if key == "sorted" else "column_order", labels=Some(names))
    return replace(side, names=names), plan


def _column_orders(labels: set[Label], width: int, listed: list[list[str]], as_text: bool) -> dict[str, list[str]]:
    """Each different list of classes that unnamed columns could stand for."""
    candidates = [("sorted", in_order(labels, as_text))]
    candidates += [(f"from_{start}", in_order(range(start, start + width), as_text)) for start in (0, 1)]
    for names in listed:
        if len(names) == width and labels <= set(classes := list(classes_of(names).values())):
            candidates = [("listed", classes), ("sorted", in_order(classes, as_text))]
    orders: dict[str, list[str]] = {}
    for key, classes in candidates:
        if len(classes) == width and labels <= set(classes) and (names := [*map(str, classes)]) not in orders.values():
            orders[key] = names
    return orders


def settle_scores(rows: Rows, pred: Pick, plan: Plan) -> Plan:
    if isinstance(rows.pred, Labels) or (values := rows.pred.values).dtype == bool:
        return plan
    low, high = float(values.min(where=np.isfinite(values), initial=np.inf)), float(values.max())
    if rows.one_score:
        names = [str(label) for label in classes_for_one_score(rows.true, plan)]
        options = dict[str, object](zip(names, names, strict=True))
        plan = plan.settle("positive", options, _spoken_for(pred.name, names))
        plan = plan.noting("positive", label=plan.positive)
    elif rows.true.single and np.isfinite(values).all():
        sure = isinstance(rows.true, Labels) or np.allclose(values.sum(axis=1), 1, atol=0.02)
        fits = ["argmax"] if sure else ["threshold"] if low >= 0 and high <= 1 else []
        if (plan := plan.settle("scores", ("argmax", "threshold"), fits)).scores == "argmax":
            return plan
    threshold = pred.table.arguments.get("threshold")
    fits = (
        ["logit"]
        if "logit" in pred.name.lower() or low < 0 < high
        else ["probability"]
        if low >= 0 and high <= 1
        else []
    )
    if not fits and (threshold is not None or plan.answer("threshold") is not None):
        fits = ["logit"]
    options = {
        scale: Message("reading.scale.option", scale=Message(f"reading.scale.{scale}"), cut=f"{cut:.3g}")
        for scale, cut in _MIDDLE.items()
    }
    plan = plan.settle("scale", options, fits, low=f"{low:g}", high=f"{high:g}")
    plan = plan.settle("threshold", {}, [_MIDDLE[plan.scale] if threshold is None else threshold])
    if not isinstance(plan.threshold, Real) or not math.isfinite(plan.threshold):
        raise InputError("reading.bad_threshold", value=repr(plan.threshold))
    return plan


def _spoken_for(name: str, classes: list[str]) -> list[str]:
    """Which of two classes a score is for: the one in its name, as in `prob_0`, or else the positive one."""
    if classes == ["1", "2"]:
        return classes  # `prob_1` may be the column at position 1
    parts = re.findall(r"\d+|[^\d ]+", words(name)) if not name.isdecimal() else []
    rest = [part for part in parts if role(part) not in ("score", "pred", "label") and part not in ("is", "of")]
    named = [label for label in classes if rest and "".join(rest) == words(label).replace(" ", "")]
    if len(named) == 1:
        return named
    positive = [label for label in classes if label.lower() in _POSITIVE]
    if positive and len(rest) == 1 and rest[0] in _NEGATIVE:
        return [label for label in classes if label not in positive]
    doubtful = "-1" in name or not {*_NEGATIVE, "not", "non"}.isdisjoint(rest)
    return classes if doubtful else positive
