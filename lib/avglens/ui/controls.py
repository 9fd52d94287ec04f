"""The attributes by which a control calls an action. scripts/input.js reads them."""

import json
from functools import lru_cache
from html import escape

from markupsafe import Markup


def on_click(action: str, *arguments: object) -> Markup:
    return _attribute("click", action, *arguments)


def on_change(action: str, *arguments: object) -> Markup:
    """The control's value is the action's last argument; a file input's is a list of (name, token in memory)."""
    return _attribute("change", action, *arguments)


def on_input(action: str, *arguments: object) -> Markup:
    """As `on_change`, but while the visitor types or drags."""
    return _attribute("input", action, *arguments)


def on_paste(action: str, *arguments: object) -> Markup:
    """For pasted text with more than one value in it, which is then the action's last argument."""
    return _attribute("paste", action, *arguments)


def on_submit(action: str, *arguments: object) -> Markup:
    """The form's fields, by name, are the action's last argument."""
    return _attribute("submit", action, *arguments)


def pressed(on: object) -> Markup:
    return Markup('aria-pressed="true"' if on else 'aria-pressed="false"')


def expanded(on: object) -> Markup:
    return Markup('aria-expanded="true"' if on else 'aria-expanded="false"')


@lru_cache(maxsize=4096, typed=True)
def _attribute(event: str, *call: object) -> Markup:
    return Markup(f'data-{event}="{escape(json.dumps(call))}"')
