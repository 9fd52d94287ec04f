"""Compare: the same cells grouped four ways, with notes and tools that say why the results differ."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.compare import actions, settings
from avglens.ui.pages.compare.view import CompareView
from avglens.ui.state.loading import restore_kept_model

PAGE = Page(
    name="compare",
    view=CompareView,
    actions=actions_in(actions),
    prepare=restore_kept_model,
    read_link=settings.read_link,
    write_link=settings.write_link,
)
