"""What a page is made of: its actions, its view, and its part of the link."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from avglens.lazy import lazy
from avglens.metrics import FigureId
from avglens.plots.area import Area
from avglens.plots.frame import Frame
from avglens.ui.actions.action import Action
from avglens.ui.controls import on_click
from avglens.ui.state.editor import Editor
from avglens.ui.state.links import Pairs, Parameters
from avglens.ui.state.page_state import PageState, Scope

# In the order of the menu. Each is the package ui/pages/<name>, with a PAGE and <name>.html.
PAGES = ("explore", "compare", "learn", "check", "practice", "data")


class PageView:
    """What a page's template reads. It is made from the state, and changes none of it."""

    announcement = ""  # for screen readers
    has_figure_view = False  # whether the page shows the picture and working of the figure that is pointed at
    has_toolbar = False  # whether the main board can be changed here
    is_waiting = False  # for work in the background, so that the browser asks again
    labels_in_view: tuple[int, ...] = ()  # of large data: the columns that a shortened working starts with

    def __init__(self, state: PageState) -> None:
        self.state = state

    @property
    def is_finished(self) -> bool:
        """Whether a clicker has nothing more to reveal here."""
        return True

    def label_click(self, column: int) -> Markup:
        """What a click on a label's bar does."""
        return on_click("pick", str(FigureId("label", self.state.metric_for_labels, self.state.names.columns[column])))

    @lazy
    def frame(self) -> Frame | Area:
        return self.state.analysis.frame(self.state.style, self.state.hiding)


@dataclass(frozen=True, kw_only=True)
class Page:
    name: str
    view: Callable[[PageState], PageView]
    actions: Mapping[str, Action[...]]  # besides those of ui/actions
    scope: Scope = field(default_factory=Scope)
    template: str = ""  # where it is not the page's own
    shared_as: str = ""  # the page that Share links to, where that is another
    judged_record: str = ""  # the key of a tab record whose text the view works through on every request
    prepare: Callable[[Editor], None] = lambda editor: None  # the last change before the view, such as a first deal
    read_link: Callable[[Editor, Parameters], None] = lambda editor, parameters: None
    write_link: Callable[[PageState], Pairs] = lambda state: []


def page_named(name: str) -> Page:
    """Imported on first use, so that a visitor to Explore does not wait for the others."""
    if name not in PAGES:
        raise KeyError(name)
    page: Page = importlib.import_module(f"avglens.ui.pages.{name}").PAGE
    return page


def path_of(name: str) -> str:
    return "" if name == PAGES[0] else name
