"""The teacher's side: the question and its QR code, the count, and after the reveal the tally."""

import secrets
from collections.abc import Callable
from typing import TypeVar

import msgspec
from markupsafe import Markup

from avglens.errors import InputError
from avglens.locales import say
from avglens.teaching.checking import Route, Verdict
from avglens.teaching.checking.calculation import calculation_of
from avglens.teaching.tallying import grouped, judge_by_hand
from avglens.ui.actions.action import action
from avglens.ui.board.figure_view import working_html
from avglens.ui.board.sharing import link_to
from avglens.ui.page import PAGES, PageView
from avglens.ui.state.asking import PAGE, Asking, Leading, RoomKeys, figures_to_ask, question_on_show, question_query
from avglens.ui.state.editor import Editor
from avglens.ui.state.page_state import PageState
from avglens.ui.state.rooms import MAX_ANSWERS, MAX_STORY, SECOND, Room, Round, code_of, now

T = TypeVar("T")

_ASK_MS = 250
_ASK_WHILE_FULL_MS = 5000
_KEY_LASTS = 4 * 3600 * SECOND  # after the last question, so that the next class gets another room
_MOST_PLANNED = 20
_LONGEST_SCANNED = 270  # beyond it, a QR code is too fine to scan from the back of a hall


def begin(editor: Editor, then: list[str]) -> None:
    if editor.board.held:
        raise InputError("room.too_large")
    for figure in then:
        if figure not in editor.report:
            raise InputError("link.figure", figure=figure[:60])
    leading = editor.tab_record(Leading)
    leading.round, leading.then = None, then[:_MOST_PLANNED]
    editor.tab_record(Asking).role = "teacher"
    editor.tab.present, editor.tab.drawer, editor.tab.export = True, "", ""


@action
def share_question(editor: Editor, on: bool) -> None:
    editor.tab_record(Asking).in_share = on


@action
def set_story(editor: Editor, story: str) -> None:
    editor.tab_record(Asking).story = story[:MAX_STORY]


@action
def ask_room(editor: Editor, came_from: str) -> None:
    begin(editor, [])
    editor.tab_record(Leading).came_from = came_from
    editor.effects.go_to(PAGE)


@action
def open_tally(editor: Editor, asked: int, line: int) -> None:
    """The first line to be opened reveals. `asked` names the round on the screen, so a second press does no harm."""
    leading = editor.tab_record(Leading)
    if leading.round and leading.round.asked == asked:
        leading.round = msgspec.structs.replace(leading.round, revealed=leading.round.revealed or now())
        leading.opened = line


@action
def ask_next(editor: Editor, asked: int, figure: str) -> None:
    """With no figure, the same question again."""
    leading = editor.tab_record(Leading)
    if leading.round and leading.round.asked == asked:
        if figure:
            editor.select(figure)
            leading.then = leading.then[1:]
        _start_round(editor)


@action
def leave_question(editor: Editor, to_share: bool) -> None:
    """The room stays, and the phones with it."""
    asking, came_from = editor.tab_record(Asking), editor.tab_record(Leading).came_from
    asking.role, asking.in_share = "", to_share
    editor.tab.present, editor.tab.drawer = False, "share" if to_share else ""
    editor.effects.go_to(came_from if came_from in PAGES else PAGE)


def lead_room(editor: Editor) -> bool:
    """False once the teacher has turned to other data."""
    leading, rooms = editor.tab_record(Leading), editor.resources.rooms
    if rooms is None or editor.board.held or (leading.round and leading.round.question != question_on_show(editor)):
        editor.tab_record(Asking).role = ""
        return False
    round = leading.round or _open_round(editor) or _start_round(editor)
    try:
        room = rooms.lead(leading.room_key, round, leading.ballots)
    except InputError as error:
        editor.effects.show_error(error)
        editor.effects.refresh_soon(_ASK_WHILE_FULL_MS)
        return True
    if room.round.asked == round.asked:
        leading.round, leading.ballots = room.round, room.ballots
        editor.effects.refresh_soon(_ASK_MS)
    return True


def _open_round(editor: Editor) -> Round | None:
    """The same question, if it is still open: the teacher has only left it or closed its tab."""
    leading = editor.tab_record(Leading)
    leading.room_key = _room_key(editor)
    room = _room(editor)
    if room is None or room.round.revealed or room.round.question != question_on_show(editor):
        return None
    leading.round, leading.ballots, leading.opened = room.round, {}, 0
    return leading.round


def _start_round(editor: Editor) -> Round:
    leading, keys = editor.tab_record(Leading), editor.progress(RoomKeys)
    leading.room_key = keys.room_key = leading.room_key or _room_key(editor)
    keys.last_asked = max(now(), keys.last_asked + 1)
    leading.round, leading.ballots, leading.opened = Round(question_on_show(editor), keys.last_asked), {}, 0
    return leading.round


def _room_key(editor: Editor) -> str:
    keys = editor.progress(RoomKeys)
    if keys.room_key:
        return keys.room_key if now() - keys.last_asked < _KEY_LASTS else secrets.token_urlsafe(18)
    return editor.tab_record(Leading).room_key or secrets.token_urlsafe(18)


def _room(state: PageState) -> Room | None:
    rooms, key = state.resources.rooms, state.tab_record(Leading).room_key
    room = None if rooms is None else rooms.find(code_of(key))
    return room if room and room.key == key else None


class TeacherView(PageView):
    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        leading, self._room = state.tab_record(Leading), _room(state)
        assert leading.round
        self.round, self.story, self.count = leading.round, leading.round.question.story, len(leading.ballots)
        self.has_room = self._room is not None
        self.is_outdated = self._room is not None and self._room.round.asked != self.round.asked
        if self.round.revealed:
            self._tally(leading)
            return
        code = code_of(leading.room_key)
        self.short_url = f"{state.address}{PAGE}?room={code}"
        self.url = state.address + PAGE + question_query(self.round.question, code)
        if self.has_room and not self.is_outdated:
            self.link = self._once(link_to, self.url if len(self.url) <= _LONGEST_SCANNED else self.short_url)

    @property
    def is_finished(self) -> bool:
        """After the last line of the last question that was planned."""
        has_more = self.state.tab_record(Leading).then
        return bool(self.round.revealed) and self.opened == len(self.groups) - 1 and not has_more

    def working(self) -> Markup:
        return working_html(self.state.picked, self.state.names)

    def _tally(self, leading: Leading) -> None:
        state = self.state
        self.groups = grouped(self._once(self._judge, ballot.text) for ballot in leading.ballots.values())
        self.opened = min(max(leading.opened, 0), len(self.groups) - 1)
        self.right = Route.of(calculation_of(state.picked))
        figures = figures_to_ask(state)
        planned = [figure for figure in leading.then if figure in state.report]
        self.next = state.report[[*planned, *figures[figures.index(state.picked.id) + 1 :], figures[0]][0]]
        self.announcement = say("room.right_of", right=self.groups[0].size, count=self.count)

    def _judge(self, text: str) -> Verdict:
        return judge_by_hand(self.state.report, self.state.picked.id, text)

    def _once(self, function: Callable[[str], T], text: str) -> T:
        """The projector asks several times a second."""
        kept = self._room.worked_out if self._room and not self.is_outdated else {}
        key = function.__name__, text
        if key not in kept:
            if len(kept) > 2 * MAX_ANSWERS:
                kept.clear()
            kept[key] = function(text)
        result: T = kept[key]
        return result
