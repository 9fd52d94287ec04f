"""Two models on one truth: which wins under each average, and why."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from avglens.locales import first_few, listed, say
from avglens.metrics import Derivation, Exact, Report
from avglens.metrics.counts import Tally
from avglens.metrics.formulas import better_way
from avglens.teaching.comparing.gaps import weight_in
from avglens.teaching.comparing.wording import decimal, percent, rounded_apart
from avglens.teaching.naming import Names, amount, sentences

MODELS = ("y_pred", "y_pred2")
_NAMES_SHOWN = 3
_NOISE = 1e-13


class Match(NamedTuple):
    title: str
    printed: tuple[str, str]
    winner: int | None  # a position in MODELS; None for a tie or a nan
    why: str


def match(first: Report, second: Report, figure: str, name_deciders: bool = False) -> Match:
    """The two may differ in their labels, which are matched by name."""
    one, two = first[figure], second[figure]
    title, printed = Names(first).title(one), (first.printed(figure), second.printed(figure))
    if one.exact is None or two.exact is None:
        return Match(title, printed, None, say("compare.models.nan"))
    if one.exact == two.exact:
        return Match(title, printed, None, sentences(say("compare.models.tie"), rounded_apart(printed)))
    winner = int((two.exact - one.exact) * better_way(one.metric) > 0)
    won, lost = (Names(report) for report in ((second, first) if winner else (first, second)))
    ours, theirs = won.report[figure], lost.report[figure]
    if not name_deciders:
        return Match(title, printed, winner, _why_mean(won, ours, theirs) if ours.is_mean else _why_pool(ours, theirs))
    return Match(
        title, printed, winner, _by_rows(ours, theirs) if ours.grouping == "sample" else _by_labels(won, lost, figure)
    )


def parts_of_lead(won: Names, lost: Names, figure: str) -> dict[str, float]:
    """By label. They add up to the gap, and a label that is the same in both has none."""
    ours, theirs = won.report[figure], lost.report[figure]
    base, total = theirs.value, float(_total_weight(ours))
    parts: dict[str, float] = defaultdict(float)
    for names, mean, sign in ((won, ours, 1), (lost, theirs, -1)):
        weight = float(_total_weight(mean))
        for bar in mean.bars:
            parts[names.label(bar.at)] += sign * float(bar.width) * weight * (float(bar.height) - base) / total
    return {name: part * better_way(ours.metric) for name, part in parts.items() if abs(part) > _NOISE}


def _total_weight(figure: Derivation) -> Exact:
    return figure.total_weight if figure.is_mean else figure.groups[0].denominator or 1


def _by_labels(won: Names, lost: Names, figure: str) -> str:
    parts = sorted(parts_of_lead(won, lost, figure).items(), key=lambda part: -part[1])
    gains = [part for part in parts[:_NAMES_SHOWN] if part[1] > 0]
    losses = [part for part in parts[-1:] if part[1] < 0]
    lead = abs(won.report[figure].value - lost.report[figure].value)
    return sentences(
        say("compare.models.deciders", lead=_size(lead), parts=_named(gains)) if gains else "",
        say("compare.models.against", parts=_named(losses)) if losses else "",
    )


def _named(parts: list[tuple[str, float]]) -> str:
    return listed(
        say("findings.part", name=name, amount=("+" if size > 0 else "−") + _size(abs(size))) for name, size in parts
    )


def _size(size: float) -> str:
    return np.format_float_positional(size, precision=2, fractional=False, trim="-")


def _by_rows(won: Derivation, lost: Derivation) -> str:
    """By their scores alone, since the two may list their rows in different orders."""
    perfect = [sum(bar.size for bar in mean.bars if bar.height == 1) for mean in (won, lost)]
    zero = [sum(bar.size for bar in mean.bars if bar.height == 0) for mean in (won, lost)]
    return say("compare.models.rows", won_one=perfect[0], lost_one=perfect[1], won_zero=zero[0], lost_zero=zero[1])


def same_truth(first: Report, second: Report) -> bool:
    """As far as figures can tell: as many samples, and the same support for each label."""

    def supports(report: Report) -> dict[str, Exact]:
        dataset = report.dataset
        every = Tally(dataset, tuple(range(len(dataset.classes))), report.options.weights).labels
        return {str(dataset.classes[at]): own.tp + own.fn for at, own in every.items() if own.tp + own.fn}

    sizes = {(report.dataset.multilabel, report.dataset.n_samples) for report in (first, second)}
    return len(sizes) == 1 and supports(first) == supports(second)


def verdict(matches: Sequence[Match], models: Sequence[str] = MODELS) -> str:
    winners = {match.winner for match in matches} - {None}
    if len(winners) == 2:
        return say("compare.models.flips")
    return next((say("compare.models.agree", model=models[at]) for at in (0, 1) if at in winners), "")


def _why_pool(won: Derivation, lost: Derivation) -> str:
    def counts(figure: Derivation) -> str:
        kinds = [kind for kind in figure.formula.counted if kind != "tn" or figure.formula.top.tn]
        return listed(f"{amount(getattr(figure.tally.pool, kind))} {kind.upper()}" for kind in kinds)

    return say("compare.models.pool", won=counts(won), lost=counts(lost))


def _why_mean(names: Names, won: Derivation, lost: Derivation) -> str:
    ours, theirs = _scores(won), _scores(lost)
    leads = {at: (ours[at] - theirs[at]) * won.weight_of(won.group(at)) for at in ours if at in theirs}
    parts = []
    if leads and leads[best := max(leads, key=leads.__getitem__)] > 0:
        scores = {"won": decimal(ours[best], names.report.digits), "lost": decimal(theirs[best], names.report.digits)}
        weight = percent(weight_in(won, won.group(best)))
        parts.append(say("compare.models.lead", name=names.among_numbers(won, best), weight=weight, **scores))
    if one_sided := [names.among_numbers(won, at) for at in sorted(ours.keys() ^ theirs.keys())]:
        shown = first_few(one_sided, _NAMES_SHOWN)
        parts.append(say("compare.models.one_sided", names=say("common.comma").join(shown)))
    return "\n".join(parts)


def _scores(mean: Derivation) -> dict[int, Fraction]:
    """Of the groups that count."""
    return {group.at: group.score for group in mean.groups if group.score is not None and mean.weight_of(group)}
