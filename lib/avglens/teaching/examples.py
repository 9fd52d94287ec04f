"""The ready-made boards."""

import tomllib
from functools import cache
from pathlib import Path

from avglens.locales import say

FIRST = {"multilabel": "photos", "multiclass": "pets", "matrix": "mail", "counts": "two_classes"}


@cache
def example_data() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def example_parameters(name: str) -> dict[str, list[str]]:
    """The example as a link's parameters, named in the reader's language."""
    data = example_data()[name]
    rows = range(1, data["true"].count(",") + 2) if "true" in data else ()
    return {key: [value] for key, value in data.items()} | {
        "name": say(f"examples.{name}.labels").split(","),
        "row": [say(f"examples.{name}.row", number=number) for number in rows],
    }
