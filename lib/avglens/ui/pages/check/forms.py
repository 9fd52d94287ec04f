"""What a visitor has typed on Check. Verdicts are never kept: each page judges the text afresh."""

import hashlib
from typing import ClassVar, Literal, cast, get_args

import msgspec

from avglens.metrics import Derivation
from avglens.teaching.checking.libraries import sources
from avglens.ui.state import links
from avglens.ui.state.editor import Editor
from avglens.ui.state.page_state import PageState

CheckMode = Literal["figure", "report", "steps", "solution", "printed"]
MODES: tuple[CheckMode, ...] = get_args(CheckMode)
RESULT = "result"  # the field for a figure itself, alone or as the last of its steps
_FORMS_KEPT = 24
_NO_FIGURE_READS = ("names", "rows", "pred2", "counts2", "digits", "more", "private", "origin")


class Form(msgspec.Struct, omit_defaults=True):
    """Its text, by field."""

    submitted: dict[str, str] = {}
    drafts: dict[str, str] = {}  # typed since, and kept so that leaving the form loses nothing
    data: str = ""  # the digest of the data that it was submitted for

    def text(self, field: str) -> str:
        return self.drafts.get(field, self.submitted.get(field, ""))


class Checking(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Checking"
    mode: CheckMode = "figure"
    forms: dict[str, Form] = {}  # the one typed in last comes last
    asked: str = ""  # the question whose answer was asked for
    source: str = ""  # where the number came from, if the visitor has said
    label_page: int = 0
    printed_row: int | None = None

    def form_to_fill(self, name: str) -> Form:
        self.forms[name] = self.forms.pop(name, Form())
        if len(self.forms) > _FORMS_KEPT:
            del self.forms[next(other for other in self.forms if other not in ("report", "printed"))]
        return self.forms[name]


def form_name(state: PageState, mode: CheckMode) -> str:
    return f"{mode}-{figure_key(state.picked)}" if mode in ("figure", "steps") else mode


def figure_key(derivation: Derivation) -> str:
    """Unlike its id, this survives a label's renaming or translation."""
    return f"{derivation.row}{'' if derivation.at is None else derivation.at}-{derivation.metric}"


def data_digest(state: PageState) -> str:
    """Changes with whatever can change a figure."""
    parts = [value for name, value in msgspec.structs.asdict(state.board).items() if name not in _NO_FIGURE_READS]
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:12]


def answers_for_data(state: PageState, form: Form) -> dict[str, str]:
    """What was submitted, unless the data has changed since."""
    return form.submitted if form.data == data_digest(state) else {}


def question(state: PageState) -> str:
    """Other data, another figure or Hide answers makes it another question, whose answer is covered again."""
    return f"{data_digest(state)} {figure_key(state.picked)} {state.tab.hide}"


def read_link(editor: Editor, parameters: links.Parameters) -> None:
    checking = editor.tab_record(Checking)
    checking.mode = cast(CheckMode, links.choice(parameters, "way", MODES, "figure"))
    checking.source = links.choice(parameters, "source", sources(), "")


def write_link(state: PageState) -> links.Pairs:
    checking = state.tab_record(Checking)
    way: links.Pairs = [] if checking.mode == "figure" else [("way", checking.mode)]
    return [*way, ("source", checking.source)] if checking.source else way
