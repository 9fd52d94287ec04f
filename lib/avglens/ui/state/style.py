"""How the visitor has chosen to see a figure, in the tab and in the link."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from avglens.metrics import Derivation
from avglens.teaching.naming import Names
from avglens.teaching.notation import Notation
from avglens.teaching.working import Working
from avglens.ui.state import links

PictureKind = Literal["cells", "area"]


class Style(msgspec.Struct, frozen=True, omit_defaults=True):
    picture: PictureKind = "cells"  # for a board of grids; all other data has only the area
    cell_by_cell: bool = False
    f1_from_scores: bool = False  # F1 as 2PR/(P + R)

    def working(self, figure: Derivation, names: Names, notation: Notation, in_view: Sequence[int] = ()) -> Working:
        return Working(
            figure, names, notation, in_view=in_view, cell_by_cell=self.cell_by_cell, f1_from_scores=self.f1_from_scores
        )


def read_style(parameters: links.Parameters) -> Style:
    is_area = links.choice(parameters, "picture", ("cells", "area"), "cells") == "area"
    from_scores = links.choice(parameters, "f1", ("counts", "scores"), "counts") == "scores"
    return Style("area" if is_area else "cells", links.flag(parameters, "cell_by_cell"), from_scores)


def write_style(style: Style) -> links.Pairs:
    chosen = {
        ("picture", "area"): style.picture == "area",
        ("cell_by_cell", "1"): style.cell_by_cell,
        ("f1", "scores"): style.f1_from_scores,
    }
    return [pair for pair, applies in chosen.items() if applies]
