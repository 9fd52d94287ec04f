"""What is worth saying about one metric's averages on this data."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import nlargest
from itertools import combinations

from avglens.locales import listed, say
from avglens.metrics import SCORES, STANDALONE, Derivation, FigureId, Group, Report
from avglens.metrics.formulas import f_from_scores
from avglens.teaching.comparing.gaps import Pull, pulls
from avglens.teaching.comparing.ties import Tie, ties
from avglens.teaching.comparing.wording import Note, average_name, decimal, group_name, percent
from avglens.teaching.naming import Names, metric_name, scoring_cell

_NOISE = 1e-12


def notes(names: Names, metric: str) -> list[Note]:
    report = names.report
    if metric in STANDALONE:
        kind = "alone_multilabel" if report.dataset.multilabel else "alone_multiclass"
        return [_note(kind)]
    figures = [report[f"{average}.{metric}"] for average in report.averages]
    defined = {figure: figure.exact for figure in figures if figure.exact is not None}
    found = [_tie_note(tie, figures[0]) for tie in ties(report, metric)]
    if len(set(defined.values())) > 1:
        found.append(_gap_note(names, max(defined, key=defined.__getitem__), min(defined, key=defined.__getitem__)))
    if metric == "f1":
        found += _low_f1_notes(names)
    if report.prints_accuracy and metric in (*SCORES, "fbeta"):
        note = _note("accuracy", metric=metric_name(figures[0]))
        equal = (FigureId("", "accuracy"), *(FigureId("micro", score) for score in SCORES))
        found.append(note._replace(tag=say("compare.holds.data"), quotes=equal))
    for first, second in combinations(defined, 2):
        if first.exact != second.exact and report.printed(first.id) == report.printed(second.id):
            found.append(_note("rounded", first=names.title(first), second=names.title(second)))
            break
    if missing := [names.title(figure) for figure in figures if figure not in defined]:
        found.append(_note("nan", figures=listed(missing)))
    return found


def other_macro_f1(report: Report) -> Fraction | None:
    """The harmonic mean of macro precision and macro recall."""
    precision, recall = report["macro.precision"].exact, report["macro.recall"].exact
    if precision is None or recall is None:
        return None
    return f_from_scores(precision, recall)


def _note(kind: str, **values: object) -> Note:
    return Note(kind, say(f"compare.note.{kind}.ask", **values), say(f"compare.note.{kind}.tell", **values))


def _tie_note(tie: Tie, micro: Derivation) -> Note:
    question = say("compare.tie.ask", averages=listed(map(average_name, tie.averages)), metric=metric_name(micro))
    holds = tie.reason if tie.reason in ("always", "chance") else "data"
    return Note(
        tie.reason, question, say(f"compare.tie.{tie.reason}", cell=scoring_cell(micro)), say(f"compare.holds.{holds}")
    )


def _gap_note(names: Names, high: Derivation, low: Derivation) -> Note:
    micro = names.report[f"micro.{high.metric}"]
    if {high.grouping, low.grouping} == {"label", "sample"}:
        parts = [say("compare.gap.through_micro", value=names.report.printed(micro.id))]
        # Micro can lie outside the two, and then only one of them widens the gap.
        parts += _makers(names, high, micro, 1) if high.value > micro.value else []
        parts += _makers(names, low, micro, 1) if low.value < micro.value else []
    else:
        mean, other = (low, high) if high is micro or low.row == "macro" else (high, low)
        parts = _makers(names, mean, other, 2)
    question = say("compare.gap.ask", high=names.title(high), low=names.title(low))
    return Note("gap", question, "\n".join(parts) or say("compare.gap.tiny"))


def _makers(names: Names, mean: Derivation, other: Derivation, most: int) -> list[str]:
    """A sentence for each of the groups that do most to move `mean` away from `other`."""
    sign = 1 if mean.value > other.value else -1
    largest = nlargest(most, pulls(mean, other), key=lambda pull: sign * pull.amount)
    return [_pull_sentence(names, mean, other, pull) for pull in largest if sign * pull.amount > _NOISE]


def _pull_sentence(names: Names, mean: Derivation, other: Derivation, pull: Pull) -> str:
    """Told of the average that gives the group more weight: a high score lifts it, and a low one lowers it."""
    (less, lighter), (more, heavier) = sorted([(pull.weight, mean.row), (pull.other_weight, other.row)])
    return say(
        f"compare.gap.{'lifts' if (pull.amount > 0) == (heavier == mean.row) else 'lowers'}",
        name=_band_name(names, mean, pull.group, pull.size),
        score=_score(pull.group, names.report.digits),
        average=average_name(heavier),
        weight=percent(more),
        other=average_name(lighter),
        other_weight=percent(less),
    )


def _low_f1_notes(names: Names) -> Iterator[Note]:
    """An averaged F1 can fall below both its precision and its recall. It never rises above both."""
    report = names.report
    for average in report.averages[1:]:
        precision, recall, f1 = (report[f"{average}.{metric}"] for metric in ("precision", "recall", "f1"))
        if not f1.value < min(precision.value, recall.value) - _NOISE or None in (precision.exact, recall.exact):
            continue
        lean = {
            group.at: (_or_one(precision.group(group.at)) - _or_one(recall.group(group.at))) * group.weight
            for group, _ in f1.bands
        }
        first, second = (
            say(
                "compare.lopsided",
                name=group_name(names, f1, at),
                precision=_score(precision.group(at), report.digits),
                recall=_score(recall.group(at), report.digits),
                f1=_score(f1.group(at), report.digits),
            )
            for at in (max(lean, key=lean.__getitem__), min(lean, key=lean.__getitem__))
        )
        printed = {figure.metric: report.printed(figure.id) for figure in (precision, recall)}
        note = _note("low_f1", figure=names.title(f1), first=first, second=second, **printed)
        yield note._replace(quotes=tuple(FigureId(row, one) for row in (average, f1.grouping) for one in printed))


def _or_one(group: Group) -> float:
    """A score left out as nan flatters its mean, as a high score does."""
    return 1.0 if group.score is None else float(group.score)


def _score(group: Group, digits: int) -> str:
    return f"0/0 → {'nan' if group.score is None else group.score}" if group.undefined else decimal(group.score, digits)


def _band_name(names: Names, mean: Derivation, group: Group, size: int) -> str:
    name = group_name(names, mean, group.at)
    return name if size == 1 else say("compare.gap.alike", name=name, count=f"{size:,}")
