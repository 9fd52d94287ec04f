"""What a visitor has typed on Check. Verdicts are never kept: each page judges the text afresh."""

import hashlib
from typing import ClassVar, Literal

import msgspec

from avglens.metrics import Derivation
from avglens.ui.visit import Visit

Way = Literal["figure", "report", "steps", "printed"]
RESULT = "result"  # the field for a figure itself, alone or as the last of its steps
_SHEETS_KEPT = 24


class Sheet(msgspec.Struct, omit_defaults=True):
    """One form, by field."""

    submitted: dict[str, str] = {}
    drafts: dict[str, str] = {}  # typed since, and kept so that leaving the form loses nothing
    data: str = ""  # the stamp of the data that it was submitted for

    def text(self, field: str) -> str:
        return self.drafts.get(field, self.submitted.get(field, ""))


class Checking(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Checking"
    way: Way = "figure"
    sheets: dict[str, Sheet] = {}  # the one typed in last comes last
    asked: str = ""  # the question whose answer was asked for
    label_page: int = 0
    printed_row: int | None = None

    def to_write_on(self, name: str) -> Sheet:
        self.sheets[name] = self.sheets.pop(name, Sheet())
        if len(self.sheets) > _SHEETS_KEPT:
            del self.sheets[next(other for other in self.sheets if other not in ("report", "printed"))]
        return self.sheets[name]


def sheet_name(visit: Visit, way: Way) -> str:
    return f"{way}-{figure_key(visit.picked)}" if way in ("figure", "steps") else way


def figure_key(derivation: Derivation) -> str:
    """Unlike its id, this survives a label's renaming or translation."""
    return f"{derivation.row}{'' if derivation.at is None else derivation.at}-{derivation.metric}"


def data_stamp(visit: Visit) -> str:
    """Changes with whatever can change a figure."""
    board = visit.board
    parts = board.kind, board.true, board.pred, board.held, board.labels, board.sample_weight
    return hashlib.sha256(msgspec.json.encode((*parts, board.zero_division, board.beta))).hexdigest()[:12]


def question(visit: Visit) -> str:
    """Other data, another figure or Hide answers makes it another question, whose answer is covered again."""
    return f"{data_stamp(visit)} {figure_key(visit.picked)} {visit.state.hide}"
