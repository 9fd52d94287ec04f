"""What a visitor's browser keeps and sends with each request, so that a restart of the server loses nothing."""

from typing import ClassVar, Protocol

import msgspec

from avglens.ui.state.board import Board

_UNDO_STEPS = 100
_UNDO_BYTES = 60_000


class Stored(Protocol):
    """A page's record in the browser."""

    key: ClassVar[str]  # what it is stored under, whatever the class is called


class Desk(msgspec.Struct, omit_defaults=True):
    """A board with its picked figure and its history."""

    board: Board
    show: str
    before: Board | None = None  # the board before the last edit, for showing which way figures moved
    # Left encoded, so that a long history costs a request nothing.
    past: list[msgspec.Raw] = []
    future: list[msgspec.Raw] = []

    def edit(self, board: Board) -> None:
        if board != self.board:
            self.past.append(self._snapshot())
            while len(self.past) > _UNDO_STEPS or sum(map(len, self.past[1:])) > _UNDO_BYTES:
                del self.past[0]
            self.future = []
            self.before, self.board = self.board, board

    def load(self, board: Board, show: str) -> None:
        """Other data altogether: it can be undone, but no figure has moved."""
        self.edit(board)
        self.before, self.show = None, show

    def undo(self) -> None:
        self._restore(self.past, self.future)

    def redo(self) -> None:
        self._restore(self.future, self.past)

    def earlier(self) -> list[tuple[Board, str]]:
        """Newest first."""
        return [_SNAPSHOT.decode(raw) for raw in reversed(self.past)]

    def _snapshot(self) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode((self.board, self.show)))

    def _restore(self, source: list[msgspec.Raw], target: list[msgspec.Raw]) -> None:
        if source:
            target.append(self._snapshot())
            board, show = _SNAPSHOT.decode(source.pop())
            same_subject = board.names == self.board.names and board.held == self.board.held
            self.before, self.show = (self.board, self.show) if same_subject else (None, show)
            self.board = board


class State(msgspec.Struct, omit_defaults=True):
    desks: dict[str, Desk] = {}
    lang: str = ""  # "" follows the browser
    present: bool = False
    hide: bool = False
    revealed: list[str] = []  # with `hide`, the figures whose number shows
    beat: int | None = None  # how far the picked figure's working has been stepped through
    drawer: str = ""  # the open panel under the toolbar
    export: str = ""  # the format in which the working is on offer for copying
    pages: dict[str, msgspec.Raw] = {}  # each page's own state
    holds: list[str] = []  # this visitor's tokens in `holdings`


_SNAPSHOT = msgspec.json.Decoder(tuple[Board, str])
