"""The working as LaTeX or Markdown, and the report as CSV."""

import csv
import io
import re

from avglens.locales import say
from avglens.metrics import Derivation, Report
from avglens.metrics.layout import HEADINGS
from avglens.teaching.naming import Names
from avglens.teaching.notation import MARKDOWN, TEX
from avglens.teaching.working import Working

_MOST_TERMS = 50
_CHINESE = re.compile(r"[\u3000-\u303f\u4e00-\u9fff\uff00-\uff5e]")
_BEYOND_PDFLATEX = re.compile(r"[^\x00-\x7fÀ-ÏÑ-Ýß-ïñ-ýÿ‘’“”–—·]")  # with its default fonts


def title(derivation: Derivation, names: Names) -> str:
    """With beta, since no options stand beside a figure that has left the page."""
    plain = names.title(derivation)
    if derivation.metric != "fbeta":
        return plain
    return say("display.with_beta", title=plain, beta=f"{names.report.options.beta:g}")


def latex_to_paste(derivation: Derivation, names: Names, **style: bool) -> str:
    """Under comments that say what the document needs."""
    body = latex(derivation, names, **style)
    needs = [say("working.latex.package", package=r"\usepackage{amsmath}")]
    chinese, other_letters = scripts_in(body)
    if chinese:
        needs.append(say("working.latex.chinese", package=r"\usepackage{ctex}"))
    if other_letters:
        needs.append(say("working.latex.font", package=r"\usepackage{fontspec}", command=r"\setmainfont"))
    return "".join(f"% {need}\n" for need in needs) + body


def scripts_in(source: str) -> tuple[bool, bool]:
    """Whether TeX source holds Chinese, and whether it holds other letters that pdfLaTeX lacks."""
    return bool(_CHINESE.search(source)), bool(_BEYOND_PDFLATEX.search(_CHINESE.sub("", source)))


def latex(derivation: Derivation, names: Names, **style: bool) -> str:
    """Needs amsmath. The arithmetic is inline, so that TeX wraps a long sum."""
    items = []
    for step in Working(derivation, names, TEX, _MOST_TERMS, (), **style).steps:
        arithmetic = ",\\quad\n  ".join(TEX.finish(line) for line in (step.symbols, *step.lines) if line)
        items.append("\\item " + "\\\\\n  ".join([TEX.prose(step.sentence), arithmetic, *map(TEX.prose, step.notes)]))
    heading = TEX.prose(title(derivation, names))
    return "\n".join([f"\\textbf{{{heading}}}", r"\begin{enumerate}", *items, r"\end{enumerate}", ""])


def markdown(derivation: Derivation, names: Names, **style: bool) -> str:
    lines = [f"### {MARKDOWN.text(title(derivation, names))}", ""]
    for number, step in enumerate(Working(derivation, names, MARKDOWN, _MOST_TERMS, (), **style).steps, 1):
        lines.append(f"{number}. {MARKDOWN.text(step.sentence)}")
        lines += [f"   - {line}" for line in (step.symbols, *step.lines, *map(MARKDOWN.text, step.notes)) if line]
    return "\n".join([*lines, ""])


def report_csv(report: Report) -> str:
    """Unrounded, with a byte order mark so that Excel reads it as UTF-8."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["", *HEADINGS])
    for line in (*report.label_lines, *report.summary_lines):
        scores = ("", "", line.scores[2]) if line.row == "accuracy" else line.scores
        writer.writerow([_inert(line.heading), *scores, line.support])
    return "\ufeff" + out.getvalue()


def _inert(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the name as a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
