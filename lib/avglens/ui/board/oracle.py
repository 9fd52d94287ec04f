"""Run scikit-learn to compare: at once for most data, and as a Job for heavy data."""

import hashlib
from typing import ClassVar, NamedTuple

import msgspec

from avglens.errors import InputError
from avglens.metrics import Report
from avglens.teaching.oracle import can_run_scikit_learn, run_scikit_learn
from avglens.ui.state.editor import Editor
from avglens.ui.state.jobs import Job
from avglens.ui.state.memory import LargeData
from avglens.ui.state.page_state import PageState


class BothReports(NamedTuple):
    version: str  # scikit-learn's
    theirs: str
    ours: str

    @property
    def nbytes(self) -> int:
        return len(self.theirs) + len(self.ours)


class OracleRun(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "OracleRun"
    job: str = ""  # its token
    board: str = ""  # a digest of the board that it is for


def offers_oracle(state: PageState) -> bool:
    return not state.resources.in_browser and can_run_scikit_learn(state.report)


def follow_oracle(editor: Editor) -> None:
    """Start the Job that the open drawer needs, and let go of one that it no longer does."""
    if not editor.tab.holds:
        return
    run, tab = editor.tab_record(OracleRun), editor.tab
    is_needed = tab.drawer == "oracle" and not tab.hide and editor.analysis.is_heavy
    board = hashlib.sha256(msgspec.json.encode(editor.board)).hexdigest() if is_needed else ""
    if run.job and (run.board != board or run.job not in editor.memory):
        editor.release(run.job)
        run.job = run.board = ""
    if not is_needed or not offers_oracle(editor):
        return
    if not run.job:
        run.job, run.board = _start(editor), board
    if both_reports(editor) is None:
        editor.effects.refresh_soon()


def both_reports(state: PageState) -> BothReports | InputError | None:
    """None while scikit-learn is running."""
    if not state.analysis.is_heavy:
        return state.analysis.cached(_both_reports, state.report)
    job: Job[BothReports] | None = state.memory.find(state.tab_record(OracleRun).job, Job)
    return job.outcome if job else None


def _start(editor: Editor) -> str:
    job: Job[BothReports] = Job(editor.resources)
    token, board, large = editor.hold(job, 0), editor.board, editor.memory.get(editor.board.held, LargeData)
    dataset, weights = large.dataset, large.weights  # the worker is sent these, and not all that is cached beside them
    job.start_heavy(token, lambda _: _both_reports(board.report(dataset, weights)))
    return token


def _both_reports(report: Report) -> BothReports:
    return BothReports(*run_scikit_learn(report), report.to_text())
