"""What the visitor has handed in. An input replaces the loaded one only once it has been read."""

from typing import ClassVar, Literal

import msgspec

from avglens.errors import InputError
from avglens.reading import OneSide, Question
from avglens.ui.pages.data.result import Result
from avglens.ui.state.jobs import Job
from avglens.ui.state.page_state import PageState
from avglens.ui.state.source import File, Source

PasteLayout = Literal["one", "two", "confusion", "counts"]
ChartMetric = Literal["precision", "recall", "f1"]


class Input(msgspec.Struct, omit_defaults=True):
    source: Source
    job: str = ""  # the token of the Job that reads it
    threshold: float | None = None  # where the slider was left


class Intake(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Intake"
    layout: PasteLayout = "one"
    typed: Source | None = None  # the text in the boxes
    editing: bool = False  # whether a long text is in them, and not folded away
    edition: int = 0  # a new one replaces what is typed in the boxes
    loaded: Input | None = None
    pending: Input | None = None  # being read, or stopped by a question or a refusal
    metric: ChartMetric = "f1"
    launch_seen: int = 0
    holds: set[str] = set()

    def tokens(self) -> set[str]:
        """Those that it still needs."""
        inputs = [one for one in (self.loaded, self.pending) if one]
        sources = [one.source for one in inputs] + ([self.typed] if self.typed else [])
        return {token for source in sources for token in source.tokens} | {one.job for one in inputs if one.job}


def job_of(state: PageState, given: Input | None) -> Job[Result] | None:
    return state.memory.find(given.job, Job) if given else None


def outcome_of(state: PageState, given: Input | None) -> Result | InputError | None:
    job = job_of(state, given)
    return job.outcome if job else None


def result_of(state: PageState, given: Input | None) -> Result | None:
    outcome = outcome_of(state, given)
    return outcome if isinstance(outcome, Result) else None


def is_on_board(state: PageState, given: Input | None) -> bool:
    """Whether the main board is this input, unedited."""
    return bool(given and state.board.origin and state.board.origin.source == given.source.id)


def files_on_show(state: PageState) -> Source:
    """The files in the two slots. One file that was refused does not displace those that are loaded."""
    intake = state.tab_record(Intake)
    loaded = intake.loaded.source if intake.loaded else Source("files")
    if not intake.pending or intake.pending.source.kind != "files":
        return loaded
    outcome, pending = outcome_of(state, intake.pending), intake.pending.source
    refused = isinstance(outcome, InputError) and not isinstance(outcome, Question | OneSide)
    return loaded if refused and loaded.tokens and loaded.kind == "files" and not pending.files[1] else pending


def file_names(state: PageState, source: Source) -> tuple[str, ...]:
    """None for pasted text."""
    if source.kind in ("digits", "topics"):
        return (f"{source.kind}.csv",)
    files: list[File | tuple[str, bytes]] = list(filter(None, source.files))
    return tuple(name for name, _ in (state.resources.start_files if source.kind == "launch" else files))
