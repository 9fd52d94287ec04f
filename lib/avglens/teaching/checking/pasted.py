"""Read a printed classification report, as people paste it."""

import re
from typing import NamedTuple

from avglens.errors import InputError
from avglens.teaching.checking.typed import FULL_WIDTH

MAX_LENGTH = 500_000

_SCORE = r"(?:[01](?:[.,]\d{1,40})?|nan)"
_SUPPORT = r"(?:\d{1,18}(?:\.\d{1,40})?(?:e[+-]\d\d)?|[1-9]\d{0,2}(?:,\d{3}){1,5})"
_HEADER = re.compile(r"precision recall f1[- _]?(?:score)? support", re.I)
_ROW = re.compile(rf"(.+) ({_SCORE}) ({_SCORE}) ({_SCORE}) ({_SUPPORT})", re.I)
# A DataFrame of the report's dict repeats accuracy in all four columns.
_ACCURACY = re.compile(rf"(.*accuracy) ({_SCORE})(?: ({_SUPPORT})| {_SCORE} {_SCORE} [01]\.\d+)", re.I)
_SUMMARY = re.compile(r"(.*?)(?:(micro|macro|weighted|samples)[ _]avg|avg ?/ ?total)", re.I)
_ROW_END = re.compile(
    rf"((?:accuracy {_SCORE}|(?: [01][.,]\d+| nan){{3}}) {_SUPPORT}) (?!\d+ (?:accuracy|m.cro))", re.I
)
_BROKEN_ROW = re.compile(r"(?:^| )[01][.,]\d+ [01][.,]\d+(?: |$)")
# Escapes left by showing the string without print(), colour codes, and the rules of a table.
_ESCAPED_NEWLINE, _DECORATION = re.compile(r"(?:\\r)?\\n"), re.compile(r"\x1b\[[\d;]*m|[|│]|\*\*|&nbsp;")


class PrintedRow(NamedTuple):
    row: str  # label, accuracy, micro, macro, weighted or samples
    name: str
    scores: tuple[str, ...]  # precision, recall and F1 as printed; accuracy has one
    support: str  # empty where none is printed


def read_rows(text: str) -> list[PrintedRow]:
    if len(text) > MAX_LENGTH:
        raise InputError("check.report.long", limit=f"{MAX_LENGTH:,}")
    text = _DECORATION.sub(" ", _ESCAPED_NEWLINE.sub("\n", text.translate(FULL_WIDTH)))
    *before, body = _HEADER.split(re.sub(r"[^\S\r\n]+", " ", text))
    if len(before) > 1:
        raise InputError("check.report.several")
    if len(body.strip().splitlines()) == 1:
        body = _ROW_END.sub("\\1\n", body)
    rows: list[PrintedRow] = []
    prefix = ""
    for line in (line.strip().rstrip("'\"`),; ") for line in body.splitlines()):
        if match := _ACCURACY.fullmatch(line):
            rows.append(PrintedRow("accuracy", "accuracy", (match[2],), match[3] or ""))
        elif match := _ROW.fullmatch(line):
            name, *scores, support = match.groups()
            row = "label"
            if summary := _SUMMARY.fullmatch(name):
                prefix, row = summary[1], (summary[2] or "weighted").lower()
                name = name.removeprefix(prefix)
            rows.append(PrintedRow(row, name, tuple(scores), support.replace(",", "")))
        elif (before or rows) and _BROKEN_ROW.search(line) and all(row.row == "label" for row in rows):
            raise InputError("check.report.broken", line=line[:80])  # skipping it would make the averages look wrong
    return _without_prefix(_checked(rows), prefix)


def _checked(rows: list[PrintedRow]) -> list[PrintedRow]:
    labels = sum(row.row == "label" for row in rows)
    if not labels:
        raise InputError("check.report.no_labels")
    if any(row.row == "label" for row in rows[labels:]):
        raise InputError("check.report.several")
    return rows


def _without_prefix(rows: list[PrintedRow], prefix: str) -> list[PrintedRow]:
    """What a logger put before "macro avg" stands before each label too, give or take the digits of the time."""
    pattern = re.compile(r"\d{1,20}".join(map(re.escape, re.split(r"\d+", prefix.strip()[:200]))) + " ?")
    return [
        row._replace(name=row.name[match.end() :] or row.name)
        if row.row == "label" and (match := pattern.match(row.name))
        else row
        for row in rows
    ]
