"""Check a hand calculation: one figure, its steps, or a printed report."""

from avglens.teaching.checking.arithmetic import Route
from avglens.teaching.checking.blanks import Blank, blanks
from avglens.teaching.checking.explanation import Explanation
from avglens.teaching.checking.printed import Audit, Finding, PrintedRow, check_printed
from avglens.teaching.checking.steps import CheckedStep, check_steps
from avglens.teaching.checking.verdict import Verdict, check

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
