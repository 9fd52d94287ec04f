"""A board with its picked figure, and the boards that Undo and Redo lead to."""

import msgspec

from avglens.ui.state.board import Board
from avglens.ui.state.positions import Keys, Seen, figure_now

_UNDO_STEPS = 100
_UNDO_BYTES = 60_000


class Snapshot(msgspec.Struct, array_like=True):
    board: Board
    show: str
    keys: Keys | None = None


_SNAPSHOT = msgspec.json.Decoder(Snapshot)


class BoardHistory(msgspec.Struct, omit_defaults=True):
    board: Board
    show: str  # the picked figure's id
    keys: Keys = Keys(0, (), ())
    before: Board | None = None  # the board before the last edit, for showing which way figures moved
    # Left encoded, so that a long history costs a request nothing.
    past: list[msgspec.Raw] = []
    future: list[msgspec.Raw] = []
    other_kinds: dict[str, msgspec.Raw] = {}  # the latest board of each other kind, however long ago that was
    typed_in: str = ""  # the count that is being typed, whose keystrokes are one step of Undo

    def __post_init__(self) -> None:
        if not self.keys.data:
            self.keys = _keys_for(self.board)

    @property
    def seen(self) -> Seen:
        return Seen(self.keys, self.board.names)

    def edit(self, board: Board, keys: Keys | None = None) -> None:
        """`keys` is needed where rows or labels come or go."""
        if board != self.board:
            self._remember()
            before = self.board
            self.replace(board, keys)
            # After a removal, a sample's number means another sample.
            self.before = before if len(board.true) >= len(before.true) else None

    def type_into(self, cell: str, board: Board) -> None:
        if self.typed_in == cell:
            self.replace(board)
        else:
            self.edit(board)
        self.typed_in = cell

    def stop_typing(self, cell: str, keep: bool) -> None:
        """Without `keep`, the keystrokes leave no trace: 1,2 was only the start of 1,200."""
        if self.typed_in == cell and not keep and self.past:
            self.undo()
            self.future.pop()
            self.before = None
        self.typed_in = ""

    def replace(self, board: Board, keys: Keys | None = None) -> None:
        """A change that Undo passes over. The picked figure follows its row or label."""
        keys = keys or self.keys
        picked = self._picked_on(board, keys)
        self._become(board, keys)
        self.show = picked or ""

    def load(self, board: Board, show: str) -> None:
        """Other data altogether: it can be undone, but no figure has moved."""
        if board != self.board:
            self._remember()
        self.overwrite(board, show)

    def overwrite(self, board: Board, show: str) -> None:
        """Like `load`, but Undo does not lead back to the present board."""
        if board != self.board:
            self._become(board, _keys_for(board))
        self.before, self.show = None, show

    def undo(self) -> None:
        self._restore(self.past, self.future)

    def redo(self) -> None:
        self._restore(self.future, self.past)

    def earlier(self) -> list[Snapshot]:
        """Newest first."""
        return [_SNAPSHOT.decode(raw) for raw in reversed(self.past)]

    def latest_of(self, kind: str) -> Snapshot | None:
        return _SNAPSHOT.decode(self.other_kinds[kind]) if kind in self.other_kinds else None

    def _snapshot(self) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(Snapshot(self.board, self.show, self.keys)))

    def _remember(self) -> None:
        self.past.append(self._snapshot())
        while len(self.past) > _UNDO_STEPS or sum(map(len, self.past[1:])) > _UNDO_BYTES:
            del self.past[0]
        self.future = []

    def _become(self, board: Board, keys: Keys) -> None:
        if board.kind != self.board.kind:
            self.other_kinds[self.board.kind] = self._snapshot()
            self.other_kinds.pop(board.kind, None)
        self.board, self.keys, self.typed_in = board, keys, ""

    def _restore(self, source: list[msgspec.Raw], target: list[msgspec.Raw]) -> None:
        if not source:
            return
        target.append(self._snapshot())
        restored = _SNAPSHOT.decode(source.pop())
        keys = restored.keys or _keys_for(restored.board)
        picked = self._picked_on(restored.board, keys) if keys.data == self.keys.data else None
        self.before = self.board if keys == self.keys else None
        self._become(restored.board, keys)
        self.show = picked or restored.show

    def _picked_on(self, board: Board, keys: Keys) -> str | None:
        """The picked figure's id on a changed board; None where its row or label is gone."""
        return self.show if board.held else figure_now(self.show, self.seen, Seen(keys, board.names))


def _keys_for(board: Board) -> Keys:
    return Keys.for_new_data(len(board.true), len(board.names))
