"""When two spellings are one label."""

import re
import unicodedata
from collections.abc import Iterable

from avglens.metrics.dataset import Label

_WHOLE = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,17})(?:[.,]0*)?|[+-]?[0-9]\.[0-9]*[eE]\+?0[0-9]")
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\0\xad\u200b-\u200f\ufeff]")  # a terminal's colours, and marks of no width


def classes_of(names: Iterable[str], merge: bool = False) -> dict[str, Label]:
    """Whole numbers if all of them are, so that 1, 1.0 and True meet and 2 sorts before 10. Otherwise text.

    With `merge`, names that are spelt almost alike take the first one's spelling.
    """
    distinct = list(dict.fromkeys(names))
    if all(name.lower() in ("true", "false") for name in distinct):
        return {name: name.capitalize() for name in distinct}
    numbers: dict[str, Label] = {name: number for name in distinct if (number := _whole(name)) is not None}
    if len(numbers) == len(distinct):
        return numbers
    texts: dict[str, Label] = {name: " ".join(unicodedata.normalize("NFC", name).split()) for name in distinct}
    first: dict[str, Label] = {}
    return {name: first.setdefault(loose(name), text) for name, text in texts.items()} if merge else texts


def loose(name: str) -> str:
    """What is left of a label without its case, its leading zeros and the punctuation around it."""
    if (number := _whole(name := _UNSEEN.sub("", name))) is not None:
        return str(number)
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())
    plain = plain.lstrip("'\"“‘*`").rstrip("'\"”’*`.。!,;:") or plain
    return re.sub(r"^0*([0-9]+?)(?:\.0*)?$", r"\1", re.sub(r"(?<=[a-z])-(?=[a-z])", " ", plain))


def _whole(name: str) -> int | None:
    if name.lower() in ("true", "false"):
        return int(name.lower() == "true")
    if not _WHOLE.fullmatch(name := name.replace("−", "-")):
        return None
    if "e" not in name.lower():
        return int(re.split("[.,]", name)[0])
    return int(float(name)) if float(name).is_integer() else None
