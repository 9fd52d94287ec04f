"""Jinja, with escaping on and the helpers that every template uses."""

import json
from functools import lru_cache
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from avglens.locales import LANGUAGES, language, say
from avglens.teaching.examples import example_data
from avglens.teaching.oracle import run_scikit_learn
from avglens.ui.board import grids, sharing
from avglens.ui.board import plot_boxes as stages
from avglens.ui.page import PAGES, path_of
from avglens.ui.state import board, links
from avglens.ui.visit import Visit


@lru_cache(maxsize=4096, typed=True)
def _call(event: str, *call: object) -> Markup:
    return Markup(f'data-{event}="{escape(json.dumps(call))}"')


def on_click(action: str, *arguments: object) -> Markup:
    return _call("click", action, *arguments)


def on_change(action: str, *arguments: object) -> Markup:
    """The control's value is the action's last argument; a file input's is a list of (name, token in `holdings`)."""
    return _call("change", action, *arguments)


def on_input(action: str, *arguments: object) -> Markup:
    """As `on_change`, but while the visitor types or drags."""
    return _call("input", action, *arguments)


def on_submit(action: str, *arguments: object) -> Markup:
    """The form's fields, by name, are the action's last argument."""
    return _call("submit", action, *arguments)


def example_on_show(visit: Visit) -> str:
    return next((name for name, (known, _) in links.example_boards(language()).items() if known == visit.board), "")


templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters["aria"] = lambda on: "true" if on else "false"
templates.globals.update(
    {
        helper.__name__: helper
        for helper in (
            *(say, path_of, on_click, on_change, on_input, on_submit, example_data, example_on_show),
            *(grids.grid_table, grids.confusion_table, stages.lens_stage, stages.picture_stage, stages.chart_stage),
            *(sharing.share_context, sharing.export_text, run_scikit_learn),
        )
    },
    tuple=tuple,
    language=language,
    PAGES=PAGES,
    LANGUAGES=LANGUAGES,
    MAX_ROWS=board.MAX_ROWS,
    MAX_LABELS=board.MAX_LABELS,
    MAX_NAME=board.MAX_NAME,
    MAX_DIGITS=board.MAX_DIGITS,
)
