"""One page of a long list."""

import math


class Pager:
    def __init__(self, total: int, size: int, page: int) -> None:
        self.total = total
        self.last = max(0, math.ceil(total / size) - 1)
        self.page = max(0, min(page, self.last))
        self.shown = slice(self.page * size, min(total, (self.page + 1) * size))
