"""Jinja, with escaping on and the helpers that every template uses."""

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined

from avglens.locales import LANGUAGES, language, say
from avglens.teaching import naming
from avglens.teaching.examples import FIRST
from avglens.ui import controls
from avglens.ui.address import next_view
from avglens.ui.board import findings, grids, matrices, oracle, origin, plot_boxes, sharing, two_by_two
from avglens.ui.fragments import fragment
from avglens.ui.page import PAGES, Page, PageView, path_of
from avglens.ui.state import board, links, rooms
from avglens.ui.state.effects import Effects

_HELPERS: list[Callable[..., object]] = [
    controls.expanded,
    controls.on_change,
    controls.on_click,
    controls.on_input,
    controls.on_submit,
    controls.pressed,
    findings.findings_on_show,
    fragment,
    grids.grid_table,
    grids.pair_fits_phone,
    grids.size_classes,
    links.example_boards,
    links.example_named_for,
    matrices.confusion_table,
    matrices.counts_table,
    naming.more_metric_names,
    next_view,
    oracle.both_reports,
    oracle.offers_oracle,
    origin.origin_sentence,
    path_of,
    plot_boxes.figure_view_box,
    say,
    sharing.export_text,
    sharing.question_to_share,
    sharing.shared_link,
    two_by_two.two_by_two_tables,
]


class _Templates(Environment):
    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own ChainMap is slow, and every import in a template walks it."""
        return {**self.globals, **(own or {})}


_templates = _Templates(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["thousands"] = "{:,}".format
_templates.globals.update(
    {helper.__name__: helper for helper in _HELPERS},
    tuple=tuple,
    language=language,
    PAGES=PAGES,
    KINDS=tuple(FIRST),
    LANGUAGES=LANGUAGES,
    MAX_ROWS=board.MAX_ROWS,
    MAX_LABELS=board.MAX_LABELS,
    LABEL_LIMITS=board.LABEL_LIMITS,
    MAX_NAME=board.MAX_NAME,
    MAX_ANSWER=rooms.MAX_ANSWER,
    MAX_STORY=rooms.MAX_STORY,
)


def keep_compiled_in(cache: BytecodeCache) -> None:
    _templates.bytecode_cache = cache


def compile_all() -> None:
    for name in _templates.list_templates(["html"]):
        _templates.get_template(name)


def render(page: Page, view: PageView, effects: Effects) -> str:
    template = _templates.get_template(page.template or f"pages/{page.name}/{page.name}.html")
    return template.render(page=page, view=view, state=view.state, effects=effects)
