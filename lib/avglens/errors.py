"""The one error that bad or ambiguous input raises."""

from typing import Any

from avglens.locales import say


class InputError(ValueError):
    """Names the cause, the place and the way out, in the reader's language."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return say(self.key, **self.values)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled without a call to `__init__`, whose arguments differ from subclass to subclass."""
        return type(self).__new__, (type(self), *self.args), self.__dict__
