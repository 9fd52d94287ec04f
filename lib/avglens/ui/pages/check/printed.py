"""What Check shows for a pasted report: its rows, marked, and how one of them follows from the label rows."""

from typing import Any, NamedTuple

from markupsafe import Markup

from avglens.errors import InputError
from avglens.locales import listed, say
from avglens.metrics import explain
from avglens.teaching.checking import Finding, PrintedRow, check_printed
from avglens.ui.board.tables import metric_heading
from avglens.ui.pages.check.blank_report import REPORT_METRICS
from avglens.ui.pages.check.forms import Checking, Form
from avglens.ui.state.board import MAX_LABELS
from avglens.ui.state.page_state import PageState

_NAMED_IN_RULING = 5


class AuditedRow(NamedTuple):
    place: int
    printed: PrintedRow
    findings: list[Finding]

    @property
    def status(self) -> str:
        """The worst of its findings."""
        found = {finding.status for finding in self.findings}
        return next((status for status in ("inconsistent", "unrecoverable") if status in found), "consistent")

    @property
    def told(self) -> list[Finding]:
        """The findings, with a reason that several share given once."""
        return list({finding.metric if finding.route else finding.text: finding for finding in self.findings}.values())

    @property
    def cells(self) -> list[tuple[str, bool]]:
        """Each number, and whether it is inconsistent. Accuracy stands in the F1 column."""
        wrong = {finding.metric for finding in self.findings if finding.status == "inconsistent"}
        numbers = ["", "", *self.printed.scores, self.printed.support][-len(REPORT_METRICS) :]
        metrics = ("", "", "accuracy", "support") if self.printed.row == "accuracy" else REPORT_METRICS
        return [(number, metric in wrong) for number, metric in zip(numbers, metrics, strict=True)]


def example_report() -> str:
    true = [[1, 1, 0], [1, 0, 0], [1, 0, 1], [0, 1, 0], [1, 1, 0]]
    pred = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [0, 1, 1], [0, 0, 1]]
    return explain(true, pred, target_names=["A", "B", "C"]).to_text()


def printed_context(state: PageState, form: Form) -> dict[str, Any]:
    if not form.data:
        return {"rows": [], "refusal": ""}
    try:
        audit = check_printed(form.submitted.get("text", ""))
    except InputError as error:
        return {"rows": [], "refusal": str(error)}
    by_row: dict[int, list[Finding]] = {}
    for finding in audit.findings:
        by_row.setdefault(id(finding.row), []).append(finding)  # two rows may read alike
    rows = [AuditedRow(place, row, by_row.get(id(row), [])) for place, row in enumerate(audit.rows)]
    labels, summary = ([row for row in rows if (row.printed.row == "label") == side] for side in (True, False))
    wrong = [row for row in rows if row.status == "inconsistent"]
    shown_labels = sorted(labels, key=lambda row: row.status != "inconsistent")[:MAX_LABELS]
    asked_for = [row for row in rows if row.place == state.tab_record(Checking).printed_row]
    macro = [row for row in summary if row.printed.row == "macro"]
    ruling = say("check_page.printed.consistent" if summary else "check_page.printed.labels_only")
    if wrong:
        names = [row.printed.name for row in wrong[:_NAMED_IN_RULING]] + ["…"] * (len(wrong) > _NAMED_IN_RULING)
        ruling = say("check_page.printed.inconsistent", count=len(wrong), rows=listed(names))
    return {
        "refusal": "",
        "rows": [sorted(shown_labels, key=lambda row: row.place), summary[:MAX_LABELS]],
        "left_out": len(labels) - len(shown_labels),
        "heads": [Markup(metric_heading(metric)) for metric in REPORT_METRICS],
        "opened": (asked_for or wrong or macro or summary or labels)[0],
        "ruling": ruling,
        "consistent": not wrong,
    }
