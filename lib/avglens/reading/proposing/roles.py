"""The picks that could be one side.

A firm name such as `y_true` settles it. A weak one such as `label` does only if no other column fits as well.
"""

import re
from collections.abc import Callable

from avglens.reading.names import is_plain, is_remark, role, roles, words
from avglens.reading.picks import MOST_OPTIONS, Pick

_VERDICTS = ("correct", "is correct", "wrong", "is wrong")


def truths_among(picks: list[Pick], others: list[Pick]) -> list[Pick]:
    """The predictions are among `others`. Nothing if one input holds one side alone."""
    two_inputs = picks[0].table is not others[0].table
    picks, others = _candidates(picks), _candidates(others)
    picks = [pick for pick in picks if pick.role not in ("pred", "score")] or (picks if two_inputs else [])
    picks = _preferring(picks, lambda pick: not pick.has_scores)
    others = _without_models(others, picks)
    named = [pick for pick in _named(others, "pred") if not is_remark(pick.name)] or _groups(_named(others, "score"))
    if two_inputs:
        named = named or _named(others, "label") + _groups(others)
    predictions = named or others[:MOST_OPTIONS]

    def fit(pick: Pick) -> float:
        return max(map(pick.likeness, predictions), default=0)

    firm = [pick for pick in _named(picks, "true") if is_plain(pick.name)]
    firm = firm or [pick for pick in _groups(picks) if pick.role and pick.name != "*_y"]
    if two_inputs and len(predictions) == 1 and predictions[0].table.named:
        firm = firm or [pick for pick in picks if pick.name == predictions[0].name]
    if not (two_inputs or named or _named(others, "score")):
        if _is_one_grid(others):
            return []
        if not any(map(fit, picks)):
            return (firm or picks) if _may_differ_in_words(others) else []
    return _fitting(picks, fit, firm, weak=[pick for pick in picks if pick.role in ("true", "label")])


def predictions_among(picks: list[Pick], true: Pick) -> list[Pick]:
    picks = _without_models(_candidates(picks), [true])
    named, scores, labels = _named(picks, "pred"), _named(picks, "score"), list[Pick]()
    if named and not (scores and is_remark(named[0].name)):
        firm = [pick for pick in named if pick.is_group or (is_plain(pick.name) and not is_remark(pick.name))]
        return _fitting(picks, true.likeness, firm, named)
    if true.table.source.side:  # the second input may use the truth's name, and may repeat its features
        namesakes = [pick for pick in picks if pick.name == true.name and pick.table.named]
        labels = namesakes or _named(picks, "label")
        scores = [pick for pick in scores if not (labels and is_confidence(pick, true))]
        if namesakes and not scores:
            return namesakes
        picks = _preferring(picks, lambda pick: pick in labels + scores or pick.name not in true.table.columns)
    probabilities = [pick for pick in scores if re.search("prob|logit|概率|pred|^y", pick.name.lower())]
    firm = _groups(scores) or [pick for pick in probabilities if not labels and not is_confidence(pick, true)]
    return _fitting(picks, true.likeness, firm, labels + scores)


def is_confidence(pick: Pick, true: Pick) -> bool:
    """The confidence in a predicted class is no score for the positive one. Among two, it is never below a half."""
    column = pick.columns[0]
    if pick.role != "score" or pick.is_group or not column.fractional:
        return False
    return bool(re.search("conf|置信", pick.name.lower())) or len(true.classes) > 2 or 0.5 <= column.span[0] <= 1


def _fitting(picks: list[Pick], fit: Callable[[Pick], float], firm: list[Pick], weak: list[Pick]) -> list[Pick]:
    """`fit` says how well a pick suits the other side. A firm name gives way only if it does not, and another does."""
    named = _preferring(firm or weak, lambda pick: fit(pick) >= 0.2)
    if firm and (any(pick.is_group or pick.has_scores or fit(pick) for pick in named) or not any(map(fit, picks))):
        return named
    is_usual = any(pick.name.lower() in ("label", "target") for pick in named)
    least = min(0.75 if is_usual else 0.5, max(map(fit, named), default=0))
    rivals = [pick for pick in picks if pick not in named and not (named and _says_little(pick, named))]
    rivals = [pick for pick in rivals if fit(pick) > 0 and fit(pick) >= least] or ([] if named else picks)
    groups = _groups(named + rivals)
    return named + [pick for pick in rivals if pick.is_group or not any(map(pick.overlaps, groups))]


def _says_little(pick: Pick, named: list[Pick]) -> bool:
    """A remark, or the same word in every row where the named columns hold other labels, and several."""
    others = (len(one.classes) > 1 and one.classes.isdisjoint(pick.classes) for one in named)
    return is_remark(pick.name) or (len(pick.classes) == 1 and not pick.columns[0].numeric and all(others))


def _candidates(picks: list[Pick]) -> list[Pick]:
    """Without ids, free text, and a column that only says whether the prediction was right."""

    def names_rows(pick: Pick) -> bool:
        return pick.is_id or (pick.role in ("id", "text") and (pick.columns[0].varied or pick.columns[0].unique))

    # `tag0` and `class 1` among their like are labels of one grid.
    grids = (group.members for group in _groups(picks) if all(role(name) == "label" for name in group.members))
    numbered = {name for members in grids if all(name[-1].isdigit() for name in members) for name in members}
    picks = _preferring(picks, lambda pick: pick.name not in numbered or not pick.table.source.side)
    return _preferring(picks, lambda pick: not names_rows(pick) and words(pick.name) not in _VERDICTS)


def _without_models(picks: list[Pick], truths: list[Pick]) -> list[Pick]:
    """`pred_cat` and `pred_dog` are a column for each class, but `pred_svm` and `pred_tree` are two models."""

    def has_labels(group: Pick) -> bool:
        numbered = group.has_scores and all(label[-1:].isdigit() for label in group.classes)
        return numbered or any(true.likeness(group) or (true.is_group and true.role) for true in truths)

    return [pick for pick in picks if not (pick.is_group and pick.role) or has_labels(pick)]


def _is_one_grid(picks: list[Pick]) -> bool:
    """Three or more columns of one kind, and nothing else."""
    sizes = [len(group.members) for group in _groups(picks)]
    alike = len({pick.has_scores for pick in picks}) == 1 and not _named(picks, "label")
    return len(picks) > 3 and sizes == [len(picks) - 1] and alike


def _may_differ_in_words(picks: list[Pick]) -> bool:
    """Two lists or columns that share no class may yet be the two sides, as `cat` and `0` are."""
    return len(picks) == 2 and (picks[0].table.variables or len(picks[0].classes) == len(picks[1].classes))


def _named(picks: list[Pick], kind: str) -> list[Pick]:
    """A group outranks a column, and `pred_label` outranks `pred_id` and `pred_correct`."""
    named = _preferring([pick for pick in picks if pick.role == kind], lambda pick: pick.is_group)
    named = _preferring(named, lambda pick: not is_remark(pick.name))
    return _preferring(named, lambda pick: {"id", "name", "text"}.isdisjoint(roles(pick.name)))


def _groups(picks: list[Pick]) -> list[Pick]:
    return [pick for pick in picks if pick.is_group]


def _preferring(picks: list[Pick], test: Callable[[Pick], bool]) -> list[Pick]:
    return [pick for pick in picks if test(pick)] or picks
