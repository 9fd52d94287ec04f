"""What the visitor has handed in, and the read that belongs to it."""

from contextlib import suppress
from typing import Any, ClassVar, Literal

import msgspec

from avglens.errors import InputError
from avglens.reading import Data, Upload, read_files, read_text
from avglens.reading.choices import Progress
from avglens.teaching.trained import Trained, predictions_file
from avglens.ui.pages.data.work import Reader, Work
from avglens.ui.state import memory as holdings
from avglens.ui.visit import Visit

Way = Literal["one", "two", "confusion", "counts"]
Metric = Literal["precision", "recall", "f1"]
File = tuple[str, str]  # its name, and its token in `holdings`

LONGEST_IN_STATE = 4_000
_PROMPT_SECONDS = 0.3


class Intake(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Intake"
    source: Literal["", "text", "files", "launch", "digits", "topics"] = ""
    way: Way = "one"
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


def texts_of(intake: Intake) -> tuple[str, str]:
    if not intake.long_text:
        return intake.texts
    first, second = holdings.held(intake.long_text, tuple)
    return first, second


def keep_texts(visit: Visit, first: str, second: str) -> None:
    intake, texts = visit.local(Intake), (first, second)
    long = len(first) + len(second) > LONGEST_IN_STATE
    token = visit.hold(texts, first.__sizeof__() + second.__sizeof__()) if long else ""
    visit.release(intake.long_text)
    intake.long_text, intake.texts, intake.editing = token, ("", "") if long else texts, False


def keep_files(visit: Visit, first: File | None, second: File | None) -> None:
    intake = visit.local(Intake)
    before, after = ({file[1] for file in files if file} for files in (intake.files, (first, second)))
    for token in before - after:
        visit.release(token)
    visit.state.holds = [*visit.state.holds, *(after - before)]
    intake.files = first, second


def begin(visit: Visit, source: Any, **implied: str) -> None:
    """Read something new."""
    intake = visit.local(Intake)
    if source not in ("files", ""):
        keep_files(visit, None, None)
    intake.source, intake.implied, intake.corrections = source, implied, {}
    read_again(visit)


def read_again(visit: Visit) -> None:
    """A short read is answered in this request."""
    intake = visit.local(Intake)
    visit.release(intake.work)
    intake.work, intake.step = "", None
    if intake.source:
        read, size = _reader(visit, intake)
        intake.work = visit.hold(work := Work(), 0)
        work.start(intake.work, read, size)
        work.done.wait(_PROMPT_SECONDS)


def current_work(visit: Visit) -> Work | None:
    """After a restart or a long absence, read again what is still at hand, and say what is not."""
    intake = visit.local(Intake)
    lost_text = bool(intake.long_text) and not holdings.has(intake.long_text)
    lost_files = any(file and not holdings.has(file[1]) for file in intake.files)
    if lost_text:
        keep_texts(visit, "", "")
    if lost_files:
        keep_files(visit, None, None)
    if lost_text or lost_files:
        visit.notify(InputError("data.gone"), "error")
        if lost_files or intake.source == "text":
            begin(visit, "")
    if intake.source == "launch" and not visit.launched_files:
        begin(visit, "")
    if visit.launched_files and not intake.edition:
        intake.edition, intake.source = 1, intake.source or "launch"
    with suppress(InputError):
        if intake.source and not holdings.has(intake.work):
            step = intake.step
            read_again(visit)
            intake.step = step
        return holdings.held(intake.work, Work)
    return None


def _reader(visit: Visit, intake: Intake) -> tuple[Reader, int]:
    """The read, and the size of its input."""
    keywords: dict[str, Any] = intake.implied | intake.corrections
    if intake.source == "text":
        first, second = texts_of(intake)
        return lambda progress: read_text(first, second, progress=progress, **keywords), len(first) + len(second)
    if intake.source in ("digits", "topics"):
        example: Trained = "digits" if intake.source == "digits" else "topics"

        def train(progress: Progress) -> Data:
            return read_files(Upload(f"{example}.csv", predictions_file(example)), progress=progress, **keywords)

        return train, 0
    files = [(file[0], holdings.held(file[1], bytes)) for file in intake.files if file] or visit.launched_files
    uploads, ordered = [Upload(*file) for file in files], intake.ordered
    # A workbook is packed, so its size says little.
    size = sum(len(content) * (10 if content.startswith(b"PK") else 1) for _, content in uploads)
    return lambda progress: read_files(*uploads, progress=progress, ordered=ordered, **keywords), size
