"""The engine: dataset -> counts -> derivation -> report, on numpy and fractions alone."""

from avglens.metrics.counted import CountTable, Matrix
from avglens.metrics.dataset import Dataset
from avglens.metrics.derivation import Derivation, Group
from avglens.metrics.explain_counted import explain_counts, explain_matrix
from avglens.metrics.figures import AVERAGES, STANDALONE, FigureId, parse_figure
from avglens.metrics.formulas import MORE_SCORES, SCORES, Exact, Formula, Outcomes
from avglens.metrics.options import Options
from avglens.metrics.report import Report, explain
from avglens.metrics.validation import to_dataset

__all__ = [
    "AVERAGES",
    "MORE_SCORES",
    "SCORES",
    "STANDALONE",
    "CountTable",
    "Dataset",
    "Derivation",
    "Exact",
    "FigureId",
    "Formula",
    "Group",
    "Matrix",
    "Options",
    "Outcomes",
    "Report",
    "explain",
    "explain_counts",
    "explain_matrix",
    "parse_figure",
    "to_dataset",
]
