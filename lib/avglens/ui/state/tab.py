"""What a visitor's browser keeps and sends with each request, so that a restart of the server loses nothing."""

import contextlib
from typing import ClassVar, Protocol, TypeVar

import msgspec

from avglens.ui.state.history import BoardHistory

MAIN_BOARD = "main"


class TabState(msgspec.Struct, omit_defaults=True):
    """Lasts as long as the browser's tab, reloads included."""

    boards: dict[str, BoardHistory] = msgspec.field(default_factory=dict, name="desks")  # as open tabs have stored it
    lang: str = ""  # "" follows the browser
    present: bool = False
    hide: bool = False
    revealed: list[str] = []  # with `hide`, the figures whose number shows
    step: int | None = None  # how far the picked figure's working has been stepped through
    drawer: str = ""  # the open panel under the toolbar
    export: str = ""  # the format in which the working is on offer for copying
    pages: dict[str, msgspec.Raw] = {}  # each page's own record
    holds: list[str] = []  # this visitor's tokens in the MemoryStore


class Record(Protocol):
    """A msgspec Struct in which a page remembers something."""

    key: ClassVar[str]  # what it is stored under, whatever the class is called


R = TypeVar("R", bound=Record)


class Records:
    """Records by key. One is decoded when a page asks for it, and the others pass through as they are."""

    def __init__(self, encoded: dict[str, msgspec.Raw]) -> None:
        self._encoded = encoded
        self._decoded: dict[str, Record] = {}

    @property
    def was_used(self) -> bool:
        return bool(self._decoded)

    def get(self, kind: type[R]) -> R:
        record = self._decoded.get(kind.key)
        if not isinstance(record, kind):
            record = self._decoded[kind.key] = _decode(self._encoded.get(kind.key, b"{}"), kind)
        return record

    def encode(self) -> dict[str, msgspec.Raw]:
        return self._encoded | {key: msgspec.Raw(msgspec.json.encode(record)) for key, record in self._decoded.items()}


class BrowserState:
    """All that one request brings from the browser."""

    def __init__(self, tab: str, progress: str, address: str) -> None:
        self.tab = _decode(tab, TabState)
        self.tab_records = Records(self.tab.pages)
        self.progress = Records(_decode(progress, dict[str, msgspec.Raw]))
        self.address = address  # the app's root URL

    def encode_tab(self) -> str:
        return msgspec.json.encode(msgspec.structs.replace(self.tab, pages=self.tab_records.encode())).decode()

    def encode_progress(self) -> str | None:
        """None where this request has not touched it."""
        return msgspec.json.encode(self.progress.encode()).decode() if self.progress.was_used else None


T = TypeVar("T")


def _decode(text: str | bytes | msgspec.Raw, kind: type[T]) -> T:
    """What another release wrote, and this one cannot read, gives way to the defaults."""
    with contextlib.suppress(msgspec.DecodeError):
        return msgspec.json.decode(text, type=kind)
    return msgspec.json.decode("{}", type=kind)
