"""The few things most worth saying about a report, each by a rule."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from avglens.errors import InputError
from avglens.locales import listed, say
from avglens.metrics import AVERAGES, Derivation, Report
from avglens.metrics.bars import Bar
from avglens.metrics.counts import Tally
from avglens.metrics.formulas import RATIOS
from avglens.teaching.comparing.wording import percent
from avglens.teaching.naming import Names, metric_name, sentences

MOST_FINDINGS = 5
NEAR_ZERO = Fraction(1, 10)
VISIBLE = 0.005  # half of a report's last digit
_NAMED = 3


class Finding(NamedTuple):
    rule: str
    size: float  # how much of an average it accounts for
    text: str


def findings(report: Report, figure: str = "macro.f1") -> list[str]:
    """At most five sentences about that average, the most important first."""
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
    losers = sorted((bar for bar in figure.bars if bar.width and bar.height < 1), key=lambda bar: -_loss(bar))
    shortfall = {"figure": names.title(figure), "short": _amount(1 - figure.value)}
    macro = names.report[f"macro.{figure.metric}"]
    weak = [bar for bar in macro.bars if bar.height < NEAR_ZERO and not macro.group(bar.at).undefined]
    weak_columns = {bar.at for bar in weak}
    found = []
    if len(weak) > 1 and (loss := sum(_loss(bar) for bar in losers if bar.at in weak_columns)):
        counts = [macro.group(bar.at).counts for bar in weak]
        support = Fraction(sum(one.tp + one.fn for one in counts), macro.tally.pool.tp + macro.tally.pool.fn or 1)
        text = say(
            "findings.near_zero",
            count=len(weak),
            labels=len(macro.bars),
            metric=metric_name(macro),
            names=_some(names, [bar.at for bar in sorted(weak, key=lambda bar: bar.height)]),
            support=percent(support),
            loss=_amount(loss),
            **shortfall,
        )
        found.append(Finding("near_zero", loss, text))
    top = losers[:_NAMED]
    if top and not (found and weak_columns.issuperset(bar.at for bar in top)):
        parts = listed(say("findings.part", name=names.label(bar.at), amount=_amount(_loss(bar))) for bar in top)
        last = top[-1].width * (1 - top[-1].height)
        equals = sum(bar.width * (1 - bar.height) == last for bar in losers[_NAMED:])
        text = say("findings.most" if len(losers) > len(top) else "findings.all", parts=parts, **shortfall)
        text = sentences(text, say("findings.equals", count=equals) if equals else "")
        found.append(Finding("most", sum(map(_loss, top)), text))
    yield from sorted(found, key=lambda finding: -finding.size)


def _lost_by_rows(names: Names, samples: Derivation) -> Iterator[Finding]:
    if (worst := max(samples.bars, key=_loss, default=None)) and _loss(worst):
        text = say(
            "findings.rows",
            count=worst.size,
            rows=samples.tally.dataset.n_samples,
            score=worst.name,
            loss=_amount(_loss(worst)),
            figure=names.title(samples),
            short=_amount(1 - samples.value),
        )
        yield Finding("rows", _loss(worst), text)


def _one_sided_labels(names: Names, macro: Derivation) -> Iterator[Finding]:
    """By the samples themselves, whatever they weigh."""
    tally = macro.tally
    _, predicted, true = (tally if tally.weights is None else Tally(tally.dataset, tally.columns, None)).label_sums
    for rule, absent, other in (("never_predicted", predicted, true), ("never_true", true, predicted)):
        places = sorted((absent == 0).nonzero()[0].tolist(), key=lambda place: -other[place])
        if places:
            text = say(f"findings.{rule}", count=len(places), names=_some(names, [tally.columns[at] for at in places]))
            yield Finding(rule, sum(_loss(macro.bars[place]) for place in places), text)


def _fills(names: Names, figure: Derivation) -> Iterator[Finding]:
    """For the picked mean, and for one over the other kind of group."""
    report = names.report
    for row in (figure.row if figure.row == "weighted" else "macro", "samples"):
        if row not in report.averages or report.options.fill is None:
            continue
        mean = report[f"{row}.{figure.metric}"]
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
    if macro.tally.is_weighted or not macro.total_weight:
        return
    swings = []
    for group in macro.groups:
        for outcome in ("fn", "tp"):
            if getattr(group.counts, outcome) and group.score is not None:
                after = macro.group_with(group.at, group.counts.flipped(outcome, 1)).score
                if after is not None:
                    swings.append((abs(after - group.score), outcome, group))
                    break
    visible = [swing for swing in swings if swing[0] >= 2 * VISIBLE * macro.total_weight]
    if visible:
        swing, outcome, group = max(visible, key=lambda found: found[0])
        text = say(
            f"findings.small_{outcome}",
            name=names.label(group.at),
            support=group.counts.tp + group.counts.fn,
            metric=metric_name(macro),
            swing=_amount(float(swing)),
            worth=_amount(size := float(swing / macro.total_weight)),
            figure=names.title(macro),
        )
        others = say("findings.small_others", count=len(visible) - 1) if len(visible) > 1 else ""
        yield Finding("small_support", size, sentences(text, others))


def _loss(bar: Bar) -> float:
    """The empty area over it."""
    return float(bar.width) * (1 - float(bar.height))


def _amount(size: float) -> str:
    return f"{size:.3f}" if size >= 0.001 else f"{size:.1e}".replace("e-0", "e-")


def _some(names: Names, columns: Sequence[int]) -> str:
    named = columns if len(columns) == _NAMED + 1 else columns[:_NAMED]
    rest = [say("working.others", count=f"{len(columns) - len(named):,}")] if len(named) < len(columns) else []
    return listed([*map(names.label, named), *rest])
