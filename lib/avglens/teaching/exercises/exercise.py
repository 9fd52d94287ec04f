"""An exercise in the reader's language: story, question and hints."""

from collections.abc import Iterator
from dataclasses import replace

from avglens.locales import listed, say
from avglens.metrics import Derivation, Group, Matrix, Report
from avglens.teaching.checking import Route, Verdict, check
from avglens.teaching.checking.arithmetic import written
from avglens.teaching.checking.calculation import calculation_of
from avglens.teaching.checking.libraries import HAND
from avglens.teaching.checking.names import group_name
from avglens.teaching.exercises.generating import draw
from avglens.teaching.exercises.seeds import Seed, read_seed
from avglens.teaching.naming import Names, sentences


class Exercise:
    """The seed settles everything. Words are looked up on each use, so they follow the language."""

    def __init__(self, seed: Seed) -> None:
        self.seed = read_seed(seed)
        self.topic, self.level, self._story, self.dataset, self.figure, self.zero_division = draw(self.seed)

    def __repr__(self) -> str:
        return f"Exercise({self.seed!r})"

    @property
    def story(self) -> str:
        key = f"exercise.story.{self._story}.text"
        if isinstance(matrix := self.dataset.counts, Matrix):
            return sentences(say(key, count=int(matrix.amounts.sum())), say(f"exercise.rows_are.{matrix.rows}"))
        return say(key, count=self.dataset.n_samples)

    @property
    def label_names(self) -> list[str]:
        return say(f"exercise.story.{self._story}.labels").split(",")[: len(self.dataset.classes)]

    @property
    def row_names(self) -> list[str]:
        return [say(f"exercise.story.{self._story}.row", number=row + 1) for row in range(self.dataset.n_samples)]

    @property
    def report(self) -> Report:
        dataset = replace(self.dataset, row_names=self.row_names)
        return Report(dataset, target_names=self.label_names, zero_division=self.zero_division)

    @property
    def question(self) -> str:
        report = self.report
        asked = report[self.figure]
        kind = "count" if asked.is_count else "zero_division" if self.topic == "zero_division" else "score"
        name = Names(report).title(asked)
        return say(f"exercise.question.{kind}", figure=name, fill=written(self.zero_division))

    @property
    def hints(self) -> list[str]:
        """To show one at a time: the method, then each group, and last of all the answer."""
        return list(self._hints(self.report))

    def check(self, typed: str) -> Verdict:
        return check(self.report, self.figure, typed, source=HAND, programs=False)

    def _hints(self, report: Report) -> Iterator[str]:
        asked = report[self.figure]
        if asked.at is not None:
            yield say("exercise.hint.label", name=report.column_names[asked.at])
        elif not asked.is_count:
            yield say(f"exercise.hint.{asked.row if asked.is_mean else 'pool'}")
        yield say(f"exercise.hint.{asked.metric}")
        if isinstance(matrix := self.dataset.counts, Matrix):
            yield say(f"exercise.hint.matrix.{matrix.rows}")
        elif self.topic == "sets":
            yield say("exercise.hint.sets")
        if any(group.undefined for group in asked.groups):
            yield say("exercise.hint.dropped" if asked.fill is None else "exercise.hint.filled", fill=asked.fill)
        if asked.is_count:
            yield say("exercise.hint.rows", rows=listed(self._rows_counted(asked)))
        else:
            yield from (self._group_hint(report, asked, group) for group in asked.groups)
        if asked.row == "weighted":
            yield say("exercise.hint.weights", weights=listed(group.weight for group in asked.groups))
        yield say("exercise.hint.answer", route=Route.of(calculation_of(asked)))

    def _rows_counted(self, asked: Derivation) -> list[str]:
        names = self.row_names
        return [names[row] for row in sorted({row for row, _ in asked.shares})]

    def _group_hint(self, report: Report, asked: Derivation, group: Group) -> str:
        name = group_name(report, asked.grouping, group.at)
        counts = listed(f"{kind.upper()} = {getattr(group.counts, kind)}" for kind in asked.formula.counted)
        key = "scored" if asked.is_mean else "counts"
        return say(f"exercise.hint.{key}", name=name, counts=counts, score=f"{group.numerator}/{group.denominator}")
