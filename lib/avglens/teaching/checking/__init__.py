"""Check a hand calculation: one figure, its steps, or a printed report."""

from avglens.teaching.checking.arithmetic import Route
from avglens.teaching.checking.printed import Audit, Finding, PrintedRow, check_printed
from avglens.teaching.checking.steps import Blank, CheckedStep, blanks, check_steps
from avglens.teaching.checking.verdict import Explanation, Verdict, check

__all__ = [
    "Audit",
    "Blank",
    "CheckedStep",
    "Explanation",
    "Finding",
    "PrintedRow",
    "Route",
    "Verdict",
    "blanks",
    "check",
    "check_printed",
    "check_steps",
]
