"""The student's side: the data, the question and one box. In a room, the verdict waits for the reveal."""

import re
import secrets

from avglens.errors import InputError
from avglens.locales import language, say
from avglens.teaching.checking import Verdict
from avglens.teaching.checking.typed import read_number
from avglens.teaching.tallying import judge_by_hand
from avglens.ui.actions.action import action
from avglens.ui.page import PageView
from avglens.ui.state import links
from avglens.ui.state.asking import PAGE, Answering, Asking, RoomKeys
from avglens.ui.state.editor import Editor
from avglens.ui.state.page_state import PageState
from avglens.ui.state.rooms import MAX_ANSWER, RETURNING, Ballot, Room, Round, now

_ASK_MS = 2000
_ASK_WHILE_CLOSED_MS = 10_000
_NO_DATA = -1  # in place of a round, where the link names only a room


def begin(editor: Editor, parameters: links.Parameters) -> None:
    answering = editor.tab_record(Answering)
    room = links.value(parameters, "room", _code, "")
    if not room or room != answering.room:
        answering.ballot, answering.last_seen = None, 0
    answering.room, answering.typed, answering.revealed = room, "", False
    answering.round = _NO_DATA if room and not parameters.keys() & links.BOARD_PARAMETERS else 0
    editor.tab_record(Asking).role = "student"


@action
def answer_question(editor: Editor, round: int, fields: dict[str, str]) -> None:
    """`round` is the one that was on the screen."""
    answering, text = editor.tab_record(Answering), fields.get("answer", "").strip()
    if round != answering.round:
        return
    answering.typed = text[: MAX_ANSWER + 1]
    if round > 0 and not answering.revealed and len(text) <= MAX_ANSWER and _is_readable(editor, text):
        answering.ballot = Ballot(round, now(), text)
    editor.effects.scroll_to("#question-outcome")


def follow_room(editor: Editor) -> None:
    """Take the room's question, and give it this browser's answer, however often it has had it."""
    answering, rooms, room = editor.tab_record(Answering), editor.resources.rooms, _room(editor)
    if rooms is None or not answering.room:
        return
    if answering.ballot:
        rooms.cast(answering.room, answering.browser, answering.ballot)
    if room or _may_return(editor):
        editor.effects.refresh_soon(_ASK_MS)
    elif answering.round > 0:
        editor.effects.refresh_soon(_ASK_WHILE_CLOSED_MS)
    if room is None:
        return
    answering.last_seen = now()
    keys, round = editor.progress(RoomKeys), room.round
    keys.browser = answering.browser = keys.browser or answering.browser or secrets.token_urlsafe(12)
    if round.asked != answering.round:
        _show(editor, round)
    counted = room.ballots.get(answering.browser)
    if counted and (not answering.typed or not answering.ballot or counted.sent > answering.ballot.sent):
        answering.ballot, answering.typed = counted, counted.text  # from another tab, or an earlier visit
    if round.revealed and not answering.revealed:
        answering.revealed = True
        if counted:
            answering.ballot, answering.typed = counted, counted.text
        editor.effects.scroll_to("#question-outcome")


class StudentView(PageView):
    verdict: Verdict | None = None

    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        answering, room = state.tab_record(Answering), _room(state)
        self.story, self.round, self.typed = state.tab_record(Asking).story, answering.round, answering.typed
        is_returning = bool(answering.room) and room is None and _may_return(state)
        self.is_open = (room is not None or is_returning) and not answering.revealed
        self.has_data = answering.round != _NO_DATA
        self.has_box = self.has_data and (answering.round > 0 or not is_returning)
        self.shows_right = answering.revealed
        self.is_too_long = len(self.typed) > MAX_ANSWER
        if self.typed and not self.is_too_long and not (self.is_open and _is_readable(state, self.typed)):
            self.verdict = _verdict(state, self.typed)
        self.counted = room.ballots.get(answering.browser) if room else None
        self.status = self._status(answering, room, is_returning)
        self.note = self.status and say(f"room.status.{self.status}", answer=self.counted.text if self.counted else "")
        self.announcement = self.verdict.text if self.verdict else self.note

    def steps_url(self) -> str:
        pairs = [*links.write_board(self.state.board, self.state.picked.id), ("way", "steps"), ("lang", language())]
        return self.state.address + PAGE + links.query(pairs)

    def _status(self, answering: Answering, room: Room | None, is_returning: bool) -> str:
        if not answering.room:
            return ""
        if room is None:
            return "waiting" if is_returning else "closed" if self.has_data else "gone"
        if not answering.revealed:
            is_refused = answering.ballot is not None and answering.ballot.round == answering.round
            return "sent" if self.counted else "full" if is_refused else "open"
        if self.counted:
            return "" if self.counted.text == self.typed else "counted_earlier"
        return "late" if self.typed else "revealed"


def _room(state: PageState) -> Room | None:
    """After a restart, a forgotten tab of the teacher's can bring back an earlier round first."""
    answering, rooms = state.tab_record(Answering), state.resources.rooms
    room = None if rooms is None else rooms.find(answering.room)
    return room if room and room.round.asked >= answering.round else None


def _may_return(state: PageState) -> bool:
    """After a restart, or on another replica."""
    rooms = state.resources.rooms
    return rooms is not None and (rooms.may_return or now() - state.tab_record(Answering).last_seen < RETURNING)


def _show(editor: Editor, round: Round) -> None:
    answering, question = editor.tab_record(Answering), round.question
    editor.load(question.board, question.show)
    editor.translate_example()
    editor.tab_record(Asking).story = question.story
    answering.round, answering.typed, answering.revealed = round.asked, "", False
    if answering.ballot and answering.ballot.round != round.asked:
        answering.ballot = None
    editor.effects.scroll_to("#question-title")


def _is_readable(state: PageState, text: str) -> bool:
    """All that is said before the reveal: even a prompt for more digits tells that the answer is close."""
    try:
        read_number(text, state.picked.value, state.picked.is_count)
    except InputError:
        return False
    return True


def _verdict(state: PageState, text: str) -> Verdict:
    return judge_by_hand(state.report, state.picked.id, text)


def _code(text: str) -> str:
    if not re.fullmatch(r"[a-z2-7]{10}", text.lower()):
        raise ValueError(text)
    return text.lower()
