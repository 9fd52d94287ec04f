"""Long work that a request cannot do without."""

from collections.abc import Callable

from avglens.errors import InputError
from avglens.ui.state.editor import AskAgain, Editor
from avglens.ui.state.jobs import Job, R
from avglens.ui.state.worker import Progress


def outcome_of_job(editor: Editor, token: str, work: Callable[[Progress], R], input_bytes: int) -> R:
    """Until the work is done the browser asks again, and `token` finds its Job."""
    job: Job[R] | None = editor.memory.find(token, Job)
    if job is None:
        job = Job(editor.resources)
        job.start(editor.hold(job, 0, token), work, input_bytes)
    if job.outcome is None:
        raise AskAgain()
    editor.release(token)
    if isinstance(job.outcome, InputError):
        raise job.outcome
    return job.outcome
