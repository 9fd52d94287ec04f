"""A pasted call of a scikit-learn metric says which lists are scored, and with which keywords."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from avglens.errors import InputError
from avglens.reading.arguments import ARGUMENTS
from avglens.reading.choices import ASK, Reading, Sentence
from avglens.reading.literals import CLOSER, Parser, Token
from avglens.reading.names import role

# The fuller account comes first. roc_auc_score and the like are missing because they do not score predicted labels.
_METRICS = (
    "classification_report",
    "precision_recall_fscore_support|(?:f1|fbeta|precision|recall)_score",
    "(?:(?:balanced_)?accuracy|jaccard|cohen_kappa)_score",
)
WITH_LISTS = re.compile(rf"\b(?:{'|'.join(_METRICS)})\(\s*(?:\w+ *= *)?\[")
_TRUTHFUL = {"true": 2, "label": 1, "pred": -1, "score": -1}


class Passed(NamedTuple):
    name: str
    value: Any  # None for a name that the text does not define
    line: int


class Call(NamedTuple):
    rank: int
    text: str
    passed: dict[str, Passed] | InputError  # a refusal counts only if this call is the one that is read

    @property
    def idle(self) -> bool:
        """Whether it passes nothing that the text holds, as in the body of a function."""
        return isinstance(self.passed, dict) and all(one.value is None for one in self.passed.values())


def calls_in(parser: Parser, line: list[Token], variables: dict[str, Any]) -> Iterator[Call]:
    for at, (name, after) in enumerate(pairwise(line)):
        if after.text != "(":
            continue
        for rank, pattern in enumerate(_METRICS):
            if re.fullmatch(pattern, name.text.rpartition(".")[2]):
                parts, end = _split(line[at + 2 :])
                text = " ".join(parser.text[name.at : (end or line[-1]).at + 1].split())
                try:
                    yield Call(rank, text, _arguments(parser, parts, variables))
                except InputError as error:
                    yield Call(rank, text, error)


def chosen(calls: list[Call], reading: Reading) -> dict[str, Passed] | None:
    """What the call passes. Calls that differ only in `average` and the like are one."""
    calls = [call for call in calls if not call.idle] or calls
    best = min((call.rank for call in calls), default=0)
    distinct: dict[object, Call] = {}
    for call in calls:
        if call.rank == best:
            passed = {} if isinstance(call.passed, InputError) else call.passed
            distinct.setdefault(repr(sorted((key, one.value) for key, one in passed.items())), call)
    if not distinct:
        return None
    options = dict(enumerate(distinct.values(), 1))
    texts = {number: f"{number}. {call.text[:120]}" for number, call in options.items()}
    call = options[reading.decide("call", texts) if len(options) > 1 else 1]
    if isinstance(call.passed, InputError):
        raise call.passed
    return call.passed


def scored(passed: dict[str, Passed], reading: Reading) -> list[Passed]:
    """The truth and the predictions; or nothing, if the call is about lists that are not in this text."""
    sides = [passed[side] for side in ("y_true", "y_pred") if side in passed]
    if reading.side or len(sides) < 2 or all(side.value is None for side in sides):
        return []
    for side in sides:
        if side.value is None:
            raise InputError("reading.undefined", line=side.line, text=side.name)
    first, second = (side.name for side in sides)
    if _TRUTHFUL.get(role(first), 0) < _TRUTHFUL.get(role(second), 0):
        options = {
            "names": Sentence("call_order.names", name=second),
            "written": Sentence("call_order.written", name=first),
        }
        if reading.decide("call_order", options, ASK, first=first, second=second) == "names":
            sides.reverse()
    return [sides[0], sides[1]._replace(name=f"{second} (2)")] if first == second else sides


def _split(tokens: list[Token]) -> tuple[list[list[Token]], Token | None]:
    """The tokens of each argument, and the closing bracket."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text in CLOSER) - (token.text in CLOSER.values())
        if depth < 0:
            return parts, token
        if token.text == "," and not depth:
            parts.append([])
        elif token.kind != "newline":
            parts[-1].append(token)
    return parts, None


def _arguments(parser: Parser, parts: list[list[Token]], variables: dict[str, Any]) -> dict[str, Passed]:
    passed = {}
    for at, part in enumerate(filter(None, parts)):
        keyword, tokens = ("y_true", "y_pred", "")[min(at, 2)], part
        if len(part) > 2 and part[1].text == "=":
            keyword, tokens = part[0].text, part[2:]
        if keyword in ("y_true", "y_pred", *ARGUMENTS) and tokens[0].text != "None":
            passed[keyword] = _value(parser, keyword, tokens, variables)
    return passed


def _value(parser: Parser, keyword: str, tokens: list[Token], variables: dict[str, Any]) -> Passed:
    start, line = tokens[0], parser.text.count("\n", 0, tokens[0].at) + 1
    source = parser.text[start.at : tokens[-1].at + len(tokens[-1].text)]
    refusal = InputError("reading.computed", line=line, text=source[:60])
    field = re.fullmatch(r"""(\w+)(?:\.(\w+)|\[["'](.+)["']\])""", source)
    if field and isinstance(frame := variables.get(field[1], {}), dict) and keyword != "zero_division":
        name = field[2] or field[3]
        value = frame.get(name)
    else:
        inner = Parser("\n" * (line - 1) + source)  # so that a refusal names the right line
        while inner.token.kind == "newline":
            inner.take()
        name, value = keyword, inner.value()
        if inner.token.kind != "end":
            raise refusal
        if keyword == "zero_division":
            value = [value]
        elif isinstance(value, str):
            name, value = value, variables.get(value)
    absent = value is None and keyword not in ARGUMENTS and name.partition(".")[0] not in variables
    if not (absent or (value and isinstance(value, list))):
        raise refusal
    return Passed(name, value, line)
