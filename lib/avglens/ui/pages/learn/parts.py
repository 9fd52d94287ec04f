"""The parts of the board that a step shows, with the answer covered until the prediction is made."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from html import escape

from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import Outcomes
from avglens.plots.frame import Frame
from avglens.plots.picture import picture
from avglens.ui.board.plot_boxes import chart_stage, picture_stage
from avglens.ui.board.tables import Tables
from avglens.ui.pages.learn.seat import Seat


class Parts(Tables):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat.visit)
        self.seat, self.metrics = seat, seat.step.metrics
        self.plain = seat.asking or bool(seat.step.advice and not seat.advice)  # cells only, with no figure over them
        self.live = "picture" in seat.step.parts and not self.plain  # numbers can be pointed at

    def shows(self, figure: str) -> bool:
        return not self.seat.asking or any(fnmatchcase(figure, pattern) for pattern in self.seat.step.given)

    def number(self, figure: str) -> str:
        return self.report.printed(figure) if self.shows(figure) else "?"

    def row_counts(self) -> list[tuple[str, list[str]]]:
        rows = [(self.visit.names.row(row), f"sample:{row}") for row in range(self.report.dataset.n_samples)]
        return [
            (name, [self.number(f"{row}.{kind}") for kind in Outcomes._fields])
            for name, row in [*rows, (say("explore.total"), "micro")]
        ]

    def duel(self) -> list[tuple[str, tuple[str, str, str]]]:
        """Each average's F1 for both models, and the winner."""
        facts, rows = self.seat.facts, []
        for average in self.seat.step.lines:
            first, second = f"{average}.f1", f"B/{average}.f1"
            lead = facts.exact(first) - facts.exact(second)
            winner = "A" if lead > 0 else "B" if lead < 0 else say("learn.tie")
            cells = (facts.printed(first), facts.printed(second), winner) if self.shows(first) else ("?", "?", "?")
            rows.append((f"{average} avg", cells))
        return rows

    def cells(self, frame: Frame) -> Markup:
        rows = [f"{frame.names.row(row)}: {' '.join(outcomes).upper()}" for row, outcomes in enumerate(frame.outcomes)]
        return chart_stage(self.visit, picture(None, frame), "; ".join(rows), frame=frame)

    def pictures(self) -> list[tuple[str, Markup]]:
        """A heading and a picture for each model."""
        facts, drawn = self.seat.facts, []
        for model, names in zip("AB", filter(None, (facts.names, facts.second)), strict=True):
            frame = Frame(names, self.visit.frame.rows, self.visit.frame.columns, side=False)
            figure = names.report[self.seat.step.show]
            if self.plain:
                drawn.append((say("learn.model", model=model), self.cells(frame)))
            else:
                title = say("learn.check.of_model", model=model, name=names.title(figure))
                drawn.append((title, picture_stage(self.visit, figure, frame)))
        return drawn

    def _row(self, heading: str, figures: Sequence[str]) -> str:
        line = next(filter(None, figures)).partition(".")[0].partition(":")[0]
        if "report" in self.seat.step.parts and line not in self.seat.step.lines:
            return ""
        if self.live:
            return super()._row(heading, figures)
        cells = [f"<td><span>{figure and self.number(figure)}</span></td>" for figure in figures]
        return f'<tr><th scope="row">{escape(heading)}</th>{"".join(cells)}</tr>'
