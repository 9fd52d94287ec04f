"""Explore: edit the grids, point at a number, see where it comes from."""

from typing import Any

from avglens.locales import say
from avglens.ui.board.tables import Tables
from avglens.ui.page import Page
from avglens.ui.pages.explore.large import large_context
from avglens.ui.visit import Visit


def _context(visit: Visit) -> dict[str, Any]:
    context = large_context(visit) if visit.board.held else {"tables": Tables(visit)}
    figure = visit.picked
    if visit.covered(figure.id):
        visit.announce(visit.names.title(figure))
    else:
        move = context["tables"].move(figure.id) or "still"
        visit.announce(
            say(f"explore.announce.{move}", figure=visit.names.title(figure), value=visit.report.printed(figure.id))
        )
    return context


PAGE = Page("explore", _context)
