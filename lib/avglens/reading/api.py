"""The two ways in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.choices import Progress
from avglens.reading.data import Data
from avglens.reading.layouts import read_tables
from avglens.reading.plan import KEYWORDS, Plan, Source
from avglens.reading.sources.formats import tables_in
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
    boxes = {"true": text, "pred": pred_text} if pred_text and pred_text.strip() else {"text": text}
    return _read([(Message(f"reading.source.{box}"), content) for box, content in boxes.items()], keywords, progress)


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
    files = [file for file in (path, pred_path) if file is not None]
    return _read([upload_of(file) for file in files], keywords, progress, ordered, use_arrow=True)


def read_uploads(
    uploads: list[Upload], keywords: Mapping[str, Any], progress: Progress, ordered: bool, use_arrow: bool
) -> Data:
    """For the app, whose host may have no pyarrow. A long CSV then takes longer, and Parquet is refused."""
    return _read([*uploads], keywords, progress, ordered, use_arrow)


def upload_of(file: File) -> Upload:
    if isinstance(file, Upload):
        return file
    try:
        limits.check("bytes", Path(file).stat().st_size)
        with Path(file).open("rb") as stream:
            return Upload(Path(file).name, stream.read(limits.LIMITS["bytes"] + 1))  # a pipe has no size
    except OSError as error:
        raise InputError("reading.unreadable", name=str(file), reason=error.strerror) from None


def _read(
    inputs: list[tuple[object, str | bytes]],
    given: Mapping[str, Any],
    progress: Progress | None,
    ordered: bool = True,
    use_arrow: bool = False,
) -> Data:
    for keyword in given.keys() - KEYWORDS:
        raise InputError("reading.keyword", keyword=keyword)
    plan = Plan(given={keyword: value for keyword, value in given.items() if value is not None})
    progress = progress or (lambda _: None)
    tables: list[Table] = []
    sides, reached = ("true", "pred") if len(inputs) > 1 else ("",), 0.0

    def advance(at: int, share: float) -> None:
        """Every call is passed on, since that is where a read is cancelled, but the share never falls."""
        nonlocal reached
        reached = max(reached, 0.9 * (at + min(share, 1)) / len(sides))
        progress(reached)

    for at, side in enumerate(sides):
        source = Source(inputs[0][0], side, isinstance(inputs[0][1], str), partial(advance, at), use_arrow)
        with plan.refusing():
            limits.check("bytes", len(inputs[0][1]))
            found, plan = tables_in(inputs.pop(0)[1], source, plan)  # so that it is freed once it has been read
        if isinstance(found, Data):
            break
        tables += found
        del found
        plan = replace(plan, previews=tuple(table.preview() for table in tables))
        source.advance(1)
    else:
        found = read_tables(tables, plan, ordered)
    progress(1.0)
    return found
