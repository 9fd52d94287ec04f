"""Why two averages are equal: always, because of this data, or by chance."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from avglens.metrics import Derivation, Report


class Tie(NamedTuple):
    reason: str
    averages: tuple[str, ...]


def ties(report: Report, metric: str) -> list[Tie]:
    """The fewest ties that account for every equality. What no rule accounts for is chance."""
    exact = {average: report[f"{average}.{metric}"].exact for average in report.averages}
    equal = [(a, b) for a, b in combinations(exact, 2) if exact[a] is not None and exact[a] == exact[b]]
    if not equal:
        return []
    ruled = [tie for tie in forced_ties(report, metric) if exact[tie.averages[0]] is not None]
    chance = [Tie("chance", tuple(other for other in exact if exact[other] == exact[a])) for a, _ in equal]
    linked = {average: {average} for average in exact}
    found = []
    for tie in ruled + chance:
        # A chance tie names one average from each set that the rules have joined.
        apart = tuple(a for at, a in enumerate(tie.averages) if linked[a].isdisjoint(tie.averages[:at]))
        if len(apart) > 1:
            found.append(Tie("chance", apart) if tie.reason == "chance" else tie)
            joined = {other for average in apart for other in linked[average]}
            linked |= dict.fromkeys(joined, joined)
    return found


def forced_ties(report: Report, metric: str) -> Iterator[Tie]:
    """The equalities that follow from the shape of the data, most general first. No figure is looked at."""
    macro = report[f"macro.{metric}"]
    labels = [group for group in macro.groups if group.score is not None]
    supports = [group.counts.tp + group.counts.fn for group in labels]
    if metric == "recall":
        yield Tie("always", ("micro", "weighted"))
    if len(macro.groups) == 1:
        yield Tie("one_label", ("micro", "macro", "weighted"))
    if len({group.score for group in labels}) == 1:
        yield Tie("same_label_scores", ("micro", "macro", "weighted"))
    if len(set(supports)) == 1:
        yield Tie("equal_supports", ("macro", "weighted"))
    if len({group.denominator for group in labels}) == 1:
        yield Tie("equal_columns", ("micro", "macro"))
    pooled, support = sum(group.denominator for group in labels), sum(supports)
    if support and all(g.denominator * support == own * pooled for g, own in zip(labels, supports, strict=True)):
        yield Tie("proportional", ("micro", "weighted"))
    if "samples" in report.averages:
        yield from _row_ties(report[f"samples.{metric}"])


def _row_ties(samples: Derivation) -> Iterator[Tie]:
    rows = [group for group, _ in samples.bands if samples.weight_of(group)]
    if len({group.denominator for group in rows}) == 1:
        single = all(counts.tp + counts.fn == 1 == counts.tp + counts.fp for counts in (row.counts for row in rows))
        yield Tie("single_label" if single and not samples.formula.reads_tn else "equal_rows", ("micro", "samples"))
    if len({group.score for group in rows}) == 1:
        yield Tie("same_row_scores", ("micro", "samples"))
