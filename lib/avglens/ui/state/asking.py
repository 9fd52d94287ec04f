"""What a browser keeps about a question that it asks or answers."""

from typing import ClassVar, Literal

import msgspec

from avglens.metrics import SCORES, FigureId
from avglens.ui.state import links
from avglens.ui.state.page_state import PageState
from avglens.ui.state.rooms import Ballot, Question, Round, Story, Token

PAGE = "check"  # which shows a question in place of its own view


class Asking(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Asking"
    role: Literal["", "student", "teacher"] = ""
    story: Story = ""
    in_share: bool = False  # whether Share offers a question in place of the view


class Answering(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Answering"
    typed: str = ""
    room: Token = ""  # its code; none for homework
    round: int = 0  # the one on show
    revealed: bool = False
    last_seen: int = 0  # when the room last answered
    browser: Token = ""
    ballot: Ballot | None = None


class Leading(msgspec.Struct, omit_defaults=True):
    key: ClassVar[str] = "Leading"
    room_key: Token = ""
    round: Round | None = None
    ballots: dict[Token, Ballot] = {}  # so that a restart loses none, even from a phone that is asleep
    opened: int = 0  # which line of the tally shows its working
    then: list[str] = []  # the figures to ask for next
    came_from: str = "explore"


class RoomKeys(msgspec.Struct, omit_defaults=True):
    """Shared by the browser's tabs, so that they give one answer and lead one room."""

    key: ClassVar[str] = "RoomKeys"
    browser: Token = ""
    room_key: Token = ""
    last_asked: int = 0


def question_on_show(state: PageState) -> Question:
    """With nothing that a student has no use for."""
    board = state.board.changed(pred2=(), counts2=(), private=False, origin=None)
    return Question(board, state.picked.id, state.tab_record(Asking).story)


def question_query(question: Question, room: str = "") -> str:
    asked = [("ask", "1"), ("story", question.story), ("room", room)]
    return links.query([*links.write_board(question.board, question.show), *(pair for pair in asked if pair[1])])


def figures_to_ask(state: PageState) -> list[str]:
    """The report's scores, each metric's averages before its labels, and whatever is picked."""
    report = state.report
    lines = [*((average, None) for average in report.averages), *(("label", name) for name in report.options.names)]
    figures = [str(FigureId(row, metric, name)) for metric in SCORES for row, name in lines]
    return [figure for figure in dict.fromkeys([*figures, "accuracy", state.picked.id]) if figure in report]
