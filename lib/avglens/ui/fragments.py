"""Parts of a page that few edits change are rendered once, and sent once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from markupsafe import Markup

from avglens.locales import language
from avglens.ui.row_reuse import reusable_row


@dataclass(frozen=True)
class _Fragment:
    key: tuple[Hashable, ...]
    render: list[Callable[[], str]] = field(compare=False)


def fragment(*depends_on: Hashable, caller: Callable[[], str]) -> Markup:
    """For a call block of one element. Its arguments are a name, and all that it reads besides the language."""
    return _rendered(_Fragment((language(), *depends_on), [caller]))


@lru_cache(maxsize=1024)
def _rendered(part: _Fragment) -> Markup:
    return Markup(reusable_row(part.render.pop()().strip()))  # popped, so that the cache keeps no visitor's state
