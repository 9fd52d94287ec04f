"""The one error that bad or ambiguous input raises."""

from avglens.locales import say


class InputError(ValueError):
    """Names the cause, the place and the way out, in the reader's language."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def __str__(self) -> str:
        return say(self.key, **self.values)
