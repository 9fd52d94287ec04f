"""The visitor's state as an action changes it."""

from typing import Any

import numpy as np

from avglens.locales import language, say
from avglens.metrics import Dataset, FigureId
from avglens.saved import kind_of
from avglens.teaching.examples import FIRST
from avglens.ui.state.board import Board, board_of, fits_board
from avglens.ui.state.effects import Effects
from avglens.ui.state.history import BoardHistory
from avglens.ui.state.links import DEFAULT_FIGURE, example_boards, example_named_for, translated_example
from avglens.ui.state.memory import LargeData, Resources
from avglens.ui.state.page_state import Answer, PageState, Scope
from avglens.ui.state.positions import Keys
from avglens.ui.state.source import Source
from avglens.ui.state.tab import MAIN_BOARD, BrowserState

_SOURCES_KEPT = 3
# The fields of a board that leave it the data that was read.
_PRESENTATION = {"names", "rows", "pred2", "counts2", "zero_division", "beta", "digits", "more"}


class AskAgain(Exception):
    """The host is getting back what it has lost. The browser sends that upload, if one is named, and asks again."""

    def __init__(self, upload: str | None = None) -> None:
        self.upload = upload


class Editor(PageState):
    def __init__(self, browser: BrowserState, resources: Resources, scope: Scope, effects: Effects) -> None:
        super().__init__(browser, resources, scope)
        self.effects = effects

    def read_only(self) -> PageState:
        state = PageState(self._browser, self.resources, self.scope)
        state._analysis = self._analysis
        return state

    def start_board(self) -> None:
        """Give a new visitor the page's first board: the example, or what the command was started on."""
        if self.scope.board in self.tab.boards:
            return
        self.tab.boards[self.scope.board] = BoardHistory(*example_boards(language())[FIRST["multilabel"]])
        if self.on_main_board:
            self._open_launch(undoable=False)

    def follow_launch(self) -> None:
        """A tab that is left from a run on other data moves on to this run's."""
        tab, launch = self.tab, self.resources.launch
        if not launch or tab.launch == launch:
            return
        tab.launch = launch
        tab.sources = {held: source for held, source in tab.sources.items() if source.kind != "launch"}
        if MAIN_BOARD in tab.boards:
            self.effects.show_note(say("board.new_launch"))
            self._open_launch(undoable=self.can_show(self.board))

    def _open_launch(self, undoable: bool) -> None:
        resources = self.resources
        if resources.start_data:
            source, options = Source("launch", resources.launch), resources.start_options
            self.load_dataset(
                resources.start_data, DEFAULT_FIGURE, source, undoable, origin=resources.start_origin, **options
            )
        elif resources.start_files:
            self.effects.go_to("data")

    def can_show(self, board: Board) -> bool:
        return not board.held or board.held in self.memory or board.held in self.tab.sources

    def edit(self, keys: Keys | None = None, /, **fields: Any) -> None:
        self.history.edit(self._board_with(fields), keys)
        self.cover_answers()

    def type_into(self, cell: str, **fields: Any) -> None:
        """An edit that joins the last one, if that was typed into the same cell."""
        board = self._board_with(fields)
        if board != self.board:
            self.history.type_into(cell, board)
            self.cover_answers()

    def _board_with(self, fields: dict[str, Any]) -> Board:
        board = self.board.changed(**fields)
        is_other_data = board != self.board and not fields.keys() <= _PRESENTATION
        return board.changed(origin=None) if board.origin and is_other_data else board

    def load(self, board: Board, show: str = DEFAULT_FIGURE) -> None:
        self.history.load(board, show)
        self.cover_answers()

    def load_dataset(
        self, dataset: Dataset, show: str, source: Source | None, undoable: bool = True, /, **options: Any
    ) -> None:
        """A visitor's own data: as a board if it fits one, else held in the host's memory."""
        replaced, weights = self.board, options.pop("sample_weight", None)
        if fits_board(dataset):
            typed_weights = None if weights is None else tuple(np.asarray(weights).tolist())
            board = board_of(dataset, private=True, sample_weight=typed_weights, **options)
        else:
            token = self.hold_large(LargeData.of(dataset, {"sample_weight": weights}), source)
            board = Board(kind_of(dataset), held=token, private=True, **options)
            for earlier in self.history.earlier():  # memory keeps the data that this replaces, but none before that
                if earlier.board.held != replaced.held:
                    self.release(earlier.board.held)
        if undoable:
            self.history.load(board, show)
        else:
            self.history.overwrite(board, show)
            self.release(replaced.held)
        self.cover_answers()

    def hold_large(self, large: LargeData, source: Source | None) -> str:
        token = self.hold(large, 0 if large.dataset is self.resources.start_data else large.nbytes)
        if source:
            sources = self.tab.sources | {token: source}
            latest = list(sources)[-_SOURCES_KEPT:]
            self.tab.sources = {held: one for held, one in sources.items() if held in latest or self._is_kept(held)}
        return token

    def open_main_board(self, board: Board, show: str) -> None:
        """From a link, which any page can have."""
        history = self.tab.boards.setdefault(MAIN_BOARD, BoardHistory(board, show))
        if history.board != board:
            if history.past and not example_named_for(history.board):
                self.effects.show_note(say("link.replaced_work"))
            history.load(board, show)
            self.cover_answers()
        history.show, self.tab.step = show, None

    def translate_example(self) -> None:
        """An example whose cells and names are untouched is named in the visitor's language."""
        history = self.tab.boards.get(MAIN_BOARD)
        if history and not history.board.private and (translated := translated_example(history.board)):
            history.replace(translated)

    def select(self, figure: str | FigureId) -> None:
        """Pick a figure, without uncovering it."""
        self.history.show, self.tab.step = str(figure), None

    def uncover(self, *answers: Answer) -> None:
        for answer in answers:
            if self.covered(answer):
                self.tab.revealed.append(str(answer))

    def cover_answers(self) -> None:
        """New numbers are new answers."""
        self.tab.revealed, self.tab.step = [], None

    def hold(self, content: object, size: int, token: str = "") -> str:
        token = self.memory.put(content, size, self._browser.tab_id, token)
        if token not in self.tab.holds:
            self.tab.holds.append(token)
        return token

    def uploaded(self, token: str) -> bytes:
        if token not in self.memory and token in self._browser.uploads:
            raise AskAgain(token)
        return self.memory.get(token, bytes)

    def keep_model(self, board: Board | None) -> None:
        """Its data stays in memory for as long as it is kept."""
        before, self.tab.kept_model = self.tab.kept_model, board
        if before and before.held not in (self.board.held, *(one.board.held for one in self.history.earlier())):
            self.release(before.held)

    def _is_kept(self, token: str) -> bool:
        return self.tab.kept_model is not None and self.tab.kept_model.held == token

    def release(self, token: str) -> None:
        if self._is_kept(token):
            return
        self.memory.release(token, self._browser.tab_id)
        self.tab.holds = [other for other in self.tab.holds if other != token]
