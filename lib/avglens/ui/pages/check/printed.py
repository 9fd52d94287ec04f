"""What Check shows for a pasted report: its rows, marked, and how one of them follows from the label rows."""

from typing import NamedTuple

from avglens.locales import first_few, listed, say
from avglens.metrics import explain
from avglens.teaching.checking import Audit, Finding, PrintedRow, check_printed
from avglens.ui.board.tables import metric_heading
from avglens.ui.pages.check.blank_report import REPORT_METRICS
from avglens.ui.state.board import MAX_LABELS

_MOST_LISTED = 5


class AuditedRow(NamedTuple):
    printed: PrintedRow
    findings: list[Finding]
    marks: dict[int, str]  # by column: "wrong", or "suspect" for one of several numbers that could be

    @property
    def status(self) -> str:
        """The worst of its findings, or "" where it has none."""
        found = {finding.status for finding in self.findings}
        worst_first = ("inconsistent", "follows", "unrecoverable", "consistent")
        return next((status for status in worst_first if status in found), "")

    @property
    def told(self) -> list[Finding]:
        """The findings, with a sentence that several share given once."""
        return list({(finding.route and finding.metric, finding.text): finding for finding in self.findings}.values())


def example_report() -> str:
    true = [[1, 1, 0], [1, 0, 0], [1, 0, 1], [0, 1, 0], [1, 1, 0]]
    pred = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1], [0, 0, 1]]
    return explain(true, pred, target_names=["A", "B", "C"]).to_text()


class PrintedView:
    """Raises InputError where the text is no report."""

    most_listed = _MOST_LISTED

    def __init__(self, text: str, opened_place: int | None) -> None:
        self.audit = audit = check_printed(text)
        rows = _audited(audit)
        labels = [row for row in rows if row.printed.row == "label"]
        summary = [row for row in rows if row.printed.row != "label"]
        shown_labels = sorted(labels, key=lambda row: (row.status != "inconsistent", not row.marks))[:MAX_LABELS]
        self.bodies = [sorted(shown_labels, key=lambda row: row.printed.place), summary]
        self.left_out = len(labels) - len(shown_labels)
        asked_for = [row for row in rows if row.printed.place == opened_place]
        wrong = [row for row in rows if row.status == "inconsistent"]
        macro = [row for row in summary if row.printed.row == "macro"]
        self.opened = (asked_for or wrong or macro or summary or labels)[0]
        self.verdict, self.ruling = _ruling(audit)
        self.heads = {
            column: metric_heading(metric)
            for column, metric in enumerate(REPORT_METRICS)
            if any(row.numbers[column] for row in audit.rows)
        }


def _audited(audit: Audit) -> list[AuditedRow]:
    rows = [AuditedRow(row, [], {}) for row in audit.rows]
    for finding in audit.findings:
        rows[finding.row.place].findings.append(finding)
        if finding.status == "inconsistent" and (audit.blamed or not audit.suspects):
            rows[finding.row.place].marks[finding.column] = "wrong"
    for suspect in audit.suspects:
        rows[suspect.row.place].marks.setdefault(suspect.column, "suspect")
    return rows


def _ruling(audit: Audit) -> tuple[str, str]:
    """A green tick needs something checked, and nothing left unread."""
    if audit.blamed:
        return "wrong", say("check_page.printed.one_number")
    if wrong := audit.inconsistent:
        names = first_few([row.name for row in wrong], _MOST_LISTED)
        return "wrong", say("check_page.printed.inconsistent", count=len(wrong), rows=listed(names))
    if not any(finding.status == "consistent" for finding in audit.findings):
        return "unreadable", say("check_page.printed.nothing_checked")
    if audit.doubt:
        return "unreadable", str(audit.doubt)
    if audit.unread:
        return "unreadable", say("check_page.printed.partly_read", count=len(audit.unread))
    has_summary = any(row.row != "label" for row in audit.rows)
    return "right", say("check_page.printed.consistent" if has_summary else "check_page.printed.labels_only")
