"""Actions that take the board elsewhere as files and text, and bring a saved one back."""

from typing import Literal

from avglens.errors import InputError
from avglens.teaching import exports
from avglens.ui.actions.action import action
from avglens.ui.state.editor import Editor
from avglens.ui.state.saved_boards import open_saved_board, saved_text


@action
def export_working(editor: Editor, form: Literal["", "latex", "markdown", "python"]) -> None:
    editor.tab.export = form
    if form:
        editor.effects.copy("export")


@action
def download_report(editor: Editor) -> None:
    if editor.hiding:
        raise InputError("explore.gives_away")
    editor.effects.download("report.csv", exports.report_csv(editor.report), "text/csv")


@action
def save_board(editor: Editor) -> None:
    editor.effects.download("board.avglens.json", saved_text(editor), "application/json")


@action
def open_board(editor: Editor, uploads: list[tuple[str, str]]) -> None:
    for name, token in uploads:
        try:
            open_saved_board(editor, editor.uploaded(token), (name, token))
        except InputError as error:
            editor.effects.show_error(error)
        else:
            editor.tab.drawer = ""
        editor.release(token)
