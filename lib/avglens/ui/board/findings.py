"""What matters about large data, for the top of a page."""

from typing import NamedTuple

from avglens.locales import language, say
from avglens.metrics import Derivation, Report
from avglens.teaching.findings import findings, has_findings
from avglens.ui.state.page_state import PageState


class Findings(NamedTuple):
    title: str
    sentences: list[str]


def average_on_show(state: PageState) -> Derivation:
    return state.picked if has_findings(state.picked) else state.report["macro.f1"]


def findings_on_show(state: PageState) -> Findings | None:
    """None while the answers are hidden, of which they would give many away."""
    if state.hiding or not state.board.held:
        return None
    average = average_on_show(state)
    sentences = state.analysis.cached(_findings, state.report, average.id, language())
    return Findings(say("findings.title", figure=state.names.title(average)), sentences) if sentences else None


def _findings(report: Report, figure: str, _language: str) -> list[str]:
    return findings(report, figure)
