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
from avglens.teaching.comparing.wording import Note, average_name, decimal, percents_apart, rounded_apart
from avglens.teaching.naming import Names, metric_name, scoring_cell, sentences

_NOISE = 1e-12


def notes(names: Names, metric: str) -> list[Note]:
    report = names.report
    if metric in STANDALONE:
        kind = "alone_multilabel" if report.dataset.multilabel else "alone_multiclass"
        return [_by_weight(report, _note(kind))]
    figures = [report[f"{average}.{metric}"] for average in report.averages]
    defined = {figure: figure.exact for figure in figures if figure.exact is not None}
    found = [_tie_note(report, tie, metric) for tie in ties(report, metric)]
    if len(set(defined.values())) > 1:
        found.append(_gap_note(names, max(defined, key=defined.__getitem__), min(defined, key=defined.__getitem__)))
    if metric == "f1":
        found += _low_f1_notes(names)
    if report.prints_accuracy and metric in (*SCORES, "fbeta"):
        note = _by_weight(report, _note("accuracy", metric=metric_name(figures[0])))
        equal = (FigureId("", "accuracy"), *(FigureId("micro", score) for score in SCORES))
        found.append(note._replace(tag=say("compare.holds.data"), quotes=equal))
    for first, second in combinations(defined, 2):
        if first.exact != second.exact and report.printed(first.id) == report.printed(second.id):
            found.append(_note("rounded", first=names.title(first), second=names.title(second)))
            break
    if missing := [figure for figure in figures if figure not in defined]:
        question = say("compare.note.nan.ask", figures=listed(map(names.title, missing)))
        weightless = any(not group.undefined for figure in missing for group, _ in figure.bands)
        found.append(Note("nan", question, say(f"compare.note.nan.{'weightless' if weightless else 'tell'}")))
    return found


def other_macro_f1(report: Report) -> Fraction | None:
    """The harmonic mean of macro precision and macro recall."""
    precision, recall = report["macro.precision"].exact, report["macro.recall"].exact
    if precision is None or recall is None:
        return None
    return f_from_scores(precision, recall)


def _note(kind: str, **values: object) -> Note:
    return Note(kind, say(f"compare.note.{kind}.ask", **values), say(f"compare.note.{kind}.tell", **values))


def _by_weight(report: Report, note: Note) -> Note:
    """For a note that counts samples."""
    weighted = report.options.weights is not None
    return note._replace(answer=sentences(note.answer, say("compare.by_weight"))) if weighted else note


def _tie_note(report: Report, tie: Tie, metric: str) -> Note:
    micro = report[f"micro.{metric}"]
    question = say("compare.tie.ask", averages=listed(map(average_name, tie.averages)), metric=metric_name(micro))
    holds = tie.reason if tie.reason in ("always", "chance") else "data"
    rounding = rounded_apart(report.printed(f"{average}.{metric}") for average in tie.averages)
    answer = sentences(say(f"compare.tie.{tie.reason}", cell=scoring_cell(micro)), rounding)
    note = Note(tie.reason, question, answer, say(f"compare.holds.{holds}"))
    return _by_weight(report, note) if tie.reason == "single_label" else note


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
    leads = []
    for pull in pulls(mean, other):
        # A score that lies between the two averages neither lifts the higher nor lowers the lower.
        extra = pull.weight - pull.other_weight
        beyond = (float(pull.group.score or 0) - (mean if extra > 0 else other).value) * (sign if extra > 0 else -sign)
        if abs(extra) > _NOISE and beyond > -_NOISE:
            leads.append((pull, beyond > _NOISE))
    # If none lies beyond its average, the averages share no group, and each is the one score that it weighs.
    makers = [pull for pull, is_beyond in leads if is_beyond] or [pull for pull, _ in leads]
    largest = nlargest(most, makers, key=lambda pull: sign * pull.amount)
    return [_pull_sentence(names, mean, other, pull) for pull in largest]


def _pull_sentence(names: Names, mean: Derivation, other: Derivation, pull: Pull) -> str:
    """Told of the average that gives the group more weight: a high score lifts it, and a low one lowers it."""
    heavier, lighter = (mean, other) if pull.weight > pull.other_weight else (other, mean)
    less, more = percents_apart(*sorted([pull.weight, pull.other_weight]))
    return say(
        f"compare.gap.{'lifts' if heavier.value > lighter.value else 'lowers'}",
        name=_band_name(names, mean, pull.group, pull.size),
        score=_score(pull.group, names.report.digits),
        average=average_name(heavier.row),
        weight=more,
        other=average_name(lighter.row),
        other_weight=less,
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
        lopsided = max(lean, key=lean.__getitem__), min(lean, key=lean.__getitem__)
        first, second = (
            say(
                "compare.lopsided",
                name=names.among_numbers(f1, at),
                precision=_score(precision.group(at), report.digits),
                recall=_score(recall.group(at), report.digits),
                f1=_score(f1.group(at), report.digits),
            )
            for at in lopsided
        )
        printed = {figure.metric: report.printed(figure.id) for figure in (precision, recall)}
        causes = {"nan" if None in (precision.group(at).score, recall.group(at).score) else "high" for at in lopsided}
        why = sentences(*(say(f"compare.note.low_f1.{cause}") for cause in sorted(causes)))
        note = _note("low_f1", figure=names.title(f1), first=first, second=second, why=why, **printed)
        yield note._replace(quotes=tuple(FigureId(row, one) for row in (average, f1.grouping) for one in printed))


def _or_one(group: Group) -> float:
    """A score left out as nan flatters its mean, as a high score does."""
    return 1.0 if group.score is None else float(group.score)


def _score(group: Group, digits: int) -> str:
    return f"0/0 → {'nan' if group.score is None else group.score}" if group.undefined else decimal(group.score, digits)


def _band_name(names: Names, mean: Derivation, group: Group, size: int) -> str:
    name = names.among_numbers(mean, group.at)
    return name if size == 1 else say("compare.gap.alike", name=name, count=f"{size:,}")
