import json
import random
import re
from collections import Counter
from html import unescape

import pytest
from sklearn.metrics import recall_score

from avglens.ui.state import rooms
from avglens.ui.state.memory import Resources
from avglens.ui.state.rooms import Rooms
from tests.ui.test_large import large_board
from tests.visitor import Visitor, plain

BOARD = "?true=1111,1110,1100&pred=0010,0011,1100&show=macro.recall"
TRUE, PRED = [[1, 1, 1, 1], [1, 1, 1, 0], [1, 1, 0, 0]], [[0, 0, 1, 0], [0, 0, 1, 1], [1, 1, 0, 0]]
MACRO, MICRO, SAMPLES = (f"{recall_score(TRUE, PRED, average=one):.4f}" for one in ("macro", "micro", "samples"))


def call_in(visitor, pattern):
    return json.loads(unescape(re.search(pattern, visitor.html)[1]))


def press(teacher, key="PageDown"):
    button = re.search(rf'<button[^>]*data-key="[^"]*{key}[^>]*>', teacher.html)[0]
    return teacher.do(*json.loads(unescape(re.search('data-click="(.*?)"', button)[1])))


def answer(phone, text):
    return phone.do(*call_in(phone, 'data-submit="(.*?)"'), {"answer": text})


def news(visitor):
    return visitor.go("check")


def verdict(phone):
    return "".join(re.findall(r'data-verdict="(\w+)"', news(phone).html))


def status(phone):
    return "".join(re.findall(r'data-status="(\w+)"', news(phone).html))


def count(teacher):
    return int(re.search(r"data-answers>(\d+)", news(teacher).html)[1])


def tally(teacher):
    lines = re.findall(r"<b>(\d+)</b> <span>(.*?)</span>", news(teacher).html)
    return {title: int(size) for size, title in lines}


class Class:
    def __init__(self, board=BOARD, **options):
        self.server = Resources(rooms=Rooms())
        self.teacher = Visitor(f"{board}&ask=room", "check", resources=self.server, **options)
        self.link = unescape(re.search(r'href="[^"?]*(\?[^"]*)"[^>]*data-join', self.teacher.html)[1])
        self.code = self.link.rpartition("room=")[2]

    def phone(self, text="", **options):
        phone = Visitor(self.link, "check", resources=self.server, **options)
        return answer(phone, text) if text else phone

    def restart(self):
        self.server.rooms = Rooms()


@pytest.fixture
def wait(monkeypatch):
    def move_clock(microseconds):
        real = rooms.time.time_ns
        monkeypatch.setattr(rooms.time, "time_ns", lambda: real() + microseconds * 1000)

    return move_clock


@pytest.mark.parametrize(
    ("board", "right"),
    [
        (BOARD, MACRO),
        ("?true=a,a,b&pred=a,b,b&show=macro.recall", "3/4"),
        ("?matrix=8,2;5,5&show=macro.recall", "0.65"),
        ("?tp=8,5&fp=5,2&fn=2,5&show=macro.recall", "65%"),
    ],
)
def test_every_kind_of_board_makes_homework_and_a_room(board, right):
    student = Visitor(f"{board}&ask=1&story=<b>Two+wards</b>", "check")
    assert student.html.count("<input") == student.html.count("<button") == 1
    assert "<nav" not in student.html and "&lt;b&gt;Two wards" in student.html
    assert [verdict(answer(student, text)) for text in ("0.99", "what", right)] == ["wrong", "unreadable", "right"]
    room = Class(board)
    phone = room.phone(right)
    assert tally(press(room.teacher)) == {"Right": 1}
    assert verdict(phone) == "right"


def test_a_wrong_answer_to_homework_does_not_give_the_right_one():
    student = answer(Visitor(f"{BOARD}&ask=1", "check"), MICRO)
    assert "micro recall" in student.text and MACRO not in json.dumps(student.reply)


def test_the_question_states_the_options_that_change_its_answer():
    text = Visitor(f"{BOARD}&ask=1&labels=0,1&sample_weight=1,2,0.5&zero_division=1", "check").text
    assert "scored: 2 and 3." in text and "1, 2, 0.5" in text and "0/0 counts as 1" in text


def test_share_makes_the_link_and_offers_a_room_only_where_the_host_has_them():
    for resources in (Resources(), Resources(rooms=Rooms())):
        teacher = Visitor(BOARD, resources=resources).do("toggle_drawer", "share").do("share_question", True)
        teacher.do("set_story", "Three photos").do("select_figure", "micro.f1")
        assert "/check?true=1111,1110,1100&pred=0010,0011,1100&show=micro.f1&ask=1&story=Three+photos" in unescape(
            teacher.html
        )
        assert ("Ask the room" in teacher.text) == (resources.rooms is not None)
        assert ("as a server" in Visitor(f"{BOARD}&ask=room", "check", resources=resources).text) == (
            resources.rooms is None
        )
    assert verdict(answer(Visitor(f"{BOARD}&ask=room", "check"), MACRO)) == "right"


def test_large_data_is_not_asked():
    teacher = Visitor(resources=Resources(rooms=Rooms())).upload("open_board", files={"large.json": large_board()})
    assert "too large for a question" in teacher.do("toggle_drawer", "share").do("share_question", True).text
    assert teacher.do("ask_room", "explore").errors


@pytest.mark.parametrize("seed", range(5))
def test_the_tally_is_each_browsers_last_answer_through_changes_and_restarts(seed):
    rng, room = random.Random(seed), Class()
    phones, last = [room.phone() for _ in range(12)], {}
    for _ in range(60):
        at, event = rng.randrange(len(phones)), rng.random()
        if event < 0.6:
            last[at] = rng.choice([MACRO, MICRO, SAMPLES])
            answer(phones[at], last[at])
        elif event < 0.7:
            room.restart()
        else:
            news(rng.choice([room.teacher, phones[at]]))
    press(room.teacher)
    if seed % 2:
        room.restart()
    news(room.teacher)
    assert [verdict(phones[at]) for at in last] == ["right" if text == MACRO else "wrong" for text in last.values()]
    titles = {MACRO: "Right", MICRO: "Worked out micro recall instead", SAMPLES: "Rows and columns swapped"}
    assert Counter(tally(room.teacher)) == Counter(titles[text] for text in last.values())


def test_a_restart_keeps_the_answer_of_a_phone_that_is_asleep_and_gives_no_verdict_early():
    room = Class()
    _, awake = room.phone(MICRO), room.phone(MACRO)
    assert count(room.teacher) == 2
    room.restart()
    assert (verdict(awake), status(awake)) == ("", "waiting")
    assert count(room.teacher) == 2


def test_an_answer_that_is_back_before_the_teacher_is_counted_at_once():
    room = Class()
    phone = room.phone()
    room.restart()
    answer(phone, MACRO)
    assert count(room.teacher) == 1


def test_two_tabs_of_one_browser_give_one_answer():
    room = Class()
    first = room.phone(MICRO)
    second = room.phone(progress=first.progress)
    assert f"Sent: {MICRO}" in second.text
    answer(second, MACRO)
    assert f"Sent: {MACRO}" in news(first).text
    assert tally(press(room.teacher)) == {"Right": 1}


def test_a_browser_that_stores_nothing_still_gives_one_answer():
    room = Class()
    phone = room.phone()
    for text in (MICRO, MACRO):
        phone.progress = "{}"
        answer(phone, text)
    assert count(room.teacher) == 1


def test_before_the_reveal_a_phone_learns_nothing_from_its_answer():
    room = Class()
    room.phone(SAMPLES)
    phone = room.phone()
    replies = {answer(phone, text).html.replace(text, "") for text in ("0.417", "0.444", "0.4", "41.7", "5/12")}
    assert len(replies) == 1 and not verdict(phone)
    assert not re.search(rf"0\.41|0\.42|{SAMPLES}", json.dumps(phone.reply))
    assert not re.search(rf"0\.41|0\.42|{SAMPLES}|data-group", news(room.teacher).html)


def test_an_unreadable_answer_is_said_at_once_and_replaces_nothing():
    room = Class()
    phone = room.phone(MACRO)
    for text in ("no idea", "1+" * 200 + "1"):
        assert verdict(answer(phone, text)) == "unreadable"
    assert tally(press(room.teacher)) == {"Right": 1}
    assert verdict(phone) == "right"


def test_only_the_teachers_browser_reveals_or_sees_the_tally():
    room = Class()
    phone, other = room.phone(MICRO), room.phone()
    asked = call_in(other, 'data-submit="(.*?)"')[1]
    other.do("open_tally", asked, 0).do("ask_next", asked, "micro.f1")
    other.open(room.teacher.reply["link"])
    assert count(other) == 0 and room.code not in other.html
    assert tally(press(other)) == {"Right": 0}
    assert (verdict(phone), count(room.teacher)) == ("", 1)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_typed_is_projected(language):
    room = Class(languages=[language])
    typed = ["rude = 0.4444", "0.987654", "(1/3 + 1/3 + 1 + 0.8008) / 4", "(1/3+1/3+1+0)/4 = 0.7734", "4/9 (rude)"]
    for text in typed:
        room.phone(text)
    answers = count(room.teacher)
    sizes = tally(press(room.teacher))
    assert sum(sizes.values()) == answers >= 4
    asked = call_in(room.teacher, 'id="ask-again" data-click="(.*?)"')[1]
    for line in range(len(sizes)):
        assert not re.search(r"rude|\.9876|\.8008|\.7734", room.teacher.do("open_tally", asked, line).html)


def test_an_answer_after_the_reveal_is_judged_and_not_counted():
    room = Class()
    early, late = room.phone(MICRO), room.phone()
    press(room.teacher)
    news(early)
    for phone in (early, late):
        assert verdict(answer(phone, MACRO)) == "right"
    room.restart()
    news(room.teacher)
    assert (status(early), status(late)) == ("counted_earlier", "late")
    assert tally(room.teacher) == {"Right": 0, "Worked out micro recall instead": 1}


def test_the_clicker_goes_through_the_slips_and_on_to_the_planned_question():
    room = Class(f"{BOARD}&then=samples.precision")
    phones = [room.phone(text) for text in (MICRO, MICRO, SAMPLES, MACRO)]
    assert "1 of 4 right" in press(room.teacher).text
    for slip in (MICRO, SAMPLES):
        working = plain(re.search(r"<dl.*</dl>", press(room.teacher).html, re.S)[0])
        assert slip in working and MACRO in working
    assert count(press(room.teacher)) == 0
    assert "What is the samples precision?" in news(phones[0]).text and not verdict(phones[0])
    answer(phones[0], "0.5")
    assert count(press(press(room.teacher), "PageUp")) == 0
    assert status(phones[0]) == "open" and "samples precision" in phones[0].text


def test_an_answer_to_the_last_question_is_not_counted_for_the_next():
    room = Class()
    slow = room.phone()
    press(press(room.teacher))
    answer(slow, MACRO)
    assert (count(room.teacher), status(slow)) == (0, "open")


def test_a_question_on_other_data_needs_no_new_scan_even_from_another_tab():
    room = Class()
    phone = room.phone(MACRO, languages=["zh"])
    tab = Visitor("?example=mail&ask=room", "check", progress=room.teacher.progress, resources=room.server)
    assert "紧急" in news(phone).text
    answer(phone, "0.5")
    assert count(tab) == 1
    assert "newer question" in news(room.teacher).text


def test_leaving_or_closing_an_open_question_keeps_its_answers():
    room = Class()
    room.phone(MACRO)
    press(room.teacher, "Escape").go("explore").do("ask_room", "explore")
    assert count(room.teacher) == 1
    assert count(Visitor(f"{BOARD}&ask=room", "check", progress=room.teacher.progress, resources=room.server)) == 1


def test_the_short_address_joins_the_room():
    room = Class(f"{BOARD}&story=Three+photos")
    room.link = f"?room={room.code.upper()}"
    assert "Three photos" in room.phone(MACRO).text
    assert count(room.teacher) == 1


def test_a_room_expires_and_its_link_is_then_homework(wait):
    room = Class()
    phone = room.phone(MACRO)
    wait(rooms.IDLE - rooms.SECOND * 60)
    room.server.rooms.release_expired()
    assert status(phone) == "sent"
    wait(rooms.RETURNING)
    room.server.rooms.release_expired()
    assert not len(room.server.rooms)
    assert (verdict(phone), verdict(room.phone(MICRO))) == ("right", "wrong")
    room.link = f"?room={room.code}"
    assert status(room.phone()) == "gone" and "data-answer" not in room.phone().html


def test_rooms_are_limited_in_number_and_size(monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 1)
    monkeypatch.setattr(rooms, "MAX_ANSWERS", 2)
    room = Class()
    phones = [room.phone(MICRO) for _ in range(3)]
    assert [status(answer(phone, MACRO)) for phone in phones] == ["sent", "sent", "full"]
    assert "no space" in Visitor(f"{BOARD}&ask=room", "check", resources=room.server).errors[0]
    assert tally(press(room.teacher)) == {"Right": 2}
    assert verdict(phones[2]) == "right"


def test_a_room_moves_to_the_replica_that_its_code_leads_to(wait):
    room = Class()
    other_replica = Resources(rooms=Rooms())
    wait(rooms.RETURNING)
    phone = room.phone(MACRO)
    assert f"room={room.code}" in room.teacher.reply["link"]
    phone.resources = room.teacher.resources = other_replica
    assert (verdict(phone), status(phone)) == ("", "waiting")
    news(room.teacher)
    news(phone)
    assert count(room.teacher) == 1


@pytest.mark.parametrize("link", ["ask=2", "ask=1&room=no", f"ask=1&story={'a' * 401}", "ask=room&then=nothing"])
def test_a_bad_link_is_refused(link):
    assert Visitor(f"{BOARD}&{link}", "check", resources=Resources(rooms=Rooms())).errors
