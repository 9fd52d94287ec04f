"""`avglens FILE --print`: the report and its findings, with no server."""

import json
import math
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from avglens.errors import InputError
from avglens.hosts.settings import OF_REPORT, flag_for, labels_in, read_settings
from avglens.locales import say
from avglens.reading import Choice, Data, Progress, Question, Unread, Upload, read_files
from avglens.teaching.displays import report_markdown, report_text
from avglens.teaching.findings import findings
from avglens.teaching.notation import visible

_QUIET_SECONDS = 0.5  # a shorter read shows no progress
_NOT_SHOWN_BY = {"text": {"beta"}, "markdown": set(), "json": {"beta", "digits"}}


def printed(files: Sequence[str | Upload], form: str, settings: Sequence[str]) -> str:
    given = read_settings(settings)
    options = {keyword: value for keyword, value in given.items() if keyword in OF_REPORT}
    keywords = {keyword: value for keyword, value in given.items() if keyword not in OF_REPORT}
    with _progress_line() as progress:
        data = read_files(*files, progress=progress, **keywords)
    if "labels" in options:
        options["labels"] = labels_in(options["labels"], data.dataset)
    report, notes = data.explain(**options), [note for note in (data.taken, *data.notes) if note]
    for keyword, value in given.items():
        if not _has_effect(keyword, data, form):
            print("avglens:", say("command.no_effect", flag=flag_for(keyword, value)), file=sys.stderr)
    if form == "json":
        content = {"report": report.to_dict(), "findings": findings(report), "notes": notes, "keywords": data.keywords}
        return json.dumps(_strict(content), indent=2, allow_nan=False) + "\n"
    return (report_markdown if form == "markdown" else report_text)(report, notes)


def _has_effect(keyword: str, data: Data, form: str) -> bool:
    if keyword in OF_REPORT:
        return keyword not in _NOT_SHOWN_BY[form]
    return any(side + keyword in data.keywords for side in ("", "true_", "pred_"))


def refusal(error: InputError) -> str:
    """With the flags that answer a question, or that were in force when the read stopped."""
    if isinstance(error, Question):
        lines = [error.cause, say("command.add_one"), *_answers(error.choice)]
    elif isinstance(error, Unread) and error.choices:
        flags = " ".join(flag_for(choice.keyword, choice.value) for choice in error.choices)
        lines = [str(error), say("command.read_with", flags=flags)]
    else:
        lines = [str(error)]
    return "\n".join(map(visible, lines))


def _answers(choice: Choice) -> Iterator[str]:
    """A flag has its line to itself, so that the whole line can be pasted."""
    for option in choice.options:
        yield f"  {flag_for(choice.keyword, option.value)}"
        if option.text != str(option.value):
            yield f"      {option.text}"


@contextmanager
def _progress_line() -> Iterator[Progress | None]:
    start, shown = time.monotonic(), ""

    def show(share: float) -> None:
        nonlocal shown
        line = say("command.reading", percent=int(100 * share))
        if line != shown and time.monotonic() - start >= _QUIET_SECONDS:
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def _strict(part: Any) -> Any:
    """JSON has no nan."""
    if isinstance(part, dict):
        return {name: _strict(value) for name, value in part.items()}
    return None if isinstance(part, float) and math.isnan(part) else part
