"""Which figure to report, from three answers about the reader's problem."""

from collections.abc import Mapping
from typing import NamedTuple

_QUESTIONS = {
    "kind": ("multilabel", "multiclass"),
    "unit": ("macro", "samples", "micro", "weighted", "label"),
    "metric": ("recall", "precision", "f1"),
}


class Advice(NamedTuple):
    row: str  # an average, "label" or "accuracy"
    figure: str


def questions(answers: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """The questions that apply so far, with their options. Only the last can be unanswered."""
    asked = {}
    single = answers.get("kind") == "multiclass"
    for question, options in _QUESTIONS.items():
        if single and question == "metric" and answers["unit"] == "samples":
            break  # a sample is simply right or wrong
        asked[question] = tuple(option for option in options if not (single and option == "micro"))
        if answers.get(question) not in asked[question]:
            break
    return asked


def advise(answers: Mapping[str, str], label: int) -> Advice | None:
    """None until every question has its answer. `label` is the column that stands for the one that matters."""
    if any(answers.get(question) not in options for question, options in questions(answers).items()):
        return None
    row, metric = answers["unit"], answers.get("metric")
    if answers["kind"] == "multiclass" and (row == "samples" or (row, metric) == ("weighted", "recall")):
        return Advice("accuracy", "accuracy")
    return Advice(row, f"label:{label}.{metric}" if row == "label" else f"{row}.{metric}")
