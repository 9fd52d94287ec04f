"""The engine: dataset -> counts -> derivation -> report, on numpy and fractions alone."""

from avglens.metrics.dataset import Dataset
from avglens.metrics.derivation import Derivation, Group
from avglens.metrics.formulas import Exact, Formula, Outcomes
from avglens.metrics.options import Options
from avglens.metrics.report import AVERAGES, Report, explain
from avglens.metrics.validation import to_dataset

__all__ = [
    "AVERAGES",
    "Dataset",
    "Derivation",
    "Exact",
    "Formula",
    "Group",
    "Options",
    "Outcomes",
    "Report",
    "explain",
    "to_dataset",
]
