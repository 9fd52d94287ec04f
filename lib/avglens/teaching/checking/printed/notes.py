"""What is said of a report as a whole: how it was read, and which known mix-up would explain a row."""

from collections.abc import Iterator

from avglens.locales import Message
from avglens.teaching.checking.arithmetic import written
from avglens.teaching.checking.printed.checks import Checks, blanks
from avglens.teaching.checking.printed.names import F1, METRICS, PRECISION, RECALL, SUPPORT
from avglens.teaching.checking.printed.ranges import f1_range, overlap
from avglens.teaching.checking.printed.rows import PrintedRow
from avglens.teaching.checking.printed.tables import Table

_AVERAGES = ("macro", "weighted", "micro")


def reading_notes(table: Table) -> Iterator[Message]:
    if not table.header:
        yield Message("printed.note.no_header")
        return
    if others := [heading for heading, kind in table.header.figures if kind not in METRICS]:
        yield Message("printed.note.other_columns", columns=", ".join(others))
    if ("准确率", "precision") in table.header.figures:
        yield Message("printed.note.as_precision", heading="准确率")


def named_average(checks: Checks, row: PrintedRow) -> tuple[PrintedRow, list[Message]]:
    """A row called only "Average" is judged as the average that fits most of its numbers."""
    misses = {kind: int((~checks.fits_as(row, kind)[:SUPPORT]).sum()) for kind in _AVERAGES}
    best = min(_AVERAGES, key=misses.__getitem__)
    notes = [_as_average("unnamed_fits", row, kind) for kind in _AVERAGES if not misses[kind]]
    if notes and checks.extremes is not None and best != "macro":
        notes = [Message("printed.note.unnamed_unchecked", row=row.name)]
    elif checks.extremes is not None:
        notes = notes[:1]
    if blanks(row)[:SUPPORT].all():
        return row._replace(row=best), []
    return row._replace(row=best), notes or [_as_average("unnamed_nearest", row, best)]


def mix_ups(checks: Checks) -> Iterator[tuple[PrintedRow, Message]]:
    """Rows that fail under their own name and fit under another."""
    for row in checks.summaries:
        failed = checks.summary_failures[:SUPPORT, row.place]
        if row.row not in _AVERAGES or not failed.any() or checks.extremes is not None:
            continue
        for kind in _AVERAGES:
            known = kind != "micro" or not checks.sums["unknown_false_alarms"]
            if known and checks.fits_as(row, kind)[:SUPPORT].all():
                yield row, _as_average("other_average", row, kind)
        ranges = checks.ranges[..., [row.place]]
        only_f1 = row.row != "micro" and failed.tolist() == [False, False, True] and all(row.numbers[:SUPPORT])
        if only_f1 and overlap(ranges[:, F1], f1_range(ranges[:, PRECISION], ranges[:, RECALL])):
            yield row, Message("printed.note.f1_of_averages", row=row.name)


def missing_support(checks: Checks) -> dict[str, str]:
    """The two totals, where every summary row counts the same number of samples and the label rows count fewer."""
    printed = [(row, number) for row in checks.summaries if (number := row.numbers[SUPPORT])]
    totals = [(row, number) for row, number in printed if not row.repeats_accuracy]
    counted = float(checks.sums["support"].mean())
    if len({number.value for _, number in totals}) != 1:
        return {}
    row, total = totals[0]
    short = checks.summary_failures[SUPPORT, row.place] and counted < total.value
    return {"counted": written(counted), "total": total.text} if short else {}


def _as_average(key: str, row: PrintedRow, kind: str) -> Message:
    return Message(f"printed.note.{key}", row=row.name, average=Message(f"common.average.{kind}"))
