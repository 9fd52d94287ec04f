"""Values that each follow their name: `TP=40, FP=10` in homework, and `Predicted: a, Actual: b` in a log."""

import re
from itertools import pairwise

from avglens.errors import InputError
from avglens.reading import limits
from avglens.reading.cells import columns_of, texts
from avglens.reading.names import COUNT_NAMES, count_kind, is_plain, role
from avglens.reading.plan import Source
from avglens.reading.table import Table

_KIND = "|".join(COUNT_NAMES.values())
_NUMBER = r"-?\d+(?:[.,]\d+)*%?"
_COUNT_AFTER = re.compile(
    rf"(?<![a-z])(?P<kind>{_KIND})(?:[)）]|\s*[(（](?:{_KIND})[)）])?"
    r"(?:_(?P<label>\w+)|\((?P<inside>[^()\n]+)\)|(?P<digit>\d+)(?= ?=))?"
    rf"(?:数量?|个数)?[ \t*\"']*(?:[=:：＝为是有]|is|are|of)?[ \t*]*(?<![a-z]{{2}}\d)(?P<count>{_NUMBER})",
    re.I,
)
_COUNT_BEFORE = re.compile(rf"(?<![\w.])(?<!\d,)(?P<count>{_NUMBER}) ?个?(?P<kind>{_KIND})(?![a-z])(?P<label>)", re.I)
_CHANGED = re.compile(r"^[^\n#]*\b(?:tp|fp|fn|tn) *[-+*]=.*|^ *(tp|fp|fn|tn) *= *\1\b.*", re.I | re.M)
_SIDE = r"true|truth|actual|gold|gt|expected|target|label|real|pred|predict|predicted|prediction|output|guess"
_LOG_KEY = re.compile(
    rf"(?<![a-z_])(?P<name>(?:y_|ground[ _])?(?:{_SIDE})s?(?:[ _](?:label|class|value|tag)(?:e?s)?)?|y_test"
    r"|(?:真实|实际|预测)(?:标签|类别|值|结果)?|标签)\s*(?P<mark>[:：=]|(?=[{\[]))",
    re.I,
)
_NEXT_FIELD = re.compile(
    r"(?:[,;|，；\t]| -+>? | {2}| (?=\())\s*\(?[\w ]+\s*[:：=].*|\s+\w+[:=].*|\s+\([\d.]+%?\)|\s+[✓✔✗✘✅❌].*"
)


def counts_table(text: str, source: Source) -> Table | None:
    """A row for each label. None unless TP, FP and FN are all there, each with one number."""
    for pattern in sorted((_COUNT_AFTER, _COUNT_BEFORE), key=lambda pattern: -len(pattern.findall(text))):
        # In `TP + FP = 50` the number is not FP's.
        found = [
            m for m in pattern.finditer(text) if not re.search(r"[+/] ?$", text[max(0, m.start() - 2) : m.start()])
        ]
        if {count_kind(match["kind"]) for match in found} >= {"tp", "fp", "fn"}:
            break
    else:
        return None
    if changed := _CHANGED.search(text):
        raise InputError("reading.computed", line=text.count("\n", 0, changed.start()) + 1, text=changed[0][:60])
    if pattern is _COUNT_AFTER and all(
        re.match(r"[ \t]+\d+(?![\w.])(?! ?[a-z]+ ?[=:])", text[match.end() : match.end() + 30]) for match in found[:3]
    ):
        return None  # a table with a column for each label
    records: dict[str, dict[str, str]] = {}
    name, end = "", 0
    for match in found:
        kind = count_kind(match["kind"])
        limits.check("labels", len(records))
        if pattern is _COUNT_AFTER and re.match(
            r" *[-+*/×,] *\d+(?! ?个?[a-z真假]|\d)", text[match.end() : match.end() + 30], re.I
        ):
            raise InputError("reading.one_count", line=text.count("\n", 0, match.start()) + 1, text=match[0])
        if suffix := next(filter(None, map(match.groupdict().get, ("label", "inside", "digit"))), None):
            name = suffix
        elif not records or kind in records[name]:
            name = _heading(text[end : match.start()]) or str(len(records))
        if kind in records.setdefault(name, {}):
            raise InputError("reading.count_lengths")
        records[name][kind], end = match["count"], match.end()
    kinds = [kind for kind in COUNT_NAMES if kind != "tn" or all(kind in record for record in records.values())]
    columns = {kind: texts(record.get(kind, "") for record in records.values()) for kind in kinds}
    return Table({"label": texts(records)} | columns if len(records) > 1 else columns, source)


def _heading(before: str) -> str:
    """The label that the last words before its counts name: `A` in `Class A:`."""
    lines = [line.strip(" \t-*•#:：,，;；.。|([（") for line in re.split(r"[\n;；。]", before)]
    heading = next(filter(None, reversed(lines)), "")
    return re.sub(r"^(?:for )?(?:(?:class|label|category)[ :]+|(?:类别|标签)[ ：:]*)(?=.)", "", heading, flags=re.I)


def log_table(text: str, source: Source) -> Table | None:
    """A row for each time that both sides are named. None for code, which names each side once or assigns to it."""
    top = list(_LOG_KEY.finditer(text, 0, 20_000))
    names = list(dict.fromkeys(key["name"].lower() for key in top))
    if (
        len(top) < 3
        or len(names) != 2
        or top[0]["name"] == top[1]["name"]
        or not any(role(name) == "pred" for name in names)
    ):
        return None
    if top[0]["mark"] == "=" and re.match(r"\s*[\[(\w.]*[\[(]", text[top[0].end() : top[0].end() + 30]):
        return None
    if re.search(r"^(?:for|def|import|from) |\bprint\(", text[:20_000], re.M) or not any(map(is_plain, names)):
        return None
    cells: dict[str, list[str]] = {name: [] for name in names}
    for number, (key, following) in enumerate(pairwise([*_LOG_KEY.finditer(text), None])):
        assert key
        if number % 10_000 == 0:
            source.advance(key.start() / len(text))
        value = text[key.end() : following.start() if following else None]
        if bracketed := re.match(r"\s*(?:\w+\()?(\[.*\]|\{.*\})", value, re.S):
            value = bracketed[1]
        else:
            value = _NEXT_FIELD.sub("", value.partition("\n")[0]).strip(" \t,;|，；").removesuffix("->")
            value = re.sub(r"^(?:tensor\((.*)\)|'(.*)'|\"(.*)\")$", r"\1\2\3", value.strip().removesuffix(" -"))
        mine = cells.get(key["name"].lower())
        if mine is None or len(mine) > min(map(len, cells.values())):
            raise InputError("reading.unpaired", line=text.count("\n", 0, key.start()) + 1, text=key["name"])
        mine.append(value)
    if len(set(map(len, cells.values()))) > 1:
        raise InputError("reading.unpaired", line=text.rstrip().count("\n") + 1, text=names[0])
    return Table(dict(zip(names, columns_of(zip(*cells.values(), strict=True), source), strict=True)), source)
