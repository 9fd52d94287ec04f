"""What each of Compare's tools shows. Only the open one is worked out."""

from fractions import Fraction
from itertools import starmap
from typing import Any, NamedTuple

from markupsafe import Markup

from avglens.locales import say
from avglens.metrics import Derivation
from avglens.plots.comparing import imbalance_chart
from avglens.teaching.comparing.imbalance import MOST_TIMES, most_parting, repeated, repeated_report
from avglens.teaching.comparing.models import MODELS, match, verdict
from avglens.teaching.comparing.notes import notes, other_macro_f1
from avglens.teaching.comparing.what_if import Change, what_if
from avglens.teaching.comparing.wording import Note, decimal, label_name
from avglens.teaching.naming import half_up, unwieldy
from avglens.teaching.notation import HTML
from avglens.ui.board.figure_view import working_html
from avglens.ui.board.grids import row_head
from avglens.ui.board.plot_boxes import chart_stage
from avglens.ui.pages.compare.view import Comparison, lead_in
from avglens.ui.row_reuse import piece
from avglens.ui.templating import on_click

_PLOTTED_TIMES = (1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 50, 70, MOST_TIMES)
_LABELS_ON_OFFER = 40


class MapCell(NamedTuple):
    outcome: str
    predicted: bool
    text: str = ""  # none for the class that is predicted already
    direction: str = ""
    strength: int = 0  # per cent of the largest move


class Tools:
    def __init__(self, view: Comparison) -> None:
        self.view, self.visit, self.report, self.names = view, view.visit, view.report, view.visit.names

    def notes(self) -> list[Note]:
        return notes(self.names, self.view.picked.metric)

    def working(self) -> Markup:
        return Markup(working_html(self.view.picked, self.names))

    def what_if(self) -> dict[str, Any]:
        figure, frame = self.view.picked, self.view.frames[0]
        changes = what_if(figure, frame.rows, frame.columns, labels_given=self.visit.board.labels is not None)
        sizes = {cell: abs(float(change.move)) for cell, change in changes.items() if change.move}
        largest = max(sizes.values(), default=0)
        rows = {
            row: {
                column: _map_cell(outcome, changes.get((row, column)), largest)
                for column, outcome in zip(frame.columns, outcomes, strict=True)
            }
            for row, outcomes in zip(frame.rows, frame.outcomes, strict=True)
        }
        most = ""
        if sizes:
            row, column = max(sizes, key=sizes.__getitem__)
            where = {"row": self.names.row(row), "label": label_name(self.names, column)}
            most = say("compare.whatif.most", move=rows[row][column].text, **where)
        return {"rows": Markup("".join(starmap(self._map_row, rows.items()))), "columns": frame.columns, "most": most}

    def _map_row(self, row: int, cells: dict[int, MapCell]) -> str:
        """Not in the template, which is slow over a thousand cells."""
        html = []
        for column, cell in cells.items():
            tag, control = "div", ""
            if not self.visit.board.held:
                flip = on_click("set_cell", f"pred:{row}:{column}", not cell.predicted)
                tag, control = "button", f' {flip} tabindex="{-1 if row or column else 0}"'
            look = f'class="move {cell.direction}" style="--strength:{cell.strength}%" data-move="{row}:{column}"'
            content = f"<small>{cell.outcome}</small> <b>{cell.text or say('compare.whatif.now')}</b>"
            html.append(f"<td><{tag} {look}{control}>{content}</{tag}></td>")
        return piece(f"<tr>{row_head(self.names.row(row))}{''.join(html)}</tr>")

    def models(self) -> dict[str, Any]:
        board = self.visit.board
        second = board.report(board.dataset("pred2"))
        matches = [match(self.names, second, figure.id) for figure in self.view.figures]
        return {"names": MODELS, "matches": matches, "verdict": verdict(matches)}

    def imbalance(self, wanted: int | None, now: int) -> dict[str, Any] | None:
        """None where no label is ever true."""
        labels = self.report.tally.labels
        columns = [*self.view.extremes(_LABELS_ON_OFFER), *([wanted] if wanted in labels else [])]
        supports = {at: support for at in columns if (support := labels[at].tp + labels[at].fn)}
        if not supports:
            return None
        figures = [figure.id for figure in self.view.figures]
        partial = [at for at in supports if supports[at] < self.report.tally.total_weight()]
        if wanted in supports:
            column = wanted
        elif self.visit.board.held:  # trying every label would be slow
            column = min(supports, key=supports.__getitem__)
        else:
            column = most_parting(self.report, figures, partial or list(supports))
        times, cards = sorted({*_PLOTTED_TIMES, now}), self.view.cards
        values = repeated(self.report, figures, column, times)
        curves = {card.name: values[card.figure.id] for card in cards}
        copied = repeated_report(self.report, column, now)
        after = {one: copied[one].value if copied else values[one][times.index(now)] for one in figures}
        rows = [(card.name, card.printed, decimal(after[card.figure.id], self.report.digits)) for card in cards]
        chart = imbalance_chart(times, curves, now, say("compare.imbalance.axis"))
        stage = chart_stage(self.visit, chart, say("compare.imbalance.chart", name=self.names.columns[column]))
        hint = say(f"compare.imbalance.{self.visit.board.kind if column in partial else 'everywhere'}")
        choices = {"columns": list(supports), "column": column, "most": MOST_TIMES}
        return {"rows": rows, "chart": stage, "hint": hint, **choices}

    def macro_f1(self) -> dict[str, Any]:
        report, other = self.report, other_macro_f1(self.report)
        f1, printed = report["macro.f1"], decimal(other, report.digits)
        precision, recall = (self._term(report[f"macro.{metric}"]) for metric in ("precision", "recall"))
        return {
            "ours": lead_in(f1.exact, report.printed(f1.id)) + Markup("<b>{}</b>").format(report.printed(f1.id)),
            "other": lead_in(other, printed) + Markup("<b>{}</b>").format(printed),
            "precision": precision,
            "recall": recall,
            "same": other == f1.exact,
        }

    def _term(self, figure: Derivation) -> Markup:
        exact = figure.exact
        return Markup(self.report.printed(figure.id) if exact is None or unwieldy(exact) else HTML.exact(exact))


def _map_cell(outcome: str, change: Change | None, largest: float) -> MapCell:
    cell = MapCell(outcome.upper(), outcome in ("tp", "fp"))
    if change is None:
        return cell
    if change.move is None:
        return cell._replace(text=f"→ {decimal(change.after, 2)}")
    if not change.move:
        return cell._replace(text="0")
    sign, direction = ("+", "up") if change.move > 0 else ("−", "down")
    strength = round(100 * abs(float(change.move)) / largest)
    return cell._replace(
        text=sign + _size(abs(change.move), 3 if largest >= 0.02 else 4), direction=direction, strength=strength
    )


def _size(move: Fraction, digits: int) -> str:
    """Never rounded to nothing."""
    return half_up(move, digits) if 2 * move * 10**digits >= 1 else f"{float(move):.1e}".replace("e-0", "e-")
