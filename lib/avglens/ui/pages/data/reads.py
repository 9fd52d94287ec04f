"""Starting reads, and putting what they find on the main board: there is one current data set."""

from collections.abc import Callable
from functools import partial

from avglens.errors import InputError
from avglens.locales import language
from avglens.reading import Progress
from avglens.ui.pages.data.intake import Input, Intake, file_names, is_on_board, job_of, result_of
from avglens.ui.pages.data.result import Result, read_result, result_for
from avglens.ui.state.board import Origin, board_of
from avglens.ui.state.editor import Editor
from avglens.ui.state.jobs import Job
from avglens.ui.state.loading import for_board, reader_for
from avglens.ui.state.memory import LargeData
from avglens.ui.state.scores import LastRead
from avglens.ui.state.source import Source

_KEPT_OPTIONS = ("zero_division", "digits", "beta", "more")


def begin(editor: Editor, source: Source) -> None:
    intake = editor.tab_record(Intake)
    intake.pending = Input(source)
    intake.holds |= source.tokens
    follow_reads(editor)


def follow_reads(editor: Editor) -> None:
    """Start the reads that are not running, load one that has finished, and let go of what is no longer needed."""
    intake = editor.tab_record(Intake)
    if editor.resources.start_files and intake.launch_seen != editor.resources.launch:
        intake.launch_seen = editor.resources.launch
        launched = Input(Source("launch", intake.launch_seen))
        intake.loaded, intake.pending = _unless_launched(intake.loaded), _unless_launched(intake.pending)
        if editor.resources.start_data:
            intake.loaded = intake.loaded or launched
        else:
            intake.pending = intake.pending or launched
    try:
        for token in intake.typed.long_texts if intake.typed else ():
            editor.uploaded(token)
    except InputError:
        intake.typed = None
    if intake.pending and not _keep_reading(editor, intake.pending):
        intake.pending = None
    if intake.pending and result_of(editor, intake.pending):
        _load_pending(editor, intake, intake.pending)
    if intake.loaded and not _keep_reading(editor, intake.loaded):
        intake.loaded = None
    if intake.loaded and is_on_board(editor, intake.loaded):
        _follow_zero_division(editor, intake.loaded)
    if intake.loaded:
        last = editor.tab_record(LastRead)
        last.source, last.job = intake.loaded.source.id, intake.loaded.job
    needed = intake.tokens()
    for token in intake.holds - needed:
        editor.release(token)
    editor.tab.holds += needed - set(editor.tab.holds)
    intake.holds = needed


def _unless_launched(given: Input | None) -> Input | None:
    """An earlier run's files are gone, but what the visitor handed in stays."""
    return None if given and given.source.kind == "launch" else given


def put_on_board(editor: Editor, given: Input, result: Result, undoable: bool = True) -> None:
    """The board's options stay, unless the input has its own."""
    threshold = result.data.threshold if given.threshold is None else given.threshold
    dataset, options = for_board(result.data, threshold)
    kept = {name: getattr(editor.board, name) for name in _KEPT_OPTIONS}
    origin = Origin(given.source.id, file_names(editor, given.source), threshold)
    show = f"macro.{editor.tab_record(Intake).metric}"
    editor.load_dataset(dataset, show, given.source, undoable, origin=origin, **kept | options)


def move_threshold(editor: Editor, given: Input, result: Result, threshold: float) -> None:
    """Names and options that were changed on Explore stay."""
    given.threshold, board = threshold, editor.board
    dataset, options = for_board(result.data, threshold)
    origin = Origin(given.source.id, file_names(editor, given.source), threshold)
    if board.held:
        changed = board.changed(held=editor.hold_large(LargeData.of(dataset, options), given.source), origin=origin)
        editor.release(board.held)
    else:
        changed = board.changed(pred=board_of(dataset).pred, origin=origin)
    editor.history.overwrite(changed, editor.history.show)
    editor.cover_answers()


def _keep_reading(editor: Editor, given: Input) -> bool:
    """Also after a restart or a long absence. False where the input itself is lost."""
    if job_of(editor, given) or (given.source.kind == "files" and not given.source.files[0]):
        return True
    try:
        reader = reader_for(editor, given.source)
    except InputError:
        editor.effects.show_error(InputError("data.gone"))
        return False
    _start(editor, given, partial(read_result, reader, editor.board.zero_division, language()), reader.input_bytes)
    return True


def _start(editor: Editor, given: Input, work: Callable[[Progress], Result], input_bytes: int) -> None:
    job: Job[Result] = Job(editor.resources)
    given.job = editor.hold(job, 0)
    editor.tab_record(Intake).holds.add(given.job)
    job.start(given.job, work, input_bytes)


def _load_pending(editor: Editor, intake: Intake, pending: Input) -> None:
    job, loaded = job_of(editor, pending), intake.loaded
    assert job and isinstance(job.outcome, Result)
    is_correction = loaded is not None and is_on_board(editor, loaded) and loaded.source.is_same_input(pending.source)
    try:
        put_on_board(editor, pending, job.outcome, undoable=not is_correction)
    except InputError as error:
        job.outcome = error
    else:
        intake.loaded, intake.pending = pending, None


def _follow_zero_division(editor: Editor, loaded: Input) -> None:
    """It can be changed on Explore, and the curves depend on it."""
    result, wanted = result_of(editor, loaded), editor.board.zero_division
    if result and result.thresholds and result.zero_division != wanted:
        _start(editor, loaded, partial(result_for, result.data, float(wanted)), result.nbytes)
