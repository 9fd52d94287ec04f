"""Functions that a control can call by name."""

import inspect
from collections.abc import Callable, Sequence
from types import GenericAlias, ModuleType
from typing import Any, Concatenate, Generic, ParamSpec

import msgspec

from avglens.ui.state.editor import Editor

P = ParamSpec("P")


class Action(Generic[P]):
    def __init__(self, function: Callable[Concatenate[Editor, P], None]) -> None:
        self._function = function
        _, *parameters = inspect.signature(function).parameters.values()
        self._types: Any = GenericAlias(tuple, tuple(parameter.annotation for parameter in parameters))

    def __call__(self, editor: Editor, *arguments: P.args, **keywords: P.kwargs) -> None:
        self._function(editor, *arguments, **keywords)

    def perform(self, editor: Editor, arguments: Sequence[object]) -> None:
        """With arguments from the browser, which are converted to the function's annotations."""
        function: Callable[..., None] = self._function
        function(editor, *msgspec.convert(arguments, self._types, strict=False))


def action(function: Callable[Concatenate[Editor, P], None]) -> Action[P]:
    return Action(function)


def actions_in(*modules: ModuleType) -> dict[str, Action[...]]:
    return {name: value for module in modules for name, value in vars(module).items() if isinstance(value, Action)}
