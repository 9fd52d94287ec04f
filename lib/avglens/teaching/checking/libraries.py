"""Which libraries behave as a slip does. The rules are data, in libraries.toml; no library is imported."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from avglens.metrics import SCORES
from avglens.teaching.checking.arithmetic import Method
from avglens.teaching.checking.calculation import TP, Calculation
from avglens.teaching.checking.slips.case import Case, Guess

HAND = "hand"
Undefined = Literal["zero", "nan", "no_hit"]


class LibraryCall(NamedTuple):
    key: str  # what `source=` takes
    name: str
    version: str  # the one that was measured
    call: str
    fix: str  # the call that gives scikit-learn's number; "" where none was measured


class _Call(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """libraries.toml describes the fields."""

    call: str
    forms: tuple[str, ...] = ()
    where: dict[str, str | bool] = {}
    kinds: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    metrics: tuple[str, ...] = SCORES
    undefined: Undefined | None = None
    by_default: bool = True


class Library(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    version: str
    undefined: Undefined
    differs: tuple[_Call, ...]
    agrees: tuple[_Call, ...] = ()
    words: dict[str, dict[str, str]] = {}


@cache
def libraries() -> dict[str, Library]:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return msgspec.convert(data, dict[str, Library])


def sources() -> tuple[str, ...]:
    return (HAND, *libraries())


def calls_behind(case: Case, guess: Guess) -> tuple[LibraryCall, ...]:
    """One for each library that does this: the stated source, then those that do it by default."""
    # The libraries were measured without sample weights or `labels`.
    if not case.programs or case.figure.tally.weights is not None or not case.has_every_label:
        return ()
    calls, asked_for = [], set()
    for key, library in libraries().items():
        if rule := next((rule for rule in library.differs if _describes(library, rule, case, guess)), None):
            fixes = [
                fix for fix in library.agrees if _applies(fix, case) and _fills_alike(library, fix, case, case.right)
            ]
            fix = _spelt(library, fixes[0], case, case.row) if fixes else ""
            call = _spelt(library, rule, case, str(guess.reason.values.get("row", case.row)))
            calls.append(LibraryCall(key, library.name, library.version, call, fix))
            if not rule.by_default:
                asked_for.add(key)
    return tuple(sorted(calls, key=lambda call: (call.key != case.source, call.key in asked_for)))


def _describes(library: Library, rule: _Call, case: Case, guess: Guess) -> bool:
    if guess.form not in rule.forms or not _applies(rule, case):
        return False
    if any(guess.reason.values.get(name) != value for name, value in rule.where.items()):
        return False
    return guess.code == "zero_division" or _fills_alike(library, rule, case, guess.method)


def _applies(rule: _Call, case: Case) -> bool:
    kinds = {"multilabel"} if case.dataset.multilabel else {"multiclass", "binary" if case.is_binary else "many"}
    return (
        case.figure.metric in rule.metrics
        and (not rule.rows or case.row in rule.rows)
        and (not rule.kinds or not kinds.isdisjoint(rule.kinds))
    )


def _fills_alike(library: Library, rule: _Call, case: Case, method: Method) -> bool:
    """Whether the library would treat this method's 0/0 as the method does."""
    groups = method if isinstance(method, Calculation) else case.right
    undefined = rule.undefined or library.undefined
    if undefined == "no_hit" and case.is_f:
        return bool(groups.counts[:, TP].all())
    return (undefined == "zero" and groups.fill == 0) or bool(groups.ratios[1].all())


def _spelt(library: Library, rule: _Call, case: Case, row: str) -> str:
    kind = "multilabel" if case.dataset.multilabel else "multiclass"
    words = {name: by_metric.get(case.figure.metric, "") for name, by_metric in library.words.items()}
    average = "average=None" if row == "label" else f'average="{row}"'
    return rule.call.format(kind=kind, Kind=kind.title(), average=average, **words)
