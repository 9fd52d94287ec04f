"""Two models on one truth: which wins under each average, and why."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from avglens.locales import first_few, listed, say
from avglens.metrics import Derivation, Report
from avglens.metrics.formulas import better_way
from avglens.teaching.comparing.gaps import weight_in
from avglens.teaching.comparing.wording import decimal, group_name, percent, rounded_apart
from avglens.teaching.naming import Names, amount, sentences

MODELS = ("y_pred", "y_pred2")
_NAMES_SHOWN = 3


class Match(NamedTuple):
    title: str
    printed: tuple[str, str]
    winner: int | None  # a position in MODELS; None for a tie or a nan
    why: str


def match(names: Names, second: Report, figure: str) -> Match:
    first = names.report
    one, two = first[figure], second[figure]
    title, printed = names.title(one), (first.printed(figure), second.printed(figure))
    if one.exact is None or two.exact is None:
        return Match(title, printed, None, say("compare.models.nan"))
    if one.exact == two.exact:
        return Match(title, printed, None, sentences(say("compare.models.tie"), rounded_apart(printed)))
    winner = int((two.exact - one.exact) * better_way(one.metric) > 0)
    won, lost = (two, one) if winner else (one, two)
    return Match(title, printed, winner, _why_mean(names, won, lost) if won.is_mean else _why_pool(won, lost))


def verdict(matches: Sequence[Match]) -> str:
    winners = {match.winner for match in matches} - {None}
    if len(winners) == 2:
        return say("compare.models.flips")
    return next((say("compare.models.agree", model=MODELS[at]) for at in (0, 1) if at in winners), "")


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
        parts.append(say("compare.models.lead", name=group_name(names, won, best), weight=weight, **scores))
    if one_sided := [group_name(names, won, at) for at in sorted(ours.keys() ^ theirs.keys())]:
        shown = first_few(one_sided, _NAMES_SHOWN)
        parts.append(say("compare.models.one_sided", names=say("common.comma").join(shown)))
    return "\n".join(parts)


def _scores(mean: Derivation) -> dict[int, Fraction]:
    """Of the groups that count."""
    return {group.at: group.score for group in mean.groups if group.score is not None and mean.weight_of(group)}
