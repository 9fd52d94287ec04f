"""The verdict on a pasted report."""

from dataclasses import replace
from typing import NamedTuple

from avglens.errors import InputError
from avglens.locales import Message
from avglens.teaching.checking.printed.checks import Checks
from avglens.teaching.checking.printed.findings import Finding, Findings, span
from avglens.teaching.checking.printed.names import SUPPORT
from avglens.teaching.checking.printed.notes import missing_support, mix_ups, named_average, reading_notes
from avglens.teaching.checking.printed.rows import PrintedRow, printed_rows
from avglens.teaching.checking.printed.suspects import Suspect, suspects
from avglens.teaching.checking.printed.tables import read_table

_UNROUNDED = 10  # beside a score with this many decimals, 0.7 is likely to mean exactly 0.7


class Audit(NamedTuple):
    rows: list[PrintedRow]
    findings: list[Finding]
    suspects: list[Finding]  # each number that could alone explain every failed check, with the range it would need
    blamed: Finding | None  # the suspect, where nothing else explains them
    notes: list[Message]
    unread: list[str]  # lines with a digit that are no part of the table
    doubt: Message | None  # the numbers fit under one reading and not under another

    @property
    def inconsistent(self) -> list[PrintedRow]:
        """The blamed number's row, or else every row with a failed check."""
        return list(dict.fromkeys(finding.row for finding in self.findings if finding.status == "inconsistent"))


def check_printed(text: str) -> Audit:
    """Raises InputError where the text holds no report, more than one, or a row that cannot be read."""
    table = read_table(text)
    rows, notes = printed_rows(table), list(reading_notes(table))
    whole = all((n := row.numbers[SUPPORT]) and n.decimals == 0 for row in rows if row.row == "label")
    if unnamed := [row for row in rows if row.row == "average"]:
        as_macro = Checks([row._replace(row="macro") if row.row == "average" else row for row in rows], whole=whole)
        for row in unnamed:
            rows[row.place], said = named_average(as_macro, row)
            notes += said
    checks, doubt = _checked(rows, whole=whole)

    findings = list(Findings(checks))
    found = [_as_finding(suspect) for suspect in suspects(checks)]
    # No mix-up of averages explains a label's row that fails by itself.
    mixed = [] if len(found) == 1 and checks.own_failures[:, checks.is_label].any() else list(mix_ups(checks))
    notes += [message for _, message in mixed]
    missing = missing_support(checks)
    if missing and not found and _from_dict(rows):
        raise InputError("printed.refusal.lost_row", **missing)
    if missing:
        notes.append(Message("printed.note.missing", **missing))
    blamed = found[0] if len(found) == 1 and all(row == found[0].row for row, _ in mixed) else None
    return Audit(rows, _blaming(findings, blamed) if blamed else findings, found, blamed, notes, table.unread, doubt)


def _checked(rows: list[PrintedRow], *, whole: bool) -> tuple[Checks, Message | None]:
    """Where two readings are possible and only one fits, nothing is flagged and the doubt is stated."""
    checks = Checks(rows, whole=whole)
    if checks.failed.any():
        if whole and _drops_zeros(rows) and not (weighted := Checks(rows, whole=False)).failed.any():
            return weighted, Message("printed.doubt.weights")
    elif any(n and n.decimals >= _UNROUNDED for row in rows for n in row.numbers[:SUPPORT]):
        unrounded = Checks([_unrounded(row) for row in rows], whole=False)
        if unrounded.failed.any():
            found = [_as_finding(suspect).message for suspect in suspects(unrounded)]
            return checks, Message("printed.doubt.rounding", suspect=found[0] if len(found) == 1 else "")
    return checks, None


def _unrounded(row: PrintedRow) -> PrintedRow:
    scores = [n and n._replace(decimals=max(n.decimals, _UNROUNDED)) for n in row.numbers[:SUPPORT]]
    return row._replace(numbers=(*scores, row.numbers[SUPPORT]))


def _drops_zeros(rows: list[PrintedRow]) -> bool:
    """Weighted supports print as 6.0, but whatever prints a score of 0.50 as 0.5 prints them as 6."""
    scores = [number.text.replace(",", ".").rstrip("%") for row in rows for number in row.numbers[:SUPPORT] if number]
    decimals = [score.partition(".")[2] for score in scores if score.lower() != "nan"]
    return len(set(map(len, decimals))) > 1 and not any(digits.endswith("0") for digits in decimals)


def _from_dict(rows: list[PrintedRow]) -> bool:
    return any(row.name == "accuracy" and (row.repeats_accuracy or not row.numbers[SUPPORT]) for row in rows)


def _as_finding(suspect: Suspect) -> Finding:
    row, column, bounds = suspect
    number = row.numbers[column]
    assert number
    metric = Message(f"common.metric.{row.metric(column)}")
    message = Message(
        "printed.finding.suspect", row=row.name, metric=metric, printed=number.text, span=span(number, bounds)
    )
    return Finding(row, column, "inconsistent", message, bounds=bounds)


def _blaming(findings: list[Finding], blamed: Finding) -> list[Finding]:
    """The blamed number is the only inconsistent one. Where it has a failed check of its own, that one stays."""
    others = [
        finding for finding in findings if (finding.row.place, finding.column) != (blamed.row.place, blamed.column)
    ]
    own = [finding for finding in findings if finding.row is blamed.row and finding.column == blamed.column]
    others = [replace(finding, status="follows") if finding.status == "inconsistent" else finding for finding in others]
    kept = replace(own[0], bounds=blamed.bounds) if own and own[0].status == "inconsistent" else blamed
    return sorted([*others, kept], key=lambda finding: (finding.row.place, finding.column))
