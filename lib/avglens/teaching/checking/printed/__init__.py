"""Check a pasted report: text -> lines of cells -> rows of numbers -> the range that each number may lie in."""

from avglens.teaching.checking.printed.audit import Audit, check_printed
from avglens.teaching.checking.printed.findings import Finding
from avglens.teaching.checking.printed.rows import PrintedRow
from avglens.teaching.checking.printed.tables import MAX_LENGTH

__all__ = ["MAX_LENGTH", "Audit", "Finding", "PrintedRow", "check_printed"]
