"""A finished read, with every average at every threshold."""

from dataclasses import dataclass

from avglens.locales import speaking
from avglens.metrics import Report
from avglens.reading import Data, Progress
from avglens.teaching.thresholds import Curves, curves, thresholds_over
from avglens.ui.state.loading import Reader

_READING_SHARE = 0.7  # of the progress bar; the rest is for the curves


@dataclass(frozen=True)
class Result:
    data: Data
    report: Report  # at the threshold that was read
    thresholds: list[float]
    curves: Curves

    @property
    def nbytes(self) -> int:
        return self.data.nbytes

    @property
    def zero_division(self) -> str:
        return "nan" if self.report.options.fill is None else str(self.report.options.fill)


def read_result(reader: Reader, zero_division: str, language: str, progress: Progress) -> Result:
    """The input's own zero_division wins. The language says which encodings are likeliest."""
    with speaking(language):
        data = reader.read(lambda share: progress(share * _READING_SHARE))
    fill = data.arguments.get("zero_division", float(zero_division))
    return result_for(data, fill, lambda share: progress(_READING_SHARE + share * (1 - _READING_SHARE)))


def result_for(data: Data, zero_division: object, progress: Progress) -> Result:
    report, scores = data.explain(zero_division=zero_division), data.scores
    if not scores or scores.threshold is None:
        return Result(data, report, [], {})
    thresholds = thresholds_over(*scores.span, scores.threshold)
    found = curves(report, scores.values, thresholds, scores.positive, "labels" in data.arguments, progress)
    return Result(data, report, thresholds, found)
