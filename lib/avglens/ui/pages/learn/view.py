"""What Learn shows."""

from markupsafe import Markup

from avglens.locales import language, listed, say
from avglens.teaching.lessons.advice import questions
from avglens.teaching.lessons.facts import sides_of
from avglens.teaching.lessons.routes import ROUTES, lessons_of
from avglens.ui.page import PageView
from avglens.ui.pages.learn.panels import LessonPanels
from avglens.ui.pages.learn.progress import CurrentStep
from avglens.ui.pages.learn.prose import prose
from avglens.ui.state import links
from avglens.ui.state.page_state import PageState


class LearnView(PageView):
    def __init__(self, state: PageState) -> None:
        super().__init__(state)
        self.current = current = CurrentStep(state)
        self.routes, self.route = ("all", *ROUTES), current.tab.route or "all"
        self.lessons = lessons_of(self.route)
        self.panels = LessonPanels(state, current)
        self.questions = questions(current.progress.advice)
        self.has_figure_view = self.panels.live
        if current.step.goal and state.history.past:
            self.announcement = say("learn.met") if current.met else listed(one.text for one in current.conditions)

    @property
    def is_finished(self) -> bool:
        current = self.current
        is_unanswered = current.asking or (current.step.goal and not current.met)
        return current.number == len(current.lesson.steps) and not is_unanswered

    @property
    def practice_query(self) -> str:
        """For the exercises that follow the route, if it has a topic of its own."""
        topic = ROUTES[self.route].topic if self.route in ROUTES else ""
        return links.query([("topic", topic), ("level", "1")]) if topic else ""

    @property
    def steps_query(self) -> str:
        board = links.write_board(self.state.board, self.current.own_figure)
        return links.query([*board, ("way", "steps"), ("lang", language())])

    def words(self, name: str) -> str:
        step = self.current.step
        return self.current.facts.say(f"lessons.{step.key}.{name}", target=[sides_of(goal)[2] for goal in step.goal])

    def paragraphs(self, name: str) -> Markup:
        return prose(self.words(name), self.current.tab.term)
