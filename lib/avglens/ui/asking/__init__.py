"""One question in place of Check: as homework, on a phone in a room, or on the teacher's projector."""

from dataclasses import replace

from avglens.errors import InputError
from avglens.locales import say
from avglens.ui.asking import student, teacher
from avglens.ui.page import Page
from avglens.ui.state import links
from avglens.ui.state.asking import PAGE, Answering, Asking, Leading
from avglens.ui.state.editor import Editor
from avglens.ui.state.page_state import PageState
from avglens.ui.state.rooms import MAX_STORY, code_of


def read_link(page: Page, editor: Editor, parameters: links.Parameters) -> None:
    asking = editor.tab_record(Asking)
    asking.role = ""
    ask = links.choice(parameters, "ask", ("0", "1", "room"), "1" if "room" in parameters else "0")
    if page.name != PAGE or ask == "0":
        return
    story = links.value(parameters, "story", str, "")
    if len(story) > MAX_STORY:
        raise InputError("room.story_long", most=MAX_STORY)
    if ask == "room" and editor.resources.rooms is not None:
        teacher.begin(editor, parameters.get("then", []))
    else:
        student.begin(editor, parameters if ask == "1" else {})
        if ask == "room":
            editor.effects.show_note(say("room.needs_server"))
    asking.story = story


def page_on_show(page: Page, editor: Editor) -> Page:
    """Also brings the tab and its room up to date with each other."""
    if page.name != PAGE:
        return page
    role = editor.tab_record(Asking).role
    if role == "student" and not editor.board.held:
        student.follow_room(editor)
        return replace(page, view=student.StudentView, template="asking/student.html", write_link=_write_link)
    if role == "teacher" and teacher.lead_room(editor):
        return replace(page, view=teacher.TeacherView, template="asking/teacher.html", write_link=_write_link)
    return page


def _write_link(state: PageState) -> links.Pairs:
    """The room's code is in the teacher's address too, since a proxy picks the replica by it."""
    asking, leading = state.tab_record(Asking), state.tab_record(Leading)
    if asking.role == "teacher":
        pairs = [("ask", "room"), *(("then", figure) for figure in leading.then), ("room", code_of(leading.room_key))]
    else:
        pairs = [("ask", "1"), ("room", state.tab_record(Answering).room)]
    return [pair for pair in (*pairs, ("story", asking.story)) if pair[1]]
