"""The top of Compare: which figures stand side by side, with their pictures, results and label weights."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from avglens.lazy import lazy
from avglens.locales import say
from avglens.metrics import STANDALONE, Derivation, FigureId
from avglens.plots.area import BESIDE_OTHERS, Area
from avglens.plots.frame import Frame
from avglens.plots.picture import subtitle
from avglens.teaching.comparing.wording import average_name
from avglens.teaching.naming import metric_name, scoring_cell, sentences, unwieldy
from avglens.teaching.notation import HTML
from avglens.teaching.stepping import figures_behind
from avglens.ui.board.plot_boxes import picture_box
from avglens.ui.board.tables import move_attributes, scores_on_show, shown_figures, shows_more
from avglens.ui.state.page_state import PageState

_ONE_ROW_WIDTH = 1800  # pictures that are wider than this together stand two by two


class Card(NamedTuple):
    figure: Derivation
    name: str
    title: str
    grouping: str
    covered: bool  # its number or its picture
    fraction: Markup
    printed: str
    moved: Markup  # attributes


class Comparison:
    def __init__(self, state: PageState) -> None:
        self.state, self.report = state, state.report
        picked = state.picked
        self.more, self.shows_area = shows_more(state), state.analysis.shows_area(state.style)
        self.alone = picked.is_standalone and self.more
        self.average = picked.row if picked.row in self.report.averages and not self.alone else "macro"
        if self.alone:
            self.figures, self.picked = [self.report[figure] for figure in STANDALONE if figure in self.report], picked
        else:
            metric = picked.metric if picked.metric in scores_on_show(state) else "f1"
            self.figures = [self.report[f"{average}.{metric}"] for average in self.report.averages]
            self.picked = self.report[f"{self.average}.{metric}"]
        self.answers = [figure for one in self.figures for figure in figures_behind(one)]
        self.covered = state.covered(*self.answers)

    @property
    def metrics(self) -> list[tuple[str, Derivation]]:
        """Each metric on offer: its name, and the figure that choosing it picks."""
        figures = [f"{self.average}.{metric}" for metric in scores_on_show(self.state)]
        figures += [figure for figure in STANDALONE if self.more and figure in self.report]
        return [(metric_name(self.report[figure]), self.report[figure]) for figure in figures]

    @property
    def lead(self) -> str:
        if self.alone:
            return say("compare.lead.alone")
        if self.shows_area:
            return say("compare.lead.area")
        return say(f"compare.lead.{'four' if len(self.figures) == 4 else 'three'}", cell=scoring_cell(self.picked))

    @property
    def why_no_samples(self) -> str:
        if self.report.dataset.multilabel:
            return say("compare.no_rows")
        repeats = self.report.prints_accuracy and not self.picked.formula.reads_tn
        return sentences(say("compare.absent.multiclass"), say("compare.absent.accuracy") if repeats else "")

    @lazy
    def cards(self) -> list[Card]:
        shown, cards = shown_figures(self.state, tuple(one.figure for one in self.figures)), []
        for derivation in self.figures:
            printed, move = shown[derivation.figure]
            card = Card(
                figure=derivation,
                name=metric_name(derivation) if self.alone else average_name(derivation.row),
                title=self.state.names.title(derivation),
                grouping=subtitle(derivation, self.frames[0]),
                covered=self.state.covered(*figures_behind(derivation)),
                fraction=Markup() if self.state.covered(derivation.figure) else lead_in(derivation.exact, printed),
                printed=printed,
                moved=move_attributes(derivation.metric, move),
            )
            cards.append(card)
        return cards

    def extremes(self, most: int) -> list[int]:
        """The report's columns; if there are more than `most`, the commonest and the rarest."""
        columns = self.report.options.columns
        if len(columns) <= most:
            return list(columns)
        order = np.argsort(-self.report.tally.label_sums.true, kind="stable").tolist()
        return [columns[place] for place in order[: most // 2] + order[-(most // 2) :]]

    @lazy
    def frames(self) -> Sequence[Frame | Area]:
        """One for each figure. Among cells, only a picture by rows needs the margin for their ratios."""
        state = self.state
        if self.shows_area:
            own_groups_only = state.covered(FigureId("label", self.picked.metric))
            return [Area(state.names, BESIDE_OTHERS, own_groups_only)] * len(self.figures)
        rows, columns = range(len(state.board.true)), range(len(state.board.names))
        sides = [figure.grouping == "sample" for figure in self.figures]
        frames = {side: Frame(state.names, rows, columns, side=side, narrow=True) for side in set(sides)}
        return [frames[side] for side in sides]

    @lazy
    def sizes(self) -> dict[str, int]:
        """In the pictures' own pixels, for the style sheet to find one scale that fits them all."""
        widths = [frame.geometry.width for frame in self.frames]
        if not self.alone and len(widths) < 4:
            widths.append(widths[0] * 3 // 4)  # the card that says why samples has no picture
        return {"all": sum(widths), "widest": max(widths), "tall": self.frames[0].geometry.height}

    @property
    def in_one_row(self) -> bool:
        return self.sizes["all"] <= _ONE_ROW_WIDTH

    def picture(self, place: int) -> Markup:
        figure = self.figures[place]
        return picture_box(figure, self.frames[place], self.state.revealed_in_picture(figure))


def lead_in(exact: Fraction | None, printed: str) -> Markup:
    """The fraction and the sign that come before a printed figure, where they say something more."""
    if exact is None or exact.denominator == 1 or unwieldy(exact):
        return Markup()
    return Markup(f"{HTML.exact(exact)} {'=' if Fraction(printed) == exact else '≈'} ")
