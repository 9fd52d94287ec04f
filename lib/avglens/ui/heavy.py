"""Which requests can take long. A host gives those a queue of their own, so that no edit waits behind them."""

import msgspec

from avglens.ui.board.previews import PreviewRequest
from avglens.ui.page import page_named
from avglens.ui.respond import Request
from avglens.ui.state import analysis
from avglens.ui.state.memory import HEAVY_BYTES, LargeData, Resources
from avglens.ui.state.tab import MAIN_BOARD, decode_tab

_LONG_TEXT_BYTES = 20_000  # a printed report of some 350 labels


def is_heavy(request: Request | PreviewRequest, resources: Resources) -> bool:
    memory = resources.memory
    if isinstance(request, PreviewRequest):
        return analysis.is_heavy(request.inputs.board, memory)
    if _judges_long_text(request):
        return True
    if not memory and not resources.start_data:
        return False
    tab = decode_tab(request.state)
    new_uploads = (memory.find(token, bytes) or b"" for token in request.uploads if token not in tab.holds)
    if any(len(content) >= HEAVY_BYTES for content in new_uploads):
        return True
    if resources.start_data and tab.launch != resources.launch:
        return LargeData(resources.start_data).is_heavy
    if page_named(request.page).scope.board != MAIN_BOARD:
        return False
    if history := tab.boards.get(MAIN_BOARD):
        boards = (history.board, tab.kept_model) if history.board.held and tab.kept_model else (history.board,)
        return any(analysis.is_heavy(board, memory) for board in boards)
    return resources.start_data is not None and LargeData(resources.start_data).is_heavy


def _judges_long_text(request: Request) -> bool:
    if not (key := page_named(request.page).judged_record):
        return False
    kept = decode_tab(request.state).pages.get(key, b"")
    return len(kept) + len(msgspec.json.encode([action.call for action in request.actions])) >= _LONG_TEXT_BYTES
