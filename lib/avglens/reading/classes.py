"""When two spellings are one label."""

import re
import unicodedata
from collections.abc import Iterable

from avglens.metrics.dataset import Label
from avglens.reading import limits
from avglens.reading.choices import Reading, Some

_WHOLE = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,17})(?:[.,]0*)?|[+-]?[0-9]\.[0-9]*[eE]\+?0[0-9]")


def classes_of(names: Iterable[str], reading: Reading) -> dict[str, Label]:
    """Whole numbers if all of them are, so that 1, 1.0 and True meet and 2 sorts before 10. Otherwise text."""
    distinct = list(dict.fromkeys(names))
    if all(name.lower() in ("true", "false") for name in distinct):
        return {name: name.capitalize() for name in distinct}
    numbers = {name: number for name in distinct if (number := _whole(name)) is not None}
    classes: dict[str, Label] = {name: " ".join(unicodedata.normalize("NFC", name).split()) for name in distinct}
    if len(numbers) == len(distinct):
        classes = dict(numbers)
    else:
        first: dict[str, Label] = {}
        merged = {name: first.setdefault(_loose(name), label) for name, label in classes.items()}
        if twins := [f"{merged[name]} / {name}" for name in distinct if merged[name] != classes[name]]:
            answer = reading.decide("spelling", ("merge", "keep"), labels=Some(twins))
            reading.note(f"spelling_{answer}", labels=Some(twins))
            classes = merged if answer == "merge" else classes
    limits.check("labels", len(set(classes.values())))
    return classes


def in_order(labels: Iterable[Label], reading: Reading) -> list[Label]:
    """As scikit-learn sorts them: '10' in quotes comes before '2'."""
    return sorted(labels, key=str) if reading.as_text else sorted(labels)


def _whole(name: str) -> int | None:
    if name.lower() in ("true", "false"):
        return int(name.lower() == "true")
    if not _WHOLE.fullmatch(name := name.replace("−", "-")):
        return None
    if "e" not in name.lower():
        return int(re.split("[.,]", name)[0])
    return int(float(name)) if float(name).is_integer() else None


def _loose(name: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split()).strip("'\"")
    return re.sub(r"^0*([0-9]+?)(?:\.0*)?$", r"\1", plain)
