"""A board with its picked figure, and the boards that Undo and Redo lead to."""

import msgspec

from avglens.ui.state.board import Board

_UNDO_STEPS = 100
_UNDO_BYTES = 60_000
_SNAPSHOT = msgspec.json.Decoder(tuple[Board, str])


class BoardHistory(msgspec.Struct, omit_defaults=True):
    board: Board
    show: str  # the picked figure's id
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
            same_data = board.names == self.board.names and board.held == self.board.held
            self.before, self.show = (self.board, self.show) if same_data else (None, show)
            self.board = board
