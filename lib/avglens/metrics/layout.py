"""The report's lines as scikit-learn's text and dict."""

from typing import Any, NamedTuple

HEADINGS = ("precision", "recall", "f1-score", "support")


class Line(NamedTuple):
    row: str  # "label", an average or "accuracy"
    heading: str
    scores: tuple[float, ...]
    support: int | float


def summary_heading(row: str) -> str:
    return row if row == "accuracy" else f"{row} avg"


def printed_scores(line: Line, digits: int) -> list[str]:
    scores = [f"{score:.{digits}f}" for score in line.scores]
    return ["", "", scores[2]] if line.row == "accuracy" else scores


def as_text(labels: list[Line], summary: list[Line], digits: int) -> str:
    width = max(len("weighted avg"), digits, *(len(line.heading) for line in labels))

    def aligned(heading: str, *cells: object) -> str:
        return f"{heading:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

    def printed(line: Line) -> str:
        return aligned(line.heading, *printed_scores(line, digits), line.support)

    return "\n".join((aligned("", *HEADINGS), "".join(map(printed, labels)), "".join(map(printed, summary))))


def as_dict(lines: list[Line]) -> dict[str, Any]:
    table: dict[str, Any] = {
        line.heading: dict(zip(HEADINGS, (*line.scores, float(line.support)), strict=True)) for line in lines
    }
    if "accuracy" in table:  # by name, as scikit-learn does, so a class called "accuracy" collapses too
        table["accuracy"] = table["accuracy"]["precision"]
    return table
