"""Rooms, in the host's memory. Each can be rebuilt from what the teacher's tab and the phones hold."""

import base64
import hashlib
import secrets
import threading
import time
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec

from avglens.errors import InputError
from avglens.ui.state.board import Board

MAX_ROOMS = 100
MAX_ANSWERS = 1000
MAX_ANSWER = 300
MAX_STORY = 400
SECOND = 10**6
IDLE = 30 * 60 * SECOND
# So long after a start or its last answer, a missing room may be on its way back.
# A background tab asks once a minute.
RETURNING = 90 * SECOND

Token = Annotated[str, msgspec.Meta(max_length=32)]
Story = Annotated[str, msgspec.Meta(max_length=MAX_STORY)]


def now() -> int:
    """In microseconds, and by the calendar, since these times outlast the process."""
    return time.time_ns() // 1000


def code_of(key: str) -> str:
    """A room's public name. It follows from the teacher's secret key, so nobody else can rebuild that room."""
    return base64.b32encode(hashlib.sha256(key.encode()).digest()).decode()[:10].lower()


class Question(msgspec.Struct, frozen=True):
    board: Board
    show: Annotated[str, msgspec.Meta(max_length=300)]
    story: Story


class Round(msgspec.Struct, frozen=True):
    """One asking of a question."""

    question: Question
    asked: int  # when, which also names the round
    revealed: int = 0  # when, if it has been


class Ballot(msgspec.Struct, frozen=True, array_like=True):
    """One browser's answer."""

    round: int
    sent: int
    text: Annotated[str, msgspec.Meta(max_length=MAX_ANSWER)]


@dataclass
class Room:
    key: str
    round: Round
    ballots: dict[str, Ballot]  # by browser; replaced and never changed, so that it can be read without the lock
    built: int
    last_led: int
    worked_out: dict[object, Any] = field(default_factory=dict)  # kept here, so that it is freed with the round

    def take(self, browser: str, ballot: Ballot) -> None:
        if self._counts(browser, ballot):
            self.ballots = self.ballots | {browser: ballot}

    def _counts(self, browser: str, ballot: Ballot) -> bool:
        earlier = self.ballots.get(browser)
        if ballot.round != self.round.asked or (earlier and earlier.sent >= ballot.sent):
            return False
        # After the reveal, only what was sent in time to a room that has since been lost.
        is_in_time = not self.round.revealed or self.round.asked <= ballot.sent < min(self.round.revealed, self.built)
        return is_in_time and (earlier is not None or len(self.ballots) < MAX_ANSWERS)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._early: dict[str, dict[str, Ballot]] = {}  # by code, from phones that were back before their teacher
        self._started = now()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._rooms)

    @property
    def may_return(self) -> bool:
        return now() - self._started < RETURNING

    def find(self, code: str) -> Room | None:
        return self._rooms.get(code)

    def lead(self, key: str, round: Round, ballots: dict[str, Ballot]) -> Room:
        """Bring the teacher's room up to this round, or rebuild it. A later round, from another tab, stays."""
        code = code_of(key)
        with self._lock:
            room = self._rooms.get(code)
            if room is None and len(self._rooms) >= MAX_ROOMS:
                raise InputError("room.no_rooms")
            if room and not secrets.compare_digest(room.key.encode(), key.encode()):
                raise InputError("room.no_rooms")
            if room is None or room.round.asked < round.asked:
                kept = dict(list(ballots.items())[:MAX_ANSWERS])
                room = self._rooms[code] = Room(key, round, kept, built=now(), last_led=now())
                for browser, ballot in self._early.pop(code, {}).items():
                    room.take(browser, ballot)
            elif room.round.asked == round.asked and not room.round.revealed:
                # Another replica may have counted these, while this one kept the room from an earlier request.
                for browser, ballot in ballots.items():
                    room.take(browser, ballot)
                room.round = round
            room.last_led = now()
            return room

    def cast(self, code: str, browser: str, ballot: Ballot) -> None:
        with self._lock:
            if room := self._rooms.get(code):
                room.take(browser, ballot)
            elif self.may_return and (code in self._early or len(self._early) < MAX_ROOMS):
                early = self._early.setdefault(code, {})
                if len(early) < MAX_ANSWERS:
                    early[browser] = ballot

    def release_expired(self) -> None:
        with self._lock:
            self._rooms = {code: room for code, room in self._rooms.items() if now() - room.last_led < IDLE}
            if not self.may_return:
                self._early = {}
