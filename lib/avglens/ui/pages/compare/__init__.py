"""Compare: the same cells grouped four ways, with notes and tools that say why the results differ."""

from avglens.ui.actions.action import actions_in
from avglens.ui.page import Page
from avglens.ui.pages.compare import actions, settings
from avglens.ui.pages.compare.comparison import Comparison
from avglens.ui.pages.compare.tools import Tools
from avglens.ui.pages.compare.view import CompareView
from avglens.ui.state.editor import Editor
from avglens.ui.state.loading import restore_kept_model


def _prepare(editor: Editor) -> None:
    restore_kept_model(editor)
    chosen = editor.tab_record(settings.CompareSettings)
    if chosen.tool not in ("macro_f1", *Tools(Comparison(editor)).on_offer):
        chosen.tool = "notes"


PAGE = Page(
    name="compare",
    view=CompareView,
    actions=actions_in(actions),
    prepare=_prepare,
    read_link=settings.read_link,
    write_link=settings.write_link,
)
