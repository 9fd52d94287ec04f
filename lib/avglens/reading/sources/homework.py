"""Values that each follow their name: `TP=40, FP=10` in homework, and `Predicted: a, Actual: b` in a log."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.column import texts
from avglens.reading.names import COUNT_NAMES, NOT_GIVEN, count_kind, counts_samples, is_numbered, is_plain, role
from avglens.reading.plan import Source
from avglens.reading.table import Table, numbered

_KIND = "|".join(COUNT_NAMES.values())
_NUMBER = r"-?\d+(?:[.,]\d+)*%?"
# In `TP + FP = 50` the number is not FP's, but in `TP=40 / FP=10` it is.
_STARTS = r"(?<![a-z+/])(?:(?<![+/] )|(?<=\d / ))"
_COUNT_AFTER = re.compile(
    rf"{_STARTS}(?P<kind>{_KIND})(?:[)）]|\s*[(（](?:{_KIND})[)）])?"
    r"(?:_(?P<label>\w+)|\((?P<inside>[^()\n]+)\)|(?P<digit>\d+)(?= ?=))?"
    rf"(?:数量?|个数)?[ \t*\"']*(?:[=:：＝为是有]|- |is|are|of)?[ \t*]*(?<![a-z]{{2}}\d)(?P<count>{_NUMBER})",
    re.I,
)
_COUNT_BEFORE = re.compile(
    rf"(?<![a-z\d_.])(?<!\d[, ])(?P<count>{_NUMBER}) ?个?(?P<kind>{_KIND})(?![a-z])(?P<label>)", re.I
)
# What makes a number only part of a count: `30 + 10`, `9 930`, `3k`, `1万`.
_GOES_ON = re.compile(
    rf"(?: *[-+*/×,]? *\d++(?! ?个?(?:{_KIND}))|(?!{_KIND})[a-z_]| ?[百千万亿]| (?:k|thousand|million)\b)", re.I
)
# The same with other signs, or with a name: `100 − 70`, `60 - TP`, `100 - (TP + FP)`. In `40 - FP=10` it separates.
_SUM_GOES_ON = re.compile(
    r" *[−÷^] *[\w(]| +x +\d| +times +(?:\d|as |the |[tf][pn]\b(?! *[=:]))"
    r"| *(?:(?:minus|plus|percent|\\times|\\cdot)\b|减去|加上|乘以|除以|[加减乘] ?\d)"
    r"| *[-–+*/×] *(?:\(? *(?:[tf][pn]s?|total|[a-z])\b(?= *(?:[-−–+*/×,;，；.)#]|$))|\( *\d+ *[-−+*/])",
    re.I | re.M,
)
_ONE_WORD = re.compile(r" *[-–+*/×] *[^\W\d]\w* *(?:[-+*/,;，；.#]|$)", re.M)
_DASH = re.compile(r" *[-–] *[^\W\d]")
_SPELT = (
    r"(?<![a-z])(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|dozen)(?![a-z])|[零两二三四五六七八九十百千万]"
)
_ANY_VALUE_AFTER = re.compile(
    rf"{_STARTS}(?P<kind>{_KIND})[)）]?(?:_\w+|\([^()\n]+\)|\d+)?[ \t*\"']*"
    rf"(?:[=:：＝≈~→为有]|-+>|equals\b|(?P<verb>是|(?:is|are|was|were)\b)|(?={_SPELT}))"
    r"[ \t*]*(?P<value>[^,;，；、。|\n]*)",
    re.I,
)
_ANY_VALUE_BEFORE = re.compile(rf"(?:{_SPELT}|\bno|一|\d(?=[ 个])) ?个?(?P<kind>{_KIND})(?![a-z]| ?[+/)])", re.I)
_OTHER_NUMBER = re.compile(r"(?<![a-zA-Z\d.])\d++(?:,\d{3})*+(?!\.\d|%)")
_DATE_OR_COURSE = re.compile(
    r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?/\d\d?/\d{4}|\d+(?::\d\d)+|\d{4} ?年|^[A-Z]{2,4} \d{3}\b", re.M
)
_CHANGED = re.compile(rf"(?<![a-z])({_KIND}) *(?:[-+*]=|= *\1\b)", re.I)
_SIDE = r"true|truth|actual|gold|gt|expected|target|label|real|pred|predict|predicted|prediction|output|guess|got"
_LOG_KEY = re.compile(
    rf"(?<![a-z_])(?P<name>(?:y_|ground[ _])?(?:{_SIDE})s?(?:[ _](?:label|class|value|tag)(?:e?s)?)?|y_test"
    r"|(?:真实|实际|预测)(?:标签|类别|值|结果)?|标签)\s*(?:[:：=]|(?=[{\[]))",
    re.I,
)
_IN_WORDS = re.compile(
    rf"^([^\t,;|\n]{{0,60}}?\b(?:{_SIDE})) ([^\s,:=]+)(?:,? but|,) ({_SIDE}) (?=[^\s,:=]+$)", re.I | re.M
)
_CODE = re.compile(r"^(?:for|def|import|from) |\bprint\(|^ *\w+ *= *[\w.]*[\[(]", re.M)
_NEXT_FIELD = re.compile(
    r"(?:[,;|，；\t]| -+>? | {2}| (?=\())\s*\(?[\w ]+\s*[:：=].*|\s+(?:\w+[:=]|with ).*|\s+\([\d.]+%?\)|\s+[✓✔✗✘✅❌].*"
)


def counts_table(text: str, source: Source) -> Table | None:
    """A row for each label. None unless three kinds of count are there, each with one number."""
    found = max((list(pattern.finditer(text)) for pattern in (_COUNT_AFTER, _COUNT_BEFORE)), key=len)
    if len(given := {count_kind(match["kind"]) for match in found}) < 3:
        return None
    if all(re.compile(r"[ \t]+\d+(?![\w.]| ?个?[a-z真假])", re.I).match(text, match.end()) for match in found[:3]):
        return None  # a table with a column for each label
    unfinished = _unfinished(text, found if found[0].re is _COUNT_AFTER else [])
    if fault := _CHANGED.search(text) or next(unfinished, None):
        raise InputError("reading.one_count", line=text.count("\n", 0, fault.start()) + 1, text=fault[0])
    rest = found[0].re.sub(";", text)
    if unread := next(_unread_counts(rest, found), None):
        raise InputError("reading.unread_count", text=unread[0].strip()[:60])
    if not given >= {"tp", "fp", "fn"}:
        raise InputError("reading.count_lengths")
    limits.check("labels", len(found) // 4)
    records: dict[str, dict[str, str]] = {}
    name, end = "", 0
    for match in found:
        kind = count_kind(match["kind"])
        if suffix := next(filter(None, map(match.groupdict().get, ("label", "inside", "digit"))), None):
            name = suffix
        elif not records or kind in records[name]:
            name = _heading(text[end : match.start()]) or str(len(records))
        if kind in records.setdefault(name, {}):
            raise InputError("reading.count_lengths")
        records[name][kind], end = re.sub(r",(?=\d{3}\b)", "", match["count"]), match.end()
    kinds = [kind for kind in COUNT_NAMES if kind in given]
    columns = {kind: texts(record.get(kind, "") for record in records.values()) for kind in kinds}
    totals, others = _other_numbers(rest)
    if len(totals) in (1, len(records)):  # for all labels, or for each
        columns["total"] = texts(totals * (len(records) // len(totals)))
    if len(records) > 1:
        return Table({"label": texts(records)} | columns, source)
    others = others if "total" in columns else totals + others
    return Table(columns | numbered(texts([number]) for number in others[:9]), source)


def _unfinished(text: str, found: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """`100 - sick` is a difference, unless a dash and a remark follow every count."""
    has_remarks = all(_DASH.match(text, match.end()) for match in found)
    patterns = [_GOES_ON, _SUM_GOES_ON] if has_remarks else [_GOES_ON, _SUM_GOES_ON, _ONE_WORD]
    return (match for match in found if any(pattern.match(text, match.end()) for pattern in patterns))


def _unread_counts(rest: str, found: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    """In the text around the counts that were read. `TN = ?` and `TN = true negatives` give no value."""
    times = Counter(count_kind(match["kind"]) for match in found)
    for match in _ANY_VALUE_AFTER.finditer(rest):
        is_talk = match["verb"] and times[count_kind(match["kind"])] == max(times.values())  # `FP is costly`
        value = match["value"].strip(" \t*\"'.)")
        explains = len(value.split()) > 2 or re.search(rf"(?<![a-z])(?:{_KIND})(?![a-z])|[一-鿿]{{4}}", value, re.I)
        has_number = re.match(rf"(?:\S+ )?(?:\d|{_SPELT})", value, re.I)
        if has_number or not (
            is_talk or explains or re.fullmatch(NOT_GIVEN, value, re.I) or value.endswith(("?", "？"))
        ):
            yield match
    # Beside `FN=20`, the words `one FN` are only talk.
    settled = times if found[0].re is _COUNT_AFTER else ()
    yield from (match for match in _ANY_VALUE_BEFORE.finditer(rest) if count_kind(match["kind"]) not in settled)


def _other_numbers(rest: str) -> tuple[list[str], list[str]]:
    """Those that are called the number of samples, and the others, which may be that too."""
    totals, others, rest = list[str](), list[str](), _DATE_OR_COURSE.sub(";", rest)
    for match in _OTHER_NUMBER.finditer(rest):
        before = re.split(r"[,;，；.(\n]", rest[max(0, match.start() - 30) : match.start()])[-1]
        if not is_numbered(before) or re.match(r" [a-z]+s\b", rest[match.end() :]):  # `Exercise: 200 patients`
            (totals if counts_samples(before) else others).append(match[0].replace(",", ""))
    return totals, others


def _heading(before: str) -> str:
    """The label that the last words before its counts name: `A` in `Class A:`."""
    lines = [line.strip(" \t->→=*•#:：,，;；.。|([（") for line in re.split(r"[\n;；。]", before)]
    heading = next(filter(None, reversed(lines)), "")
    return re.sub(r"^(?:for )?(?:(?:class|label|category)[ :]+|(?:类别|标签)[ ：:]*)(?=.)", "", heading, flags=re.I)


def log_table(top: str, content: bytes, source: Source) -> Table | None:
    """A row for each time that both sides are named. None for code, which names each side once or assigns to it."""
    keys = [key["name"].lower() for key in _LOG_KEY.finditer(top)]
    cells: dict[str, list[str]] = {name: [] for name in keys}
    in_turn = len(keys) > 2 and len(cells) == 2 and keys[0] != keys[1]
    if not in_turn or "pred" not in map(role, cells) or not any(map(is_plain, cells)) or _CODE.search(top):
        return None
    text = content.decode()
    for number, (key, following) in enumerate(pairwise([*_LOG_KEY.finditer(text), None])):
        assert key
        if number % 10_000 == 0:
            source.advance(key.start() / len(text))
        mine = cells.get(key["name"].lower())
        if mine is None or len(mine) > min(map(len, cells.values())):
            raise InputError("reading.unpaired", line=text.count("\n", 0, key.start()) + 1, text=key["name"])
        mine.append(_logged(text[key.end() : following.start() if following else None]))
    if len(set(map(len, cells.values()))) > 1:
        raise InputError("reading.unpaired", line=text.rstrip().count("\n") + 1, text=keys[0])
    columns = {name: texts(_without_full_stops(values)) for name, values in cells.items()}
    labels = [set(column.values) for column in columns.values()]
    for value in sorted(labels[0] ^ labels[1]):  # `cat WRONG`
        if " " in value and value.split()[0] in labels[0] | labels[1]:
            raise InputError("reading.logged_remark", text=value[:60], label=value.split()[0])
    return Table(columns, source, ends_open=not source.pasted and not text.endswith("\n"))


def with_colons(content: bytes) -> bytes:
    """A log of lines such as `Expected cat, got dog`, with a colon after each name. Other text stays as it is."""
    if not all(map(_IN_WORDS.match, content[:2_000].decode(errors="ignore").strip().split("\n")[:3])):
        return content
    return _IN_WORDS.sub(r"\1: \2, \3: ", content.decode()).encode()


def _without_full_stops(values: list[str]) -> list[str]:
    return [value[:-1] for value in values] if all(value.endswith((".", "。")) for value in values) else values


def _logged(after: str) -> str:
    """The value at the start of what follows its name."""
    if bracketed := re.match(r"\s*(?:\w+\()?(\[.*\]|\{.*\})", after, re.S):
        return bracketed[1]
    if wrapped := re.match(r"[ \t]*(?:tensor\((.*?)[,)]|'(.*?)'|\"(.*?)\")", after):
        return wrapped.expand(r"\1\2\3")
    value = _NEXT_FIELD.sub("", after.partition("\n")[0]).strip(" \t,;|，；").removesuffix("->")
    return value.strip().removesuffix(" -")
