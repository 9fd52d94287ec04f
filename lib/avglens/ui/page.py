"""What a page is made of: a template, the actions that its controls call, and its part of the link."""

import importlib
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from avglens.ui.state.links import Pairs, Parameters

if TYPE_CHECKING:
    from avglens.ui.visit import Visit

Action = TypeVar("Action", bound=Callable[..., None])

# In the order of the menu. Each has pages/<name>.py, ui/pages/<name>/ with a PAGE, and templates/<name>.html.
PAGES = ("explore", "compare", "learn", "check", "practice", "data")
MAIN_DESK = "main"

_actions: dict[str, tuple[Callable[..., None], Any]] = {}


@dataclass(frozen=True)
class Page:
    name: str
    context: Callable[["Visit"], dict[str, Any]]  # the template's variables, beside `visit`
    read_link: Callable[["Visit", Parameters], None] = lambda visit, parameters: None
    write_link: Callable[["Visit"], Pairs] = lambda visit: []
    desk: str = MAIN_DESK  # pages that name the same desk share a board; only the main one goes into links
    coverable: bool = True  # whether Hide answers and Step through apply


def page_named(name: str) -> Page:
    """Imported on first use, so that a visitor to Explore does not wait for the others."""
    if name not in PAGES:
        raise KeyError(name)
    page: Page = importlib.import_module(f"avglens.ui.pages.{name}").PAGE
    return page


def path_of(name: str) -> str:
    return "" if name == PAGES[0] else name


def action(function: Action) -> Action:
    """Let controls call `function(visit, ...)` by name. Their arguments are converted to its annotations."""
    _, *parameters = inspect.signature(function).parameters.values()
    assert function.__name__ not in _actions, f"two actions are called {function.__name__}"
    _actions[function.__name__] = function, tuple.__class_getitem__(tuple(p.annotation for p in parameters))
    return function


def perform(visit: "Visit", name: str, *arguments: Any) -> None:
    function, types = _actions[name]
    function(visit, *msgspec.convert(arguments, types, strict=False))
