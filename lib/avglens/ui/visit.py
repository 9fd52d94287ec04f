"""One request: the visitor's state, what it implies, and what the reply carries besides the page."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypeVar

import msgspec
import numpy as np

from avglens.locales import language
from avglens.metrics import Dataset, Derivation, Report
from avglens.plots.frame import Frame
from avglens.teaching.examples import FIRST
from avglens.teaching.naming import Names
from avglens.ui.page import MAIN_DESK, Page
from avglens.ui.state import memory as holdings
from avglens.ui.state.analysis import Subject, Window
from avglens.ui.state.board import Board, board_of, fits_board
from avglens.ui.state.links import DEFAULT_FIGURE, example_boards
from avglens.ui.state.tab import Desk, State, Stored

Record = TypeVar("Record", bound=Stored)


class Visit:
    # What `avglens FILE` read: new visitors start on it.
    launched_with: ClassVar[Dataset | None] = None
    # Its files, by name. Where they raise a question, new visitors start on Your data instead.
    launched_files: ClassVar[Sequence[tuple[str, bytes]]] = ()

    def __init__(self, page: Page, state: State, kept: dict[str, msgspec.Raw], address: str) -> None:
        self.page = page
        self.state = state
        self.address = address  # the app's root URL, as the browser sees it
        self.notices: list[tuple[str, str]] = []
        self.effects: list[dict[str, Any]] = []  # see static/effects.js
        self.plots: list[dict[str, Any]] = []
        self.lens: dict[str, Any] | None = None
        self._kept = kept
        self._records: list[tuple[dict[str, msgspec.Raw], Stored]] = []
        self._subject: Subject | None = None

    @property
    def desk(self) -> Desk:
        return self.desk_named(self.page.desk)

    def desk_named(self, name: str) -> Desk:
        if name not in self.state.desks:
            self.state.desks[name] = Desk(*example_boards(language())[FIRST["multilabel"]])
            if name == MAIN_DESK and self.launched_with:
                self.adopt(self.launched_with)
            elif name == MAIN_DESK and self.launched_files:
                self.go_to("data")
        return self.state.desks[name]

    @property
    def board(self) -> Board:
        return self.desk.board

    @property
    def subject(self) -> Subject:
        if self._subject is None or self._subject.board != self.board:
            self._subject = Subject(self.board)
        return self._subject

    @property
    def report(self) -> Report:
        return self.subject.report

    @property
    def names(self) -> Names:
        return self.subject.names

    @property
    def frame(self) -> Frame:
        return self.subject.frame

    @property
    def picked(self) -> Derivation:
        """An edit can take the picked figure away; it returns if the edit is undone."""
        return self.report[self.desk.show if self.desk.show in self.report else DEFAULT_FIGURE]

    def look_through(self, window: Window) -> None:
        self._subject = Subject(self.board, window)

    def edit(self, **fields: Any) -> None:
        self.desk.edit(self.board.changed(**fields))
        self.cover()

    def load(self, board: Board, show: str = DEFAULT_FIGURE, desk: str = "") -> None:
        self.desk_named(desk or self.page.desk).load(board, show)
        self.cover()

    def adopt(self, dataset: Dataset, show: str = DEFAULT_FIGURE, **options: Any) -> None:
        """Put a visitor's own data on the main desk: as a board if it fits one, else held on the server."""
        desk = self.desk_named(MAIN_DESK)
        if fits_board(dataset):
            board = board_of(dataset, private=True, **options)
        else:
            shared = dataset is self.launched_with
            weights = options.pop("sample_weight", None)
            large = holdings.Large(dataset, None if weights is None else np.array(weights))
            token = self.hold(large, 0 if shared else dataset.true.nbytes + dataset.pred.nbytes)
            board = Board("multilabel" if dataset.multilabel else "multiclass", held=token, private=True, **options)
            for earlier, _ in desk.earlier():  # Undo can reach the data that this replaces, but none before that
                if earlier.held != desk.board.held:
                    self.release(earlier.held)
        self.load(board, show, MAIN_DESK)

    def cover(self) -> None:
        """New numbers are new answers."""
        self.state.revealed, self.state.beat = [], None

    def covered(self, figure: str) -> bool:
        return self.page.coverable and self.state.hide and figure not in self.state.revealed

    def hold(self, content: object, size: int) -> str:
        token = holdings.hold(content, size)
        self.state.holds.append(token)
        return token

    def release(self, token: str) -> None:
        holdings.release(token)
        self.state.holds = [other for other in self.state.holds if other != token]

    def notify(self, text: object, kind: Literal["error", "info"] = "info") -> None:
        self.notices.append((kind, str(text)))

    def download(self, name: str, text: str, media_type: str) -> None:
        self.effects.append({"effect": "download", "name": name, "text": text, "type": media_type})

    def go_to(self, page: str) -> None:
        self.effects.append({"effect": "go", "page": page})

    def focus(self, element: str) -> None:
        """By id, for when the control that had the focus goes away."""
        self.effects.append({"effect": "focus", "id": element})

    def scroll_to(self, selector: str) -> None:
        self.effects.append({"effect": "scroll", "selector": selector})

    def announce(self, text: str) -> None:
        """For screen readers."""
        self.effects.append({"effect": "announce", "text": text})

    def local(self, kind: type[Record]) -> Record:
        """A page's own state, to change in place. It lasts as long as the browser's tab, reloads included."""
        return self._record(self.state.pages, kind)

    def kept(self, kind: type[Record]) -> Record:
        """Like `local`, but kept for good, as progress is. Its key and fields are stored data."""
        return self._record(self._kept, kind)

    def save_records(self) -> dict[str, msgspec.Raw] | None:
        """Encode what `local` and `kept` handed out. Returns the kept ones, if any was used."""
        for store, record in self._records:
            store[record.key] = msgspec.Raw(msgspec.json.encode(record))
        return self._kept if any(store is self._kept for store, _ in self._records) else None

    def _record(self, store: dict[str, msgspec.Raw], kind: type[Record]) -> Record:
        for _, record in self._records:
            if isinstance(record, kind):
                return record
        try:
            found = msgspec.json.decode(store.get(kind.key, b"{}"), type=kind)
        except msgspec.ValidationError:
            found = kind()
        self._records.append((store, found))
        return found
