"""What a visitor's browser keeps and sends with each request, so that a restart of the server loses nothing."""

from typing import ClassVar, Protocol, TypeVar

import msgspec

from avglens.ui.state.board import Board
from avglens.ui.state.decoding import decode_stored
from avglens.ui.state.history import BoardHistory
from avglens.ui.state.packing import packed, unpacked
from avglens.ui.state.source import Source
from avglens.ui.state.style import Style

MAIN_BOARD = "main"


class TabState(msgspec.Struct, omit_defaults=True):
    """Lasts as long as the browser's tab, reloads included."""

    boards: dict[str, BoardHistory] = msgspec.field(default_factory=dict, name="desks")  # as open tabs have stored it
    lang: str = ""  # "" follows the browser
    present: bool = False
    next_views: list[str] = []  # in Present, the links that a clicker goes on to
    hide: bool = False
    revealed: list[str] = []  # with `hide`, the figures whose number shows
    step: int | None = None  # how far the picked figure's working has been stepped through
    style: Style = Style()
    kept_model: Board | None = None  # large data that Two models compares the board with
    drawer: str = ""  # the open panel under the toolbar
    export: str = ""  # the format in which the working is on offer for copying
    pages: dict[str, msgspec.Raw] = {}  # each page's own record
    launch: int = 0  # that of the Resources which it last met
    holds: list[str] = []  # this visitor's tokens in the MemoryStore
    sources: dict[str, Source] = {}  # by the token of large data, where to read it from again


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
    def changed(self) -> bool:
        return any(record != self._stored(type(record)) for record in self._decoded.values())

    def get(self, kind: type[R]) -> R:
        record = self._decoded.get(kind.key)
        if not isinstance(record, kind):
            record = self._decoded[kind.key] = self._stored(kind)
        return record

    def encode(self) -> dict[str, msgspec.Raw]:
        return self._encoded | {key: msgspec.Raw(msgspec.json.encode(record)) for key, record in self._decoded.items()}

    def _stored(self, kind: type[R]) -> R:
        return decode_stored(self._encoded.get(kind.key, b"{}"), kind)


class BrowserState:
    """All that one request brings from the browser."""

    def __init__(self, tab: str, progress: str, address: str, tab_id: str, uploads: list[str]) -> None:
        self.tab = decode_tab(tab)
        self.tab_records = Records(self.tab.pages)
        self.progress = Records(decode_stored(progress, dict[str, msgspec.Raw]))
        self.address = address  # the app's root URL
        self.tab_id = tab_id
        self.uploads = uploads  # the tokens of the files that the tab can send again

    def encode_tab(self) -> str:
        return packed(msgspec.json.encode(msgspec.structs.replace(self.tab, pages=self.tab_records.encode())))

    def encode_progress(self) -> str | None:
        """None where this request has not changed it."""
        return msgspec.json.encode(self.progress.encode()).decode() if self.progress.changed else None


def decode_tab(text: str) -> TabState:
    return decode_stored(unpacked(text), TabState)


def only_main_board(tab: str) -> str:
    """A tab's state, less all but its board."""
    main = decode_tab(tab).boards.get(MAIN_BOARD)
    boards = {MAIN_BOARD: BoardHistory(main.board, "")} if main else {}
    return msgspec.json.encode(TabState(boards)).decode()
