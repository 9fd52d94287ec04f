"""The slip of sequence labelling: whole entities are scored, and not their tags."""

import re
from typing import NamedTuple

import numpy as np

from avglens.locales import Message
from avglens.metrics.dataset import Array
from avglens.teaching.checking.calculation import Calculation
from avglens.teaching.checking.slips.case import CLASSIC, Case, Guesses, guess
from avglens.teaching.checking.slips.recounting import is_score_of_labels, recounted

_TAG = re.compile(r"O|([BIES])(?:-(.+))?")


class _Entities(NamedTuple):
    spans: Array  # one number for each start, end and type
    types: Array


def entities(case: Case) -> Guesses:
    dataset, figure = case.dataset, case.figure
    if dataset.multilabel or not case.has_rows or figure.tally.weights is not None or not is_score_of_labels(case):
        return
    tags = [tag for name in case.report.column_names if (tag := _TAG.fullmatch(name))]
    if len(tags) < len(dataset.classes) or not any(tag[2] for tag in tags):
        return
    names, types = np.unique([tag[2] or "" for tag in tags], return_inverse=True)
    prefixes = np.array([tag[1] or "O" for tag in tags])
    for form, likelihood in (("entities", 3 * CLASSIC), ("entities_strict", CLASSIC)):
        true, pred = (
            _entities(prefixes[side], types[side], form != "entities") for side in (dataset.true, dataset.pred)
        )
        hits = true.types[np.isin(true.spans, pred.spans)]
        tp, predicted, support = (np.bincount(each, minlength=len(names)) for each in (hits, pred.types, true.types))
        counts = np.array([tp, predicted - tp, support - tp, 0 * tp], float).T
        by_type = Calculation(counts, case.right.formula, np.ones(len(names)), case.right.fill)
        if figure.at is not None:
            if prefixes[figure.at] != "O":
                then = Message("check.then_type", name=str(names[types[figure.at]]))
                yield guess(form, by_type.only([types[figure.at]]), likelihood, row="label", then=then)
        elif (occurs := predicted + support > 0).any():
            yield from recounted(case, form, by_type.only(occurs), likelihood)


def _entities(prefixes: Array, types: Array, strict: bool) -> _Entities:
    """The rows are read as one sequence. Unless `strict`, a stray I- opens an entity too."""
    inside = prefixes != "O"
    continues = np.zeros(len(types), bool)
    continues[1:] = np.isin(prefixes[1:], ("I", "E")) & np.isin(prefixes[:-1], ("B", "I")) & (types[1:] == types[:-1])
    starts = np.flatnonzero(inside & ~continues)
    ends = np.flatnonzero(inside & ~np.append(continues[1:], False))
    if strict:
        opened = np.isin(prefixes[starts], ("B", "S"))
        starts, ends = starts[opened], ends[opened]
    return _Entities(starts + len(types) * (ends - starts + len(types) * types[starts]), types[starts])
