"""The panels of the board that a step shows, with the answer covered until the prediction is made."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import FigureId, Outcomes
from avglens.plots.area import Area, Square
from avglens.plots.frame import Frame
from avglens.plots.picture import picture, subtitle
from avglens.teaching.comparing.wording import average_name
from avglens.teaching.stepping import COMPLETE
from avglens.ui.board.matrices import confusion_table
from avglens.ui.board.plot_boxes import chart_box, picture_box
from avglens.ui.board.tables import Figures, Row, Tables
from avglens.ui.pages.learn.progress import CurrentStep
from avglens.ui.state.page_state import PageState

# By how many there are. They stand one over another, so that their widths can be compared.
_SQUARES = {1: Square(300, 170), 2: Square(300, 96), 3: Square(300, 74)}
_SCORES_ONLY = COMPLETE._replace(shares=False)


class LessonPanels(Tables):
    def __init__(self, state: PageState, current: CurrentStep) -> None:
        super().__init__(state)
        self.current, self.step, self.metrics = current, current.step, current.step.metrics
        self.plain = current.asking or bool(self.step.advice and not current.advice)  # cells, with no figure over them
        self.live = "picture" in self.step.parts and not self.plain  # numbers can be pointed at

    def shows(self, name: str) -> bool:
        """`name` is a figure's id, or "cells"."""
        return not self.current.asking or any(fnmatchcase(name, pattern) for pattern in self.step.given)

    def row_counts(self) -> list[tuple[str, list[str]]]:
        rows = [
            (self.state.names.row(row), [self._number(FigureId("sample", kind, str(row))) for kind in Outcomes._fields])
            for row in range(self.report.dataset.n_samples)
        ]
        return [*rows, (say("explore.total"), [self._number(FigureId("micro", kind)) for kind in Outcomes._fields])]

    def two_models(self) -> list[tuple[str, tuple[str, str, str]]]:
        """Each average's F1 for both models, and the winner."""
        facts, rows = self.current.facts, []
        for average in self.step.lines:
            first, second = f"{average}.f1", f"B/{average}.f1"
            lead = facts.exact(first) - facts.exact(second)
            winner = "A" if lead > 0 else "B" if lead < 0 else say("learn.tie")
            cells = (facts.printed(first), facts.printed(second), winner) if self.shows(first) else ("?", "?", "?")
            rows.append((average_name(average), cells))
        return rows

    def cells(self, frame: Frame) -> Markup:
        rows = [f"{frame.names.row(row)}: {' '.join(outcomes).upper()}" for row, outcomes in enumerate(frame.outcomes)]
        return chart_box(picture(None, frame), "; ".join(rows), frame=frame)

    def pictures(self) -> list[tuple[str, Markup]]:
        """A heading and a picture for each model."""
        facts, board, drawn = self.current.facts, self.state.board, []
        for model, names in zip("AB", filter(None, (facts.names, facts.second)), strict=True):
            frame = Frame(names, range(len(board.true)), range(len(board.names)), side=False)
            figure = names.report[self.step.show]
            if self.plain:
                drawn.append((say("learn.model", model=model), self.cells(frame)))
            else:
                title = say("learn.check.of_model", model=model, name=names.title(figure))
                drawn.append((title, picture_box(figure, frame)))
        return drawn

    def matrix(self) -> Markup | None:
        return confusion_table(self.state, ())

    def marks(self) -> dict[str, str]:
        """For each outcome to colour, the class of its cells in the matrix."""
        at = self.current.facts.derivation(self.step.show).at
        return {} if self.plain else {kind: f"{kind}{'' if at is None else at}" for kind in self.step.marks}

    def bars(self) -> list[tuple[str, str, Markup | None]]:
        """For each average of `lines`: a heading, its widths and its picture, unless that is covered."""
        names, metric = self.state.names, self.current.facts.derivation(self.step.show).metric
        figures = [self.report[f"{line}.{metric}"] for line in self.step.lines if line != "label"]
        area = Area(names, _SQUARES[len(figures)])
        return [
            (
                names.title(one),
                subtitle(one, area),
                picture_box(one, area, _SCORES_ONLY) if self.shows(one.id) else None,
            )
            for one in figures
        ]

    @property
    def lead(self) -> str:
        """What a phone shows first: the "picture", the "grids" to edit, or all the "data" that a question needs."""
        parts = set(self.step.parts)
        if self.step.first:
            return self.step.first
        if "bars" in parts and self.state.board.kind == "matrix":
            return "picture"
        if self.current.asking:
            return "data"
        if self.step.edit or parts.isdisjoint({"cells", "picture", "pictures"}):
            return "grids"
        return "picture"

    def _number(self, figure: FigureId) -> str:
        return self.report.printed(figure) if self.shows(str(figure)) else "?"

    def _table(self, kind: str, heads: Iterable[str], bodies: list[list[Row]]) -> Markup:
        if "report" in self.step.parts:
            bodies = [[row for row in rows if row.kind in self.step.lines] for rows in bodies]
        return super()._table(kind, heads, bodies)

    def figure_cells(self, figures: Figures) -> dict[FigureId, str]:
        if self.live:
            return super().figure_cells(figures)
        return {figure: f"<td><span>{self._number(figure)}</span></td>" for figure in figures}
