"""The command's `--set keyword=value`, read and written."""

import csv
import json
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from avglens.errors import InputError
from avglens.locales import first_few, listed
from avglens.metrics import Dataset
from avglens.reading.plan import KEYWORDS, InputPlan, Keywords

OF_REPORT = {"digits": int, "zero_division": float, "beta": float, "labels": str}
_DEFAULTS = asdict(Keywords()) | asdict(InputPlan())
# A keyword such as `true_header` is `header` for one of two files.
_TYPES = {name: type(_DEFAULTS[name if name in _DEFAULTS else name.partition("_")[2]]) for name in KEYWORDS} | OF_REPORT
_TRUTHS = {"true": True, "false": False}
_NAMES_SHOWN = 12


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """Of two values for one keyword, the later holds."""
    keywords = {}
    for setting in settings:
        keyword, equals, text = setting.partition("=")
        if not equals or keyword not in _TYPES:
            raise InputError("command.setting", setting=setting, keywords=", ".join(sorted(_TYPES)))
        kind = _TYPES[keyword]
        try:
            keywords[keyword] = (
                _TRUTHS[text.lower()] if kind is bool else _unquoted(text) if kind is str else kind(text)
            )
        except (KeyError, ValueError):
            needed = keyword if keyword == "zero_division" else kind.__name__
            raise InputError(f"command.needs.{needed}", setting=setting) from None
    return keywords


def flag_for(keyword: str, value: object) -> str:
    """For a POSIX shell. Text that could not be copied from a terminal, such as a tab, is written as in JSON."""
    is_plain = isinstance(value, str) and _prints_as_it_is(value) and not value.startswith('"')
    return "--set " + shlex.quote(f"{keyword}={value if is_plain else json.dumps(value)}")


def _prints_as_it_is(text: str) -> bool:
    encoding = sys.stderr.encoding
    return text.isprintable() and text.encode(encoding, "replace").decode(encoding) == text


def labels_in(text: str, dataset: Dataset) -> list[Any]:
    """The classes that `labels=a,b` names, read as a line of CSV."""
    by_name = {str(label): label for label in dataset.classes}
    names = (
        [text] if text in by_name else next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True)) or [""]
    )
    for name in names:
        if name not in by_name:
            raise InputError("command.label", name=name, names=listed(first_few(list(by_name), _NAMES_SHOWN)))
    return [by_name[name] for name in names]


def _unquoted(text: str) -> str:
    if text.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text))
    return text
