"""What was read, and how."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from avglens.lazy import lazy
from avglens.locales import Message
from avglens.metrics import Dataset, Report
from avglens.metrics.dataset import Array
from avglens.metrics.made_up import with_rows
from avglens.reading.choices import Choice, Preview
from avglens.reading.column import Column


@dataclass(frozen=True, eq=False)
class Scores:
    """A column a label; or, for two classes, one score a sample."""

    values: Array
    scale: str  # "probability", "logit", "percent" or "log"
    threshold: float | None  # in the scores' own unit; None where the highest score wins
    positive: int = 1  # with one score a sample, the position of the class that it speaks for

    def predictions(self) -> Array:
        if self.threshold is None:
            return np.asarray(self.values.argmax(axis=1))
        reached = self.values >= self.threshold
        return reached if reached.ndim == 2 else np.where(reached, self.positive, 1 - self.positive)

    @lazy
    def span(self) -> tuple[float, float]:
        """The ends of a threshold slider."""
        if self.scale in ("probability", "percent"):
            return 0.0, 1.0 if self.scale == "probability" else 100.0
        known = np.isfinite(self.values)
        middle = self.threshold or 0.0
        return float(self.values.min(where=known, initial=middle)), float(self.values.max(where=known, initial=middle))


class RowNames(Sequence[str]):
    """Ids that stay in their column: two million Python strings would outweigh the data."""

    def __init__(self, ids: Column) -> None:
        self._ids = ids.take(slice(None))  # without the facts that were worked out about it
        self.nbytes = self._ids.nbytes

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, at: Any) -> Any:
        return self._ids.cells(at) if isinstance(at, slice) else self._ids.cell(int(at))

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids.cells())


@dataclass(frozen=True, eq=False)
class Data:
    dataset: Dataset
    layout: str = "samples"  # or "pairs", "confusion", "counts"
    scores: Scores | None = None
    choices: list[Choice] = field(default_factory=list)
    previews: list[Preview] = field(default_factory=list)
    arguments: dict[str, Any] = field(default_factory=dict)  # keywords of explain() that the input gave
    _notes: list[Message] = field(default_factory=list)
    _taken: Message | str = ""

    @property
    def taken(self) -> str:
        """What was taken as the truth and as the predictions. `choices` holds the controls that change it."""
        return str(self._taken)

    @property
    def notes(self) -> list[str]:
        """How the input was read, in plain sentences."""
        return self.notes_at(self.threshold)

    def notes_at(self, threshold: float | None) -> list[str]:
        dataset, notes = self.dataset, list(self._notes)
        if dataset.rows_known:
            kind = "multilabel" if dataset.multilabel else "multiclass"
            notes.insert(0, Message(f"reading.note.{kind}", count=dataset.n_samples, labels=len(dataset.classes)))
        if self.scores:
            rule = "argmax" if self.threshold is None else "threshold"
            scale = Message(f"reading.scale.{self.scores.scale}")
            notes.append(Message(f"reading.note.{rule}", scale=scale, threshold=f"{threshold or 0:g}"))
        return list(dict.fromkeys(map(str, notes)))

    @property
    def keywords(self) -> dict[str, Any]:
        """Every choice in force. Passing them back reads the input in the same way."""
        return {choice.keyword: choice.value for choice in self.choices}

    @property
    def y_true(self) -> Array:
        return self._for_sklearn(with_rows(self.dataset).true)

    @property
    def y_pred(self) -> Array:
        return self._for_sklearn(with_rows(self.dataset).pred)

    @lazy
    def ids(self) -> list[str] | None:
        """One for each sample, where the input has them."""
        return list(self.dataset.row_names[:]) or None

    @property
    def nbytes(self) -> int:
        dataset = self.dataset
        arrays = dataset.true, dataset.pred, dataset.counts, self.scores and self.scores.values, dataset.row_names
        return sum(getattr(array, "nbytes", 0) for array in (*arrays, self.arguments.get("sample_weight")))

    @property
    def threshold(self) -> float | None:
        return self.scores.threshold if self.scores else None

    def cut(self, threshold: float) -> "Data":
        """The same data at another threshold: one comparison of the scores, and nothing is read again."""
        if self.scores is None or self.threshold is None:
            raise ValueError("This data has no threshold.")
        scores = replace(self.scores, threshold=float(threshold))
        choices = [replace(one, value=scores.threshold) if one.keyword == "threshold" else one for one in self.choices]
        return replace(self, dataset=replace(self.dataset, pred=scores.predictions()), scores=scores, choices=choices)

    def first(self, rows: int) -> "Data":
        """The top rows alone, for a preview."""
        dataset = replace(self.dataset, true=self.dataset.true[:rows], pred=self.dataset.pred[:rows], row_names=())
        scores = self.scores and replace(self.scores, values=self.scores.values[:rows])
        return replace(self, dataset=dataset, scores=scores, arguments={})

    def explain(self, **keywords: Any) -> Report:
        """Takes the keywords of avglens.explain. `labels` may give labels by name."""
        dataset, arguments = self.dataset, dict(self.arguments)
        if "labels" in keywords and (names := arguments.pop("target_names", None)) and "target_names" not in keywords:
            chosen = Report(dataset, labels=keywords["labels"]).options
            known = dict(zip(self.explain().options.columns, names, strict=True))
            arguments["target_names"] = [known.get(*pair) for pair in zip(chosen.columns, chosen.names, strict=True)]
        return Report(dataset, **arguments | keywords)

    def _for_sklearn(self, side: Array) -> Array:
        return side.astype(np.int8) if self.dataset.multilabel else np.array(self.dataset.classes).take(side)
