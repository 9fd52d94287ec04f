"""What the visitor has handed in, and the read that belongs to it."""

from contextlib import suppress
from typing import Any, ClassVar, Literal

import msgspec

from avglens.errors import InputError
from avglens.reading import Data, Upload, read_files, read_text
from avglens.reading.choices import Progress
from avglens.teaching.trained import Trained, predictions_file
from avglens.ui.pages.data.work import Reader, Work
from avglens.ui.state.editor import Editor
from avglens.ui.state.page_state import PageState

PasteLayout = Literal["one", "two", "confusion", "counts"]
Metric = Literal["precision", "recall", "f1"]
File = tuple[str, str]  # its name, and its token in memory

LONGEST_IN_STATE = 4_000
_PROMPT_SECONDS = 0.3


class Intake(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Intake"
    source: Literal["", "text", "files", "launch", "digits", "topics"] = ""
    way: PasteLayout = "one"
    texts: tuple[str, str] = ("", "")
    long_text: str = ""  # the token of texts that are too long for the state
    editing: bool = False  # whether those are in their boxes
    edition: int = 0  # a new one replaces what is typed in the boxes
    files: tuple[File | None, File | None] = (None, None)
    ordered: bool = True  # False for two files that were chosen in one go
    implied: dict[str, str] = {}  # keywords that follow from the way
    corrections: dict[str, Any] = {}
    work: str = ""
    step: int | None = None  # the slider's place among the thresholds
    metric: Metric = "f1"


def texts_of(state: PageState) -> tuple[str, str]:
    intake = state.tab_record(Intake)
    if not intake.long_text:
        return intake.texts
    first, second = state.memory.get(intake.long_text, tuple)
    return first, second


def keep_texts(editor: Editor, first: str, second: str) -> None:
    intake, texts = editor.tab_record(Intake), (first, second)
    long = len(first) + len(second) > LONGEST_IN_STATE
    token = editor.hold(texts, first.__sizeof__() + second.__sizeof__()) if long else ""
    editor.release(intake.long_text)
    intake.long_text, intake.texts, intake.editing = token, ("", "") if long else texts, False


def keep_files(editor: Editor, first: File | None, second: File | None) -> None:
    intake = editor.tab_record(Intake)
    before, after = ({file[1] for file in files if file} for files in (intake.files, (first, second)))
    for token in before - after:
        editor.release(token)
    editor.tab.holds = [*editor.tab.holds, *(after - before)]
    intake.files = first, second


def begin(editor: Editor, source: Any, **implied: str) -> None:
    """Read something new."""
    intake = editor.tab_record(Intake)
    if source not in ("files", ""):
        keep_files(editor, None, None)
    intake.source, intake.implied, intake.corrections = source, implied, {}
    read_again(editor)


def read_again(editor: Editor) -> None:
    """A short read is answered in this request."""
    intake = editor.tab_record(Intake)
    editor.release(intake.work)
    intake.work, intake.step = "", None
    if intake.source:
        read, size = _reader(editor, intake)
        intake.work = editor.hold(work := Work(), 0)
        work.start(editor.memory, intake.work, read, size)
        work.done.wait(_PROMPT_SECONDS)


def resume_reading(editor: Editor) -> None:
    """After a restart or a long absence, read again what is still at hand, and say what is not."""
    intake = editor.tab_record(Intake)
    lost_text = bool(intake.long_text) and intake.long_text not in editor.memory
    lost_files = any(file and file[1] not in editor.memory for file in intake.files)
    if lost_text:
        keep_texts(editor, "", "")
    if lost_files:
        keep_files(editor, None, None)
    if lost_text or lost_files:
        editor.effects.show_error(InputError("data.gone"))
        if lost_files or intake.source == "text":
            begin(editor, "")
    if intake.source == "launch" and not editor.resources.start_files:
        begin(editor, "")
    if editor.resources.start_files and not intake.edition:
        intake.edition, intake.source = 1, intake.source or "launch"
    with suppress(InputError):
        if intake.source and intake.work not in editor.memory:
            step = intake.step
            read_again(editor)
            intake.step = step


def current_work(state: PageState) -> Work | None:
    return state.memory.find(state.tab_record(Intake).work, Work)


def resumed_work(editor: Editor) -> Work | None:
    resume_reading(editor)
    return current_work(editor)


def _reader(editor: Editor, intake: Intake) -> tuple[Reader, int]:
    """The read, and the size of its input."""
    keywords: dict[str, Any] = intake.implied | intake.corrections
    if intake.source == "text":
        first, second = texts_of(editor)
        return lambda progress: read_text(first, second, progress=progress, **keywords), len(first) + len(second)
    if intake.source in ("digits", "topics"):
        example: Trained = "digits" if intake.source == "digits" else "topics"

        def train(progress: Progress) -> Data:
            return read_files(Upload(f"{example}.csv", predictions_file(example)), progress=progress, **keywords)

        return train, 0
    files = [
        (file[0], editor.memory.get(file[1], bytes)) for file in intake.files if file
    ] or editor.resources.start_files
    uploads, ordered = [Upload(*file) for file in files], intake.ordered
    # A workbook is packed, so its size says little.
    size = sum(len(content) * (10 if content.startswith(b"PK") else 1) for _, content in uploads)
    return lambda progress: read_files(*uploads, progress=progress, ordered=ordered, **keywords), size
