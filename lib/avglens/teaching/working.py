"""A derivation as numbered steps: a sentence, then symbols, counts, the exact fraction and the decimal."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from avglens.lazy import lazy
from avglens.locales import say
from avglens.metrics import Derivation, Exact, Group, Matrix
from avglens.metrics.formulas import as_typed
from avglens.teaching.confusion import mistakes_of
from avglens.teaching.f1_from_scores import f1_in_symbols, harmonic_mean, precision_and_recall, scores_of
from avglens.teaching.lighting import group_lights, lights, lights_by_outcome
from avglens.teaching.naming import Names, amount, unwieldy
from avglens.teaching.notation import DECIMALS, Notation, as_decimal, written_ratio, written_sum
from avglens.teaching.working_notes import program_of, rounding_notes, undefined_notes, weight_notes

T = TypeVar("T")

_GAP = "⋯"
_FIRST_TERMS = 7
_REPEATS_SPELT_OUT = 4


class WorkingStep(NamedTuple):
    kind: str  # count, ratio, mean or cells
    sentence: str  # plain text, as the notes are
    symbols: str  # in the notation, as the lines are
    lines: list[str]
    notes: list[str]


class Working:
    def __init__(
        self,
        derivation: Derivation,
        names: Names,
        notation: Notation,
        most_terms: int = 12,
        in_view: Sequence[int] = (),
        cell_by_cell: bool = False,
        f1_from_scores: bool = False,
    ) -> None:
        """`f1_from_scores` writes F1 as 2PR/(P + R)."""
        self.derivation = derivation
        self.names = names
        self.write = notation
        self.most_terms = most_terms
        self.in_view = in_view  # the groups that an abbreviated sum should start with
        tally = derivation.tally
        self.cell_by_cell = cell_by_cell and tally.dataset.rows_known
        self.f1_from_scores = f1_from_scores and derivation.metric == "f1"
        self._only_columns = None if len(tally.columns) == len(tally.dataset.classes) else tally.columns

    @lazy
    def steps(self) -> list[WorkingStep]:
        if self.derivation.is_count:
            return [self._total()]
        first = [self._each_ratio(), self._mean()] if self.derivation.is_mean else [self._counts(), self._one_ratio()]
        return [*first, self._cell_by_cell()] if self.cell_by_cell and self.derivation.exact else first

    @lazy
    def shown(self) -> list[Group | None]:
        """The groups that are written out, with None where a long list skips some."""
        members = self._abbreviated(self.derivation.members)
        if self.in_view and len(members) < len(self.derivation.members):
            first = dict.fromkeys(at for at in (*self.in_view, *members[:_FIRST_TERMS]) if at != members[-1])
            members = [*list(first)[:_FIRST_TERMS], *members[_FIRST_TERMS:]]
        groups = [None if at is None else self.derivation.group(at) for at in members]
        if None in groups and not any(group and group.score for group in groups):  # zeros alone explain nothing
            scoring = [group for group, _ in self.derivation.bands if group.score][: _FIRST_TERMS // 2]
            groups[_FIRST_TERMS - len(scoring) : _FIRST_TERMS] = scoring
        return groups

    def lights(self, at: int, *outcomes: str) -> str:
        """The selector for a group's cells, or for those of them with these outcomes."""
        return group_lights(self.derivation.grouping, at, outcomes, self._only_columns)

    def lights_everywhere(self, *outcomes: str) -> str:
        return group_lights("pool", 0, outcomes, self._only_columns)

    def _say(self, key: str, **values: object) -> str:
        """Counts have no 0s and 1s to speak of."""
        return say(f"working.{'' if self.derivation.tally.dataset.rows_known else 'counted.'}{key}", **values)

    @lazy
    def _in_decimals(self) -> bool:
        """If one term or the result is too long as a fraction, a person adds decimals."""
        scores = [score for group in self.shown if group for score in (group.score, *self._scores_in(group))]
        return any(unwieldy(number) for number in (self.derivation.exact, *scores) if number)

    def _score(self, score: Fraction | None) -> str:
        if score is None or not self._in_decimals:
            return self.write.exact(score)
        return as_decimal(score, max(DECIMALS, self.names.report.digits + 2))

    def _relation(self, *scores: Fraction | None) -> str:
        is_rounded = self._in_decimals and any(score and Fraction(self._score(score)) != score for score in scores)
        return "≈" if is_rounded else "="

    def _abbreviated(self, items: Sequence[T]) -> Sequence[T | None]:
        return items if len(items) <= self.most_terms else [*items[:_FIRST_TERMS], None, items[-1]]

    def _total(self) -> WorkingStep:
        derivation = self.derivation
        (group,) = derivation.groups
        kinds = derivation.formula.top.present
        sums = [self._label_terms(*kinds)] if derivation.grouping == "pool" else []
        if len(kinds) > 1:
            sums.insert(0, written_sum(self.write, derivation.formula.top, group.counts, self._selectors(group.at)))
        line = " = ".join([*sums, self.write.result(amount(group.numerator))])
        symbols = written_sum(self.write, derivation.formula.top, None, self._selectors(group.at))
        notes = [say("working.support_not_divisor")] if derivation.id == "samples.support" else []
        sentence = self._say(f"meaning.{derivation.metric}")
        return WorkingStep("ratio", sentence, "", [f"{symbols} = {line}"], notes + weight_notes(derivation))

    def _counts(self) -> WorkingStep:
        derivation, write = self.derivation, self.write
        (group,) = derivation.groups
        pooled = derivation.grouping == "pool"
        lines = []
        for kind in derivation.formula.counted:
            cells = self.lights(group.at, kind)
            parts = self._label_terms(kind) if pooled else self._matrix_terms(group.at, kind)
            terms = f"{parts} = " if " + " in parts else ""
            total = write.outcome(kind, amount(getattr(group.counts, kind)), cells)
            lines.append(f"{write.outcome(kind, write.text(kind.upper()), cells)} = {terms}{total}")
        name = "" if pooled else self.names.group(derivation, group.at)
        key = "chosen" if pooled and self._only_columns else derivation.grouping
        return WorkingStep("count", self._say(f"count.{key}", name=name), "", lines, weight_notes(derivation))

    def _matrix_terms(self, column: int, kind: str) -> str:
        """The cells of a matrix that make up a class's FP or FN."""
        matrix = self.derivation.tally.dataset.counts
        if not isinstance(matrix, Matrix) or kind not in ("fp", "fn"):
            return ""
        terms = [
            _GAP if cell is None else self.write.term(amount(as_typed(cell.amount)), f".fn{cell.true}.fp{cell.pred}")
            for cell in self._abbreviated(mistakes_of(matrix, column, kind))
        ]
        return " + ".join(terms)

    def _label_terms(self, *kinds: str) -> str:
        tally = self.derivation.tally
        terms = [
            _GAP
            if column is None
            else self.write.term(
                amount(sum([getattr(tally.labels[column], kind) for kind in kinds])), lights("label", column, *kinds)
            )
            for column in self._abbreviated(tally.columns)
        ]
        return " + ".join(terms)

    def _one_ratio(self) -> WorkingStep:
        derivation = self.derivation
        (group,) = derivation.groups
        selectors = self._selectors(group.at)
        parts = [written_ratio(self.write, derivation.formula, counts, selectors) for counts in (None, group.counts)]
        lines, line = [], " = ".join(parts)
        notes = rounding_notes(derivation, self.names.report) + self._from_scores_notes()
        if self._is_from_scores(group):
            lines, line = (
                precision_and_recall(self.write, group.counts, self._selectors(group.at)),
                f1_in_symbols(self.write) + self._f1_of(group) + self._result(),
            )
        elif group.undefined:
            fill = "nan" if derivation.fill is None else derivation.fill
            line += f" → {self.write.result(self.write.text(self.names.report.printed(derivation.id)))}"
            notes.append(say("working.undefined_alone", fill=fill))
        else:
            is_reducible = derivation.exact is not None and group.denominator != derivation.exact.denominator
            if is_reducible and not unwieldy(Fraction(1, math.ceil(group.denominator))):
                line += f" = {self.write.fraction(amount(group.numerator), amount(group.denominator))}"
            line += self._result()
        if derivation.id == "accuracy" and self.names.report.prints_accuracy:
            notes.append(say("working.accuracy_is_micro"))
        return WorkingStep("ratio", say("working.each.once", question=self._question()), "", [*lines, line], notes)

    def _each_ratio(self) -> WorkingStep:
        derivation = self.derivation
        everywhere = lights_by_outcome("pool", 0, self._only_columns)
        symbols = written_ratio(self.write, derivation.formula, None, everywhere)
        if self.f1_from_scores:
            symbols = f1_in_symbols(self.write)
        lines = [_GAP if group is None else self._named_ratio(group) for group in self.shown]
        sentence = say(f"working.each.{derivation.grouping}", question=self._question())
        notes = undefined_notes(derivation, self.names) + self._from_scores_notes() + weight_notes(derivation)
        return WorkingStep("ratio", sentence, symbols, lines, notes)

    def _named_ratio(self, group: Group) -> str:
        derivation, write = self.derivation, self.write
        ratio = written_ratio(write, derivation.formula, group.counts, self._selectors(group.at))
        if self._is_from_scores(group):
            ratio = (
                ", ".join(precision_and_recall(self.write, group.counts, self._selectors(group.at)))
                + f", {write.text('F1')}{self._f1_of(group)}"
            )
        relation = (
            "→"
            if group.undefined or derivation.formula.all_or_nothing
            else self._relation(*self._scores_in(group), group.score)
        )
        name = self.names.among_numbers(derivation, group.at)
        return write.named(
            name, f"{ratio} {relation} {self._score(group.score)}", self.lights(group.at), group.undefined
        )

    def _is_from_scores(self, group: Group) -> bool:
        return self.f1_from_scores and bool(scores_of(group.counts))

    def _scores_in(self, group: Group) -> list[Fraction]:
        """The precision and recall that its F1 is written with."""
        return scores_of(group.counts) if self.f1_from_scores else []

    def _f1_of(self, group: Group) -> str:
        scores = self._scores_in(group)
        return f" {self._relation(*scores)} {harmonic_mean(self.write, *map(self._score, scores))}"

    def _from_scores_notes(self) -> list[str]:
        by_counts = self.f1_from_scores and not all(self._is_from_scores(group) for group in self.shown if group)
        return [say("working.no_hit")] if by_counts else []

    def _mean(self) -> WorkingStep:
        derivation, write = self.derivation, self.write
        if derivation.exact is None:
            key = "nothing_left" if all(group.undefined for group, _ in derivation.bands) else "no_weight_left"
            return WorkingStep("mean", say(f"working.{key}"), "", [write.result(write.text("nan"))], [])
        by_sample_weight = derivation.row == "samples" and derivation.tally.weights is not None
        weighed = by_sample_weight or (derivation.row == "weighted" and not derivation.weights_vanish)
        terms = [
            _GAP
            if group is None
            else write.term(
                (f"{amount(group.weight)} × " if weighed else "") + self._score(group.score), self.lights(group.at)
            )
            for group in self.shown
            if group is None or group.score is not None
        ]
        score = write.text(say("working.score"))
        if weighed:
            weight = write.text(say("working.weight" if by_sample_weight else "common.metric.support"))
            symbols = write.fraction(f"Σ {weight} × {score}", f"Σ {weight}")
        else:
            symbols = write.fraction(f"Σ {score}", "n")
        relation = self._relation(*(group.score for group in self.shown if group))
        line = f"{symbols} {relation} ( {' + '.join(terms)} ) ÷ {amount(derivation.total_weight)}{self._result()}"
        if derivation.weights_vanish:
            key = "weights_vanish"
        elif weighed:
            key = "mean.samples_weighted" if by_sample_weight else "mean.weighted"
        else:
            key = f"mean{'' if derivation.total_weight == len(derivation.members) else '_of_rest'}.{derivation.row}"
        sentence = say(f"working.{key}", count=derivation.total_weight, program=program_of(derivation))
        notes = (
            [say(f"working.from_{'scores' if self.f1_from_scores else 'counts'}")] if derivation.metric == "f1" else []
        )
        return WorkingStep("mean", sentence, "", [line], rounding_notes(derivation, self.names.report) + notes)

    def _cell_by_cell(self) -> WorkingStep:
        derivation = self.derivation
        terms = [_GAP if group is None else self._shares(group) for group in self.shown]
        line = f"{' + '.join(filter(None, terms))}{self._equals(derivation.exact or 0)}"
        filled = derivation.fill == 1 and derivation.fill_share
        return WorkingStep(
            "cells", say("working.cell_by_cell_fill" if filled else "working.cell_by_cell"), "", [line], []
        )

    def _shares(self, group: Group) -> str:
        derivation, write = self.derivation, self.write
        if not (group.score and derivation.weight_of(group)):
            return ""
        if group.undefined:
            return write.named("0/0", write.exact(derivation.contribution(group)), self.lights(group.at), True)
        kinds = derivation.formula.top.present
        cells = sum([getattr(group.counts, kind) for kind in kinds])
        share = write.exact(derivation.unit_share(group))
        spelt_out = derivation.tally.weights is None and cells <= _REPEATS_SPELT_OUT
        content = " + ".join([share] * int(cells)) if spelt_out else f"{amount(cells)} × {share}"
        return write.outcome(kinds[0], content, self.lights(group.at, *kinds))

    def _result(self) -> str:
        """`= 5/12 ≈ 0.42`."""
        exact, report = self.derivation.exact, self.names.report
        assert exact is not None
        printed = report.printed(self.derivation.id)
        is_rounded = Fraction(printed) != exact
        if self._in_decimals:
            longer = f" ≈ {self._score(exact)}" if is_rounded and report.digits < DECIMALS else ""
            return f"{longer} ≈ {self.write.result(printed)}"
        fraction = "" if exact.denominator == 1 else self._equals(exact)
        return f"{fraction} {'≈' if is_rounded else '='} {self.write.result(printed)}"

    def _equals(self, number: Exact) -> str:
        return f" {'≈' if unwieldy(number) else '='} {self.write.exact(number)}"

    def _selectors(self, at: int) -> tuple[str, ...]:
        return lights_by_outcome(self.derivation.grouping, at, self._only_columns)

    def _question(self) -> str:
        derivation = self.derivation
        if derivation.formula.all_or_nothing:
            return say("working.question.subset_accuracy")
        if derivation.metric == "hamming_loss" and not derivation.tally.dataset.multilabel:
            return say("working.question.hamming_classes")
        if self.f1_from_scores:
            return say("working.question.f1_from_scores")
        return self._say(f"question.{derivation.metric}")
