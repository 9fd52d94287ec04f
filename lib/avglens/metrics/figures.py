"""Which number of a report is meant."""

from functools import lru_cache
from typing import NamedTuple

AVERAGES = ("micro", "macro", "weighted", "samples")
STANDALONE = ("accuracy", "hamming_loss")


class FigureId(NamedTuple):
    """`macro.f1`, `label:dog.recall`, `sample:0.tp` or `accuracy`, in parts. A report says whether it exists."""

    row: str  # an average, "label" or "sample"; "" for the STANDALONE metrics
    metric: str
    name: str | None = None  # a label's name, or a sample's index

    def __str__(self) -> str:
        return f"{self.line}.{self.metric}" if self.row else self.metric

    @property
    def line(self) -> str:
        """The id without its metric: `macro`, `label:dog`, or "" for a standalone metric."""
        return self.row if self.name is None else f"{self.row}:{self.name}"

    def with_metric(self, metric: str) -> "FigureId":
        return FigureId(self.row, metric, self.name)


@lru_cache(maxsize=4096)
def parse_figure(text: str) -> FigureId:
    """A label's name may hold dots and colons, so the text is split at its last dot and first colon."""
    line, _, metric = text.rpartition(".")
    if not line:
        return FigureId("", text)
    row, colon, name = line.partition(":")
    return FigureId(row, metric, name if colon else None)
