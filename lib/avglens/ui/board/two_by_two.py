"""Each label against the rest as a 2 x 2 table, and their sum: how textbooks teach macro and micro."""

from markupsafe import Markup, escape

from avglens.locales import say
from avglens.metrics import FigureId, Outcomes
from avglens.ui.board.tables import Tables, lights_attribute
from avglens.ui.row_reuse import reusable_row

_LAYOUTS = {"true": (("tp", "fn"), ("fp", "tn")), "pred": (("tp", "fp"), ("fn", "tn"))}


def two_by_two_tables(tables: Tables) -> Markup:
    """They run the way that the board's matrix does."""
    report, rows = tables.report, tables.state.board.matrix_rows
    labels = zip(report.options.names, report.options.columns, strict=True)
    lines = [(name, FigureId("label", "", name), f"c{column}") for name, column in labels]
    lines.append((say("explore.pooled"), FigureId("micro", ""), ""))
    kinds = list(filter(report.has_metric, Outcomes._fields))
    cells = tables.figure_cells(tuple(line.with_metric(kind) for _, line, _ in lines for kind in kinds))
    answers = say("explore.yes"), say("explore.no")
    head, html = _head(rows, answers), []
    for title, line, own_cells in lines:
        body = ""
        for answer, pair in zip(answers, _LAYOUTS[rows], strict=True):
            counts = [_marked(cells.get(line.with_metric(kind), "<td>–</td>"), kind) for kind in pair]
            body += f'<tr><th scope="row">{answer}</th>{"".join(counts)}</tr>'
        caption = f'<caption class="line {own_cells}"{lights_attribute(own_cells)}>{escape(title)}</caption>'
        html.append(reusable_row(f'<table class="figures two-by-two" data-arrows>{caption}{head}{body}</table>'))
    return Markup(f'<div class="two-by-twos">{"".join(html)}</div>')


def _head(rows: str, answers: tuple[str, str]) -> str:
    down, across = say(f"explore.axis.{rows}"), say(f"explore.axis.{'pred' if rows == 'true' else 'true'}")
    columns = "".join(f'<th scope="col">{text}</th>' for text in (down, *answers))
    return f'<tr><td></td><th colspan="2" scope="colgroup">{across}</th></tr><tr>{columns}</tr>'


def _marked(cell: str, kind: str) -> str:
    return cell.replace("<td", f'<td data-kind="{kind}"', 1)
