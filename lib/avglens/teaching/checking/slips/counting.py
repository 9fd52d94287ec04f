"""The commonest slip by hand: one cell missed, counted twice, or taken for another kind."""

from dataclasses import replace
from functools import cache
from itertools import permutations

import numpy as np

from avglens.locales import Message
from avglens.metrics import Outcomes
from avglens.metrics.dataset import Array
from avglens.metrics.floats import mean
from avglens.teaching.checking.calculation import Calculation
from avglens.teaching.checking.names import group_name
from avglens.teaching.checking.slips.case import CLASSIC, Case, Guesses, guess

# With more, one of the miscounts fits almost any number.
_MOST_GROUPS = 12


def miscounts(group: Calculation) -> tuple[Calculation, list[tuple[str, ...]]]:
    """One group as each miscount leaves it, and the kinds of cell that each one changes."""
    changes, kinds = _changes(group.formula.counted)
    counts = group.counts + changes
    possible = counts.min(axis=1) >= 0
    changed = replace(group, counts=counts[possible], weights=np.ones(possible.sum()))
    return changed, [each for each, keep in zip(kinds, possible, strict=True) if keep]


def miscounted(case: Case) -> Guesses:
    right, figure = case.right, case.figure
    if len(figure.members) > _MOST_GROUPS or figure.tally.weights is not None or not case.has_rows:
        return
    options = [miscounts(right.only([position])) for position in range(len(right.counts))]
    positions = np.repeat(np.arange(len(options)), [len(kinds) for _, kinds in options])
    kinds = [each for _, group_kinds in options for each in group_kinds]
    counts = np.repeat(right.counts[None], len(positions), axis=0)
    counts[np.arange(len(positions)), positions] = np.concatenate([changed.counts for changed, _ in options])
    every = replace(right, counts=counts)
    values = mean(every.scores, every.true if case.row == "weighted" else None)
    fitting = [at for at, value in enumerate(values.tolist()) if case.typed.fits(value)]
    if not fitting:
        return
    method = replace(right, counts=counts[fitting[0]]).averaged(case.row if case.row == "weighted" else "macro")
    likelihood = 2 * CLASSIC * len(fitting) / len(values)
    if len(set(positions[fitting])) > 1:
        yield guess("miscount_somewhere", method, likelihood)
        return
    place = case.place(positions.item(fitting[0]), tuple(dict.fromkeys(kind for at in fitting for kind in kinds[at])))
    name = group_name(case.report, place.grouping, place.at or 0) if place.at is not None else Message("check.pool")
    yield guess("miscount", method, likelihood, name=name)._replace(place=place)


@cache
def _changes(counted: tuple[str, ...]) -> tuple[Array, list[tuple[str, ...]]]:
    changes = [Outcomes(**{kind: by}) for kind in counted for by in (1, -1)]
    changes += [Outcomes(**{taken: -1, given: 1}) for taken, given in permutations(counted, 2)]
    return np.array(changes, float), [change.present for change in changes]
