"""What the Your data page shows."""

import json
from bisect import bisect_left
from typing import get_args

from avglens.errors import InputError
from avglens.locales import say
from avglens.metrics import SCORES
from avglens.reading import OneSide, Question, Unread
from avglens.saved import kind_of
from avglens.ui.board.origin import data_name
from avglens.ui.page import PageView
from avglens.ui.pages.data.became import ROWS_SHOWN, became
from avglens.ui.pages.data.choices import choices_of, input_to_correct
from avglens.ui.pages.data.figures import headline, is_recounted, slider
from avglens.ui.pages.data.intake import (
    Input,
    Intake,
    PasteLayout,
    file_names,
    files_on_show,
    is_on_board,
    job_of,
    outcome_of,
    result_of,
)
from avglens.ui.pages.data.result import Result
from avglens.ui.pages.data.samples import SAMPLES
from avglens.ui.state.page_state import PageState

_SIDE_KEYWORDS = ("swap", "orientation", "true_column", "pred_column")  # what Change, beside the result, is for


class DataView(PageView):
    layouts = get_args(PasteLayout)

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self.intake = intake = state.tab_record(Intake)
        self.samples = SAMPLES[intake.layout]
        self.files = files_on_show(state).files
        result = result_of(state, intake.loaded)
        unread = intake.pending or (None if result else intake.loaded)
        self.unread = UnreadView(state, unread) if unread else None
        self.loaded_name = data_name(file_names(state, intake.loaded.source)) if intake.loaded else ""
        self.result = ResultView(state, result) if result and is_on_board(state, intake.loaded) else None
        self.is_set_aside = result is not None and self.result is None
        self.is_waiting = self.unread is not None and self.unread.is_running
        self.announcement = self.result.summary if self.result and not self.unread else ""
        shown = input_to_correct(state)
        self.how = HowView(state, shown, self.result) if shown and (shown is intake.pending or self.result) else None

    @property
    def texts(self) -> tuple[str, str]:
        typed = self.intake.typed
        if typed and typed.long_texts:
            texts = [self.state.memory.get(token, bytes).decode(errors="replace") for token in typed.long_texts]
            return texts[0], "".join(texts[1:])
        return typed.texts if typed else ("", "")

    @property
    def folded_characters(self) -> int:
        """0 unless a long text is left out of its boxes, where it would travel with every reply."""
        typed, pending = self.intake.typed, self.intake.pending
        needs_mending = self.unread and self.unread.error and pending and pending.source.kind == "text"
        return typed.characters if typed and not (self.intake.editing or needs_mending) else 0


class UnreadView:
    """An input that has no figures yet."""

    def __init__(self, state: PageState, given: Input) -> None:
        source, job, outcome = given.source, job_of(state, given), outcome_of(state, given)
        self.name = data_name(file_names(state, source))
        self.is_running = job is not None and outcome is None
        self.is_training = source.kind in ("digits", "topics")
        self.per_cent = None if job is None or job.share is None else int(job.share * 100)
        self.needs_truth = source.kind == "files" and not source.files[0]
        self.needs_other_file = source.kind == "files" and not source.files[1] and isinstance(outcome, OneSide)
        if (
            isinstance(outcome, Question)
            and outcome.choice.keyword in source.implied.keys() - source.corrections.keys()
        ):
            outcome = InputError(f"data.not_{source.implied['layout']}")
        self.question = outcome if isinstance(outcome, Question) else None
        is_refusal = not (self.question or self.needs_other_file)
        self.error = outcome if isinstance(outcome, InputError) and is_refusal else None


class ResultView:
    """The loaded input, while it is the main board."""

    metrics = SCORES

    def __init__(self, state: PageState, result: Result) -> None:
        data, origin = result.data, state.board.origin
        self.threshold = origin.threshold if origin else None
        step = None if self.threshold is None else bisect_left(result.thresholds, self.threshold)
        self.taken = data.taken
        self.figures = headline(state, result, step)
        self.slider = None if step is None else slider(state, result, step, state.tab_record(Intake).metric)
        self.is_recounted = is_recounted(result)
        self.prints_accuracy = result.report.prints_accuracy
        self.became = became(result, self.threshold)
        notes = data.notes_at(self.threshold)
        labels = len(data.dataset.classes)
        self.summary = (
            notes.pop(0) if data.dataset.rows_known else say(f"data.{kind_of(data.dataset)}_read", count=labels)
        )
        # What cannot be had from a matrix or counts belongs beside the figures.
        caveats = say("reading.note.confusion"), say("reading.note.counts", count=labels)
        self.caveats = [note for note in notes if note in caveats]
        self.notes = [note for note in notes if note not in caveats]
        if state.board.zero_division != "0":
            self.caveats.append(say("data.zero_division", fill=state.board.zero_division))


class HowView:
    """How an input was read, and the controls that change that."""

    rows_shown = ROWS_SHOWN
    as_json = staticmethod(json.dumps)

    def __init__(self, state: PageState, given: Input, loaded: ResultView | None) -> None:
        outcome = outcome_of(state, given)
        read = outcome.data if isinstance(outcome, Result) else outcome if isinstance(outcome, Unread) else None
        self.result = loaded if isinstance(outcome, Result) else None
        self.previews = read.previews if read else []
        self.choices = [choice for choice in read.choices if len(choice.options) != 1] if read else []
        self.choices.sort(key=lambda choice: choice.keyword not in _SIDE_KEYWORDS)
        self.is_corrected = bool(given.source.corrections)
        self.is_swapped = any(choice.keyword == "swap" and choice.value for choice in choices_of(outcome))
