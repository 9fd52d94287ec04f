"""A report with its findings, and a figure with its working, for notebooks, terminals and pull requests."""

from collections.abc import Iterable, Sequence
from html import escape

from avglens.locales import say
from avglens.metrics import Derivation, Report
from avglens.metrics.layout import HEADINGS, Line, as_text, printed_scores
from avglens.metrics.report import require_report
from avglens.teaching import exports
from avglens.teaching.findings import findings
from avglens.teaching.naming import Names
from avglens.teaching.notation import MARKDOWN, PLAIN, Notation, visible
from avglens.teaching.working import Working

MOST_LABELS = 100  # a table of more keeps its first few
_FIRST_LABELS = 20
_FIGURE = "macro.f1"  # that the findings are about


class _BareHtml(Notation):
    """With no classes or colours, since a notebook has its own style sheet and may strip ours."""

    def text(self, words: str) -> str:
        return escape(visible(words))

    def result(self, content: str) -> str:
        return f"<strong>{content}</strong>"


_HTML = _BareHtml()


class _Markdown(str):
    """A notebook renders it, where it would quote a plain string."""

    def _repr_markdown_(self) -> str:
        return str(self)


def working(report: Report, figure: str | None = None) -> str:
    """That figure's working, as Markdown. With no figure: the data, the counts, and the working of every figure."""
    require_report(report)
    if figure is None:
        from avglens.teaching.worksheets.documents import solution_document

        return _Markdown(solution_document(report, "md"))
    return _Markdown(exports.markdown(report[figure], Names(report)))


def by_media_type(shown: Report | Derivation) -> dict[str, str]:
    """What a notebook shows and saves."""
    if isinstance(shown, Report):
        plain, html = _shortened_text(shown), _report_html(shown)
    else:
        names = Names(shown.new_report())
        plain, html = _working_text(shown, names), _working_html(shown, names)
    # Or MathJax would read the text between two dollar signs as TeX.
    return {"text/plain": plain, "text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'}


def report_text(report: Report, notes: Sequence[str]) -> str:
    """`notes` say how the data was read."""
    parts = [_table_text(report, report.label_lines)]
    for title, sentences in _lists(report, notes):
        parts.append(f"{title}\n" + "".join(f"- {visible(sentence)}\n" for sentence in sentences))
    return "\n".join(parts)


def report_markdown(report: Report, notes: Sequence[str]) -> str:
    headings, labels, summary = _table(report)
    rows = [[MARKDOWN.text(name), *cells] for name, *cells in labels]
    rows += [[f"**{cell}**" if cell else "" for cell in row] for row in summary]
    rule = [":--", *["--:"] * (len(headings) - 1)]
    parts = ["".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *rows))]
    for title, sentences in _lists(report, notes):
        parts.append(f"**{title}**\n\n" + "".join(f"- {MARKDOWN.text(sentence)}\n" for sentence in sentences))
    return "\n".join(parts)


def _lists(report: Report, notes: Sequence[str] = ()) -> list[tuple[str, Sequence[str]]]:
    """Titles and their sentences."""
    about = say("findings.title", figure=Names(report).title(report[_FIGURE]))
    lists = [(about, findings(report, _FIGURE)), (say("display.how_read"), notes)]
    return [(title, sentences) for title, sentences in lists if sentences]


def _shortened(report: Report) -> tuple[list[Line], str]:
    """The label lines to show, and what to say of the rest."""
    lines = report.label_lines
    if len(lines) <= MOST_LABELS:
        return lines, ""
    return lines[:_FIRST_LABELS], say("display.more_labels", count=len(lines) - _FIRST_LABELS)


def _table(report: Report) -> tuple[list[str], list[list[str]], list[list[str]]]:
    """The headings, the labels' rows and the averages' rows. A beta other than 1 adds a column."""
    (lines, rest), beta, floats = _shortened(report), report.options.beta, report.floats

    def row(line: Line, fbeta: float) -> list[str]:
        extra = [] if beta == 1 else ["" if line.row == "accuracy" else f"{fbeta:.{report.digits}f}"]
        support = str(line.support) if isinstance(line.support, int) else f"{line.support:.12g}"
        return [line.heading, *printed_scores(line, report.digits), *extra, support]

    headings = ["", *HEADINGS[:3], *([] if beta == 1 else [f"f{beta:g}-score"]), HEADINGS[3]]
    labels = [row(*pair) for pair in zip(lines, floats.scores("label", "fbeta"), strict=False)]
    if rest:
        labels.append([rest, *[""] * (len(headings) - 1)])
    averages = [floats.average(average, "fbeta") for average in report.averages]
    return headings, labels, [row(*pair) for pair in zip(report.summary_lines, averages, strict=True)]


def _table_text(report: Report, lines: list[Line]) -> str:
    shown = [line._replace(heading=visible(line.heading)) for line in lines]
    return as_text(shown, report.summary_lines, report.digits)


def _shortened_text(report: Report) -> str:
    lines, rest = _shortened(report)
    top, _, summary = _table_text(report, lines).rpartition("\n\n")
    return "\n".join([top, *([rest] if rest else []), "", summary])


def _report_html(report: Report) -> str:
    headings, labels, summary = _table(report)

    def row(name: str, *cells: str, tag: str = "td") -> str:
        return f"<tr>{_each('th', [_HTML.text(name)])}{_each(tag, cells)}</tr>"

    body = [row(*cells) for cells in labels] + [row(name, *map(_HTML.result, cells)) for name, *cells in summary]
    html = f"<table><thead>{row(*headings, tag='th')}</thead><tbody>{''.join(body)}</tbody></table>"
    for title, sentences in _lists(report):
        html += f"<p><strong>{title}</strong></p><ul>{_each('li', map(_HTML.text, sentences))}</ul>"
    return html


def _title(derivation: Derivation, names: Names) -> str:
    return f"{exports.title(derivation, names)} = {names.report.printed(derivation.figure)}"


def _working_html(derivation: Derivation, names: Names) -> str:
    items = [
        "<br>".join(filter(None, [_HTML.text(step.sentence), step.symbols, *step.lines]))
        + "".join(f"<br><em>{_HTML.text(note)}</em>" for note in step.notes)
        for step in Working(derivation, names, _HTML).steps
    ]
    return f"<p><strong>{_HTML.text(_title(derivation, names))}</strong></p><ol>{_each('li', items)}</ol>"


def _working_text(derivation: Derivation, names: Names) -> str:
    lines = [_title(derivation, names)]
    for number, step in enumerate(Working(derivation, names, PLAIN).steps, 1):
        lines.append(f"{number}. {step.sentence}")
        lines += [f"   {line}" for line in (step.symbols, *step.lines, *step.notes) if line]
    return "\n".join(map(visible, lines))


def _each(tag: str, contents: Iterable[str]) -> str:
    return "".join(f"<{tag}>{content}</{tag}>" for content in contents)
