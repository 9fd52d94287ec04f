"""Practice's worksheet form."""

import random
from typing import ClassVar, Literal

import msgspec

from avglens.errors import InputError
from avglens.teaching.exercises import LEVELS, TOPICS
from avglens.teaching.worksheets import (
    FIRST_HASHED_SET,
    MAX_SET,
    MAX_VARIANTS,
    MEDIA_TYPES,
    DocumentKind,
    FileFormat,
    Worksheet,
    document,
    file_name,
)
from avglens.ui.actions.action import action
from avglens.ui.state import links
from avglens.ui.state.editor import Editor

MOST = {"variants": MAX_VARIANTS, "set": MAX_SET}
_LEVEL_OF_A_LINKED_SET = 2  # where a link names a set and no level: stored links depend on it


def _any_set() -> int:
    return random.randint(FIRST_HASHED_SET, MAX_SET)


class WorksheetForm(msgspec.Struct):
    key: ClassVar[str] = "WorksheetForm"
    open: bool = False
    topics: list[str] = msgspec.field(default_factory=lambda: ["micro", "macro", "weighted", "samples"])
    level: int = LEVELS[0]
    variants: int = 4
    set: int = msgspec.field(default_factory=_any_set)

    @property
    def worksheet(self) -> Worksheet:
        return Worksheet(self.topics, self.level, self.variants, self.set)


@action
def open_worksheet(editor: Editor, on: bool) -> None:
    editor.tab_record(WorksheetForm).open = on


@action
def set_worksheet_topic(editor: Editor, topic: str, on: bool) -> None:
    form = editor.tab_record(WorksheetForm)
    form.topics = [each for each in TOPICS if (on if each == topic else each in form.topics)]


@action
def set_worksheet_level(editor: Editor, level: int) -> None:
    if level in LEVELS:
        editor.tab_record(WorksheetForm).level = level


@action
def set_worksheet_number(editor: Editor, name: Literal["variants", "set"], typed: str) -> None:
    try:
        setattr(editor.tab_record(WorksheetForm), name, _number(name, typed))
    except ValueError:
        raise InputError(f"worksheet.error.{name}", most=MOST[name]) from None


@action
def shuffle_worksheet(editor: Editor) -> None:
    editor.tab_record(WorksheetForm).set = _any_set()


@action
def download_worksheet(editor: Editor, fields: dict[str, str]) -> None:
    """Reads the numbers again, so that one that was refused does not give way to an older one unseen."""
    set_worksheet_number(editor, "variants", fields["variants"])
    set_worksheet_number(editor, "set", fields["set"])
    if "file" in fields:  # Enter in a field only saves it
        part, suffix = msgspec.convert(fields["file"].split("."), tuple[DocumentKind, FileFormat])
        worksheet = editor.tab_record(WorksheetForm).worksheet
        text = document(worksheet, part, suffix, editor.address)
        editor.effects.download(file_name(worksheet, part, suffix), text, MEDIA_TYPES[suffix])


def read_level(parameters: links.Parameters, default: int) -> int:
    return int(links.choice(parameters, "level", map(str, LEVELS), str(default)))


def read_worksheet_link(editor: Editor, parameters: links.Parameters) -> None:
    form = editor.tab_record(WorksheetForm)
    form.topics = links.value(parameters, "topics", _topics, form.topics)
    form.level = read_level(parameters, _LEVEL_OF_A_LINKED_SET if "set" in parameters else form.level)
    form.variants = links.value(parameters, "variants", lambda text: _number("variants", text), form.variants)
    form.set = links.value(parameters, "set", lambda text: _number("set", text), form.set)


def worksheet_link(form: WorksheetForm) -> links.Pairs:
    numbers = [(name, str(getattr(form, name))) for name in ("level", *MOST)]
    return [("worksheet", "1"), ("topics", ",".join(form.topics)), *numbers]


def _number(name: str, text: str) -> int:
    if not 1 <= (number := int(text)) <= MOST[name]:
        raise ValueError(text)
    return number


def _topics(text: str) -> list[str]:
    return sorted({topic.strip() for topic in text.split(",") if topic.strip()}, key=TOPICS.index)
