"""The few things most worth saying about a report, each by a rule."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from avglens.errors import InputError
from avglens.locales import listed, say
from avglens.metrics import AVERAGES, Derivation, Report
from avglens.metrics.bars import BarTable, Ratios
from avglens.metrics.counts import Tally
from avglens.metrics.dataset import Array
from avglens.metrics.formulas import RATIOS, Outcomes
from avglens.metrics.report import require_report
from avglens.teaching.comparing.wording import percent
from avglens.teaching.naming import Names, metric_name, sentences

MOST_FINDINGS = 5
NEAR_ZERO = Fraction(1, 10)
VISIBLE = Fraction(1, 200)  # half of a report's last digit
_NAMED = 3


class Finding(NamedTuple):
    rule: str
    size: float  # how much of an average it accounts for
    text: str


def findings(report: Report, figure: str = "macro.f1") -> list[str]:
    """At most five sentences about that average, the most important first."""
    require_report(report)
    if not has_findings(report[figure]):
        raise InputError("input.figure_findings", figure=figure)
    return [finding.text for finding in findings_about(Names(report), report[figure])]


def has_findings(figure: Derivation) -> bool:
    return figure.figure.row in AVERAGES and figure.metric in RATIOS


def findings_about(names: Names, figure: Derivation) -> list[Finding]:
    """Where the figure is lost comes first, and the rest by size."""
    losses = _lost_by_rows(names, figure) if figure.grouping == "sample" else _lost_by_labels(names, figure)
    macro = names.report[f"macro.{figure.metric}"]
    others = [*_one_sided_labels(names, macro), *_fills(names, figure), *_small_supports(names, macro)]
    return [*losses, *sorted(others, key=lambda finding: -finding.size)][:MOST_FINDINGS]


def _lost_by_labels(names: Names, figure: Derivation) -> Iterator[Finding]:
    bars, macro = figure.bar_table, names.report[f"macro.{figure.metric}"]
    losses, (tops, bottoms, undefined) = _losses(bars), bars.scores
    exact_losses = bars.weights * (bottoms - tops)  # each over its bottom
    losers = np.flatnonzero(exact_losses)
    losers = losers[np.argsort(-losses[losers], kind="stable")]
    shortfall = {"figure": names.title(figure), "short": _amount(1 - figure.value)}
    is_weak = (tops * NEAR_ZERO.denominator < bottoms * NEAR_ZERO.numerator) & ~undefined
    weak, found = np.flatnonzero(is_weak), []
    if len(weak) > 1 and (loss := sum(losses[losers[is_weak[losers]]].tolist())):
        counts = Outcomes(*macro.tally.label_units.T)
        supports = np.asarray(counts.tp + counts.fn)
        text = say(
            "findings.near_zero",
            count=len(weak),
            labels=len(losses),
            metric=metric_name(macro),
            names=_some(names, [bars.at[place] for place in weak[np.argsort(bars.heights[weak], kind="stable")]]),
            support=percent(Fraction(supports[weak].sum(), supports.sum() or 1)),
            loss=_amount(loss),
            **shortfall,
        )
        found.append(Finding("near_zero", loss, text))
    top, rest = losers[:_NAMED], losers[_NAMED:]
    if len(top) and not (found and is_weak[top].all()):
        parts = listed(say("findings.part", name=names.label(bars.at[at]), amount=_amount(losses[at])) for at in top)
        equals = int((exact_losses[rest] * bottoms[top[-1]] == exact_losses[top[-1]] * bottoms[rest]).sum())
        text = say("findings.most" if len(rest) else "findings.all", parts=parts, **shortfall)
        text = sentences(text, say("findings.equals", count=equals) if equals else "")
        found.append(Finding("most", sum(losses[top].tolist()), text))
    yield from sorted(found, key=lambda finding: -finding.size)


def _lost_by_rows(names: Names, samples: Derivation) -> Iterator[Finding]:
    if (losses := _losses(samples.bar_table)).any():
        worst, loss = samples.bar_table.bar(int(losses.argmax())), float(losses.max())
        text = say(
            "findings.rows",
            count=worst.size,
            rows=samples.tally.dataset.n_samples,
            score=worst.name,
            loss=_amount(loss),
            figure=names.title(samples),
            short=_amount(1 - samples.value),
        )
        yield Finding("rows", loss, text)


def _one_sided_labels(names: Names, macro: Derivation) -> Iterator[Finding]:
    """By the samples themselves, whatever they weigh."""
    tally = macro.tally
    _, predicted, true = (tally if tally.weights is None else Tally(tally.dataset, tally.columns, None)).label_sums
    for rule, absent, other in (("never_predicted", predicted, true), ("never_true", true, predicted)):
        places = sorted((absent == 0).nonzero()[0].tolist(), key=lambda place: -other[place])
        if places:
            text = say(f"findings.{rule}", count=len(places), names=_some(names, [tally.columns[at] for at in places]))
            yield Finding(rule, sum(_losses(macro.bar_table)[places].tolist()), text)


def _fills(names: Names, figure: Derivation) -> Iterator[Finding]:
    """For the picked mean, and for one over the other kind of group."""
    report = names.report
    for row in (figure.row if figure.row == "weighted" else "macro", "samples"):
        if row not in report.averages or report.options.fill is None:
            continue
        mean = report[f"{row}.{figure.metric}"]
        if mean.grouping == "label" and not mean.bar_table.scores.undefined.any():
            continue
        filled = [(group, size) for group, size in mean.bands if group.undefined and mean.weight_of(group)]
        rest = 1 - Fraction(sum(mean.weight_of(group) for group, _ in filled), mean.total_weight)
        if not filled or not rest or mean.exact is None:
            continue
        without = float((mean.exact - mean.fill_share) / rest)
        if abs(without - mean.value) >= VISIBLE:
            text = say(
                f"findings.filled_{mean.grouping}s",
                count=sum(size for _, size in filled),
                names=_some(names, [group.at for group, _ in filled]) if mean.grouping == "label" else "",
                metric=metric_name(mean),
                fill=report.options.fill,
                figure=names.title(mean),
                now=f"{mean.value:.3f}",
                without=f"{without:.3f}",
            )
            yield Finding(f"filled_{mean.grouping}s", abs(without - mean.value), text)


def _small_supports(names: Names, macro: Derivation) -> Iterator[Finding]:
    """With weights, a count does not say how many samples it is."""
    bars, counts = macro.bar_table, Outcomes(*macro.tally.label_units.T)
    if macro.tally.is_weighted or not bars.divisor:
        return
    swings, outcomes = np.zeros(len(bars.at)), np.empty(len(bars.at), object)
    for outcome in ("tp", "fn"):  # one miss fewer, where there is a miss
        before, after = bars.scores, Ratios.of(macro.formula, counts.flipped(outcome, 1), macro.fill)
        can = (getattr(counts, outcome) > 0) & (~(before.undefined | after.undefined) | (macro.fill is not None))
        change = abs(after.tops * before.bottoms - before.tops * after.bottoms)
        swings[can], outcomes[can] = change[can] / (after.bottoms * before.bottoms)[can], outcome
    if visible := int((swings >= float(2 * VISIBLE * bars.divisor)).sum()):
        place = int(swings.argmax())
        text = say(
            f"findings.small_{outcomes[place]}",
            name=names.label(bars.at[place]),
            support=np.asarray(counts.tp + counts.fn)[place],
            metric=metric_name(macro),
            swing=_amount(swings[place]),
            worth=_amount(size := float(swings[place] / bars.divisor)),
            figure=names.title(macro),
        )
        others = say("findings.small_others", count=visible - 1) if visible > 1 else ""
        yield Finding("small_support", size, sentences(text, others))


def _losses(bars: BarTable) -> Array:
    """The empty area over each."""
    return np.asarray(bars.widths * (1 - bars.heights))


def _amount(size: float) -> str:
    return f"{size:.3f}" if size >= 0.001 else f"{size:.1e}".replace("e-0", "e-")


def _some(names: Names, columns: Sequence[int]) -> str:
    named = columns if len(columns) == _NAMED + 1 else columns[:_NAMED]
    rest = [say("working.others", count=f"{len(columns) - len(named):,}")] if len(named) < len(columns) else []
    return listed([*map(names.label, named), *rest])
