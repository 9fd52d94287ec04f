import base64
import random
import zlib

import pytest

from tests.visitor import Visitor


def test_a_long_history_makes_a_short_request_and_can_all_be_undone():
    visitor, rng = Visitor("?true=" + ",".join(["01101"] * 6) + "&pred=" + ",".join(["00000"] * 6)), random.Random(0)
    boards = []
    for _ in range(100):
        boards.append(visitor.board)
        row, column = rng.randrange(6), rng.randrange(5)
        visitor.do("set_cell", f"pred:{row}:{column}", visitor.board.pred[row][column] == "0")
    assert len(visitor.reply["state"]) < 4000
    assert [visitor.do("undo").board for _ in boards] == boards[::-1]


@pytest.mark.parametrize(
    "state", ["", "é", "AAAA", "A", base64.b64encode(zlib.compress(b'{"hide":true' + b" " * 10**6 + b"}")).decode()]
)
def test_a_damaged_state_starts_afresh(state):
    visitor = Visitor()
    first, visitor.reply["state"] = visitor.figures, state
    assert visitor.go("explore").figures == first
