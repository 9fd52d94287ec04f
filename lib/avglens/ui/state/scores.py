"""The scores behind the board's predictions. Your data reads them, and other pages find them here."""

from typing import TYPE_CHECKING, Any, ClassVar, Protocol, runtime_checkable

import msgspec

from avglens.ui.state.jobs import Job
from avglens.ui.state.page_state import PageState

if TYPE_CHECKING:
    from avglens.reading import Data, Scores


class LastRead(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "LastRead"
    source: int = 0  # the Source's id
    job: str = ""  # the token of the Job that holds what was read


@runtime_checkable
class _Read(Protocol):
    data: "Data"


def scores_of(state: PageState) -> "Scores | None":
    """None once the data has been edited, or where the host has lost what it read."""
    last, origin = state.tab_record(LastRead), state.board.origin
    if origin and origin.source == state.resources.launch and state.resources.start_data:
        return state.resources.start_scores
    job: Job[Any] | None = state.memory.find(last.job, Job) if origin and origin.source == last.source else None
    return job.outcome.data.scores if job and isinstance(job.outcome, _Read) else None
