"""The two ways in."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.choices import Progress, Reading, Sentence, Unread
from avglens.reading.data import Data
from avglens.reading.formats import file_table, text_table
from avglens.reading.layouts import interpret
from avglens.reading.table import Table


class Upload(NamedTuple):
    """A file that is only in memory."""

    name: str
    content: bytes


File = str | PathLike[str] | Upload


def read_text(text: str, pred_text: str | None = None, *, progress: Progress | None = None, **keywords: Any) -> Data:
    """Read pasted labels: both sides in one text, or the truth and the predictions in two. Nothing is executed.

    >>> read_text("y_true = [0, 0, 1, 2]; y_pred = [0, 1, 1, 1]").explain()["macro.f1"].exact
    Fraction(7, 18)
    """
    reading = Reading(keywords, progress).of(Sentence("source.text"), "")
    boxes = {"true": text, "pred": pred_text} if pred_text and pred_text.strip() else {"": text}
    limits.check("bytes", max(map(len, boxes.values())))
    tables = (
        text_table(box.encode(errors="replace"), reading.of(Sentence(f"source.{side or 'text'}"), side))
        for side, box in boxes.items()
    )
    return _finish(tables, reading, progress)


def read_files(
    path: File,
    pred_path: File | None = None,
    *,
    progress: Progress | None = None,
    ordered: bool = True,
    **keywords: Any,
) -> Data:
    """Read one file with both sides, or a truth file and a prediction file. `progress` is called with 0 to 1.

    With `ordered=False`, the names of two files or their columns must say which is which, or that is asked.
    """
    reading = Reading(keywords, progress).of(_name(path), "")
    reading.ordered = ordered
    files = {"": path} if pred_path is None else {"true": path, "pred": pred_path}
    tables = (file_table(_content(file), reading.of(_name(file), side)) for side, file in files.items())
    return _finish(tables, reading, progress)


def upload_of(file: File) -> Upload:
    return Upload(_name(file), _content(file))


def _finish(tables: Iterable[Table], reading: Reading, progress: Progress | None) -> Data:
    try:
        data = interpret(list(tables), reading)
    except Unread:
        raise
    except InputError as error:
        raise Unread(error.key, reading, **error.values) from None
    if progress:
        progress(1.0)
    return data


def _name(file: File) -> str:
    return file.name if isinstance(file, Upload) else Path(file).name


def _content(file: File) -> bytes:
    if isinstance(file, Upload):
        content = file.content
    else:
        try:
            limits.check("bytes", Path(file).stat().st_size)
            with Path(file).open("rb") as stream:
                content = stream.read(limits.LIMITS["bytes"] + 1)  # a pipe has no size
        except OSError as error:
            raise InputError("reading.unreadable", name=str(file), reason=error.strerror) from None
    limits.check("bytes", len(content))
    return content
