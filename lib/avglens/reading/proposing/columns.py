"""Which columns hold the truth and the predictions.

A plain name such as `y_true` settles it. A weaker one such as `label` does only if no other column has those classes.
"""

import re
from collections.abc import Callable

import numpy as np

from avglens.locales import Message
from avglens.reading.cells import Lists
from avglens.reading.choices import Choice, OneSide, Some
from avglens.reading.names import is_loose, is_plain, is_remark, mentions, role, words
from avglens.reading.pick import Pick, picks_in
from avglens.reading.plan import Plan
from avglens.reading.table import Table

_MOST_OPTIONS = 60
# The likeness of classes from which another column is a rival: of `label` and `target`, and of weaker names.
_NEARLY_ALL, _HALF, _SOME = 0.75, 0.5, 0.2


def settle_columns(tables: list[Table], plan: Plan) -> tuple[Pick, Pick, Plan]:
    first, last = tables[0], tables[-1]
    ids = [plan.of(table.source).id_column for table in (first, last)]
    picks = picks_in(first, ids[:1])

    def predictions_for(true: Pick) -> tuple[list[Pick], list[Pick]]:
        taken = [ids[1], *true.members] if first is last else ids[1:]
        rest = [pick for pick in picks_in(last, taken) if not pick.overlaps(true)]
        called = [pick for pick in rest if pick.name in first.scored and true.name in first.scored]
        return rest, called or _predictions(_usable(rest, ids[1]), true)

    if first.scored:
        truths = [pick for pick in picks if pick.name == first.scored[0]]
    else:
        other_side = _usable(picks if first is last else picks_in(last, ids[1:]), ids[1])
        truths = _truths(_usable(picks, ids[0]), other_side)
    given = plan.answer("true_column") is not None or plan.answer("pred_column") is not None
    lone = len(first.columns) < 2 or not (given or any(predictions_for(true)[1] for true in truths[:5]))
    if first is last and lone:
        # Whatever they are called, two columns with the same classes may be the two sides.
        few = _labelling(_plausible(_usable(picks[:_MOST_OPTIONS], ids[0])))
        if not (truths := [pick for pick in few if max(map(pick.likeness, few)) >= _HALF]):
            raise _one_side(picks, plan)
    if first is last and len(truths) > 1:
        truths = [true for true in truths if true.name != plan.answer("pred_column")]
    true, plan = _settle("true_column", picks, truths, plan)
    rest, fits = predictions_for(true)
    if not rest:
        raise _one_side(picks, plan)
    ask = "ask"
    if len(fits) == 1 and first is last and _is_confidence(fits[0], true) and role(true.name) == "label":
        fits, ask = [], "ask_confidence"  # `label` and `score` may be a model's output, with no truth at all
    pred, plan = _settle("pred_column", rest, fits, plan, ask)
    used = {*true.members, *pred.members, *ids}
    if unused := [name for table in tables for name in table.columns if name and name not in used]:
        plan = plan.noting("unused", columns=Some(dict.fromkeys(unused)))
    return true, pred, plan


def _settle(keyword: str, picks: list[Pick], fits: list[Pick], plan: Plan, ask: str = "ask") -> tuple[Pick, Plan]:
    given = [pick for pick in picks if pick.name == plan.answer(keyword)]
    offered = {pick.name: pick for pick in [*picks[:_MOST_OPTIONS], *fits[:_MOST_OPTIONS], *given]}
    options = {name: pick.title for name, pick in offered.items()}
    names = [pick.name for pick in fits[:_MOST_OPTIONS]]
    plan = plan.settle(keyword, options, names, ask=ask, name=picks[0].source.name)
    return offered[getattr(plan, keyword)], plan


def _one_side(picks: list[Pick], plan: Plan) -> OneSide:
    """With a control for the truth, in case two of the columns are the two sides after all."""
    options = {pick.name: pick.title for pick in picks[:_MOST_OPTIONS]}
    choices = [choice for choice in plan.choices if choice.keyword != "true_column"]
    if len(picks) > 1:
        choices.append(Choice("true_column", None, Message("reading.true_column.title"), options))
    return OneSide("reading.one_side", choices, plan.previews, name=picks[0].source.name)


def _usable(picks: list[Pick], ids: str) -> list[Pick]:
    """Without the id, and without remarks such as `is_correct` that are named for neither side."""
    others = [pick for pick in picks if pick.name != ids and not (pick.column and pick.table.is_index(pick.name))]
    return [pick for pick in others if role(pick.name) in ("true", "pred") or not is_remark(pick.name)] or others


def _truths(picks: list[Pick], other_side: list[Pick]) -> list[Pick]:
    predictions = [pick for pick in _named(other_side, "pred") if not is_remark(pick.name)]
    predictions = predictions or [pick for pick in _named(other_side, "score") if pick.column is None]
    two = bool(picks) and bool(picks[0].source.side)
    if two:
        predictions = predictions or _named(other_side, "label") or _plausible(other_side)
    plain = [pick for pick in _named(picks, "true") if not is_loose(pick.name)]
    groups = [pick for pick in _named(picks, "label") if pick.column is None and any(map(pick.likeness, predictions))]
    if plain := plain or groups:
        return _closest(plain, predictions)
    picks = [pick for pick in picks if role(pick.name) not in ("pred", "score")] or (picks if two else [])
    if not two:  # 0/1 columns are a grid beside another, or where there is nothing else
        lone = len(_plausible(other_side)) == 1
        picks = [
            pick
            for pick in picks
            if pick.name != "*" or (lone and len(pick.members) > 2) or any(map(pick.likeness, other_side))
        ]
    namesakes = [pick for pick in picks if [pick.name] == [other.name for other in predictions if other.table.named]]
    if two and namesakes and namesakes[0].column is not None:
        return namesakes
    named = [pick for pick in picks if role(pick.name) in ("true", "label")]
    firm = [pick for pick in named if re.fullmatch("labels?|targets?|标签", words(pick.name))]
    references = [pick for pick in predictions if pick.classes] or firm or named
    like = {
        pick: max((1 if pick is other else pick.likeness(other) for other in references), default=0) for pick in picks
    }
    named = [pick for pick in named if pick in firm or like[pick] >= _SOME]
    bar = max(_SOME, min([_NEARLY_ALL if firm else _HALF, *(like[pick] for pick in named if like[pick])]))
    rivals = [pick for pick in _labelling(picks) if like[pick] >= bar and pick not in named]
    if not predictions:  # any two columns with the same classes may be the two sides
        few = _labelling(_plausible(picks[:_MOST_OPTIONS]))
        rivals += [
            pick
            for pick in few
            if pick not in named + rivals and max(map(pick.likeness, few)) >= _NEARLY_ALL and not firm
        ]
    rivals = [
        pick
        for pick in rivals
        if not any(pick.column and pick.overlaps(group) for group in rivals if group is not pick)
    ]
    fits = named + rivals or _named(picks, "true") + _named(picks, "label")
    return _distinct(fits or _labelling(_plausible(picks)) or (picks if two else _plausible(picks)[:1]))


def _predictions(picks: list[Pick], true: Pick) -> list[Pick]:
    picks = [
        pick for pick in picks if pick.column is not None or _has_labels_of(pick, true) or role(pick.name) == "score"
    ]
    named = _closest(_named(picks, "pred"), [true])
    plain = all(pick.column is None or (is_plain(pick.name) and not is_remark(pick.name)) for pick in named)
    # A plain name gives way only where it shares no class with the truth and another column does.
    if named and plain and (len(picks) == 1 or len(named) > 1 or not named[0].classes or named[0].likeness(true)):
        return named
    alike = [pick for pick in picks if pick.likeness(true) >= _HALF and role(pick.name) != "score"]
    alike = [
        pick for pick in alike if not any(pick.column and pick.overlaps(group) for group in alike if group is not pick)
    ]
    others = [pick for pick in alike if pick not in named]
    if named and (others or not is_remark(named[0].name)):
        return _distinct([*others, *named])
    picks, alike = [pick for pick in picks if pick not in named], others
    if scores := _named(picks, "score"):
        return _with_rivals(scores, alike, picks, true)
    if true.source.side:
        new = [
            pick
            for pick in alike
            if pick.name == true.name or pick.name not in true.table.columns or not pick.table.named
        ]
        return new or alike or _named(picks, "label") or _named(picks, "true") or _plausible(picks)
    few = [pick for pick in picks if pick.likeness(true) >= _SOME or (pick.likeness(true) and len(picks) == 1)]
    return _distinct(alike or few or [pick for pick in _plausible(picks) if _may_predict(pick, true, len(picks))])


def _with_rivals(scores: list[Pick], alike: list[Pick], picks: list[Pick], true: Pick) -> list[Pick]:
    """Beside a column of predicted classes, a lone score is the confidence in those, not in the positive class."""
    if len(scores) > 1 or scores[0].column is None or isinstance(scores[0].column, Lists):
        return scores
    labels = [pick for pick in picks if role(pick.name) == "label" or (pick.name == true.name and pick.table.named)]
    sure = re.search("prob|logit|概率|pred|^y ", words(scores[0].name))
    if not _is_confidence(scores[0], true):  # any 0/1 feature holds the truth's classes
        return scores + [pick for pick in alike if pick in labels or not (sure and pick.columns[0].numeric)]
    if true.source.side and len(labels) == 1:
        return labels
    return [*alike, *scores]


def _is_confidence(pick: Pick, true: Pick) -> bool:
    """The confidence in the likelier of two classes is never below a half."""
    if role(pick.name) != "score" or pick.column is None or not pick.column.fractional:
        return False
    return bool(re.search("conf|置信", pick.name.lower())) or len(true.classes) > 2 or 0.5 <= pick.column.span[0] <= 1


def _may_predict(pick: Pick, true: Pick, among: int) -> bool:
    """With no name and no class in common: probabilities, or all that there is beside the truth."""
    column = pick.columns[0].items if isinstance(pick.columns[0], Lists) else pick.columns[0]
    if column.fractional:
        return (column.span[0] >= 0 and column.span[1] <= 1) or (among == 1 and role(true.name) != "label")
    return among == 1 and (pick.table.variables or len(pick.classes) == len(true.classes)) and role(pick.name) != "text"


def _has_labels_of(group: Pick, true: Pick) -> bool:
    """`pred_cat` and `pred_dog` are scores for classes, but `pred_svm` and `pred_tree` are two models."""
    if true.column is None or isinstance(true.column, Lists) or (group.name == "*" and true.source.side):
        return True
    if any(column.fractional for column in group.columns):
        numbered = all(re.search(r"\d$", label) for label in group.members.values())
        return numbered or group.name == "*" or bool(group.likeness(true))
    one_hot = not true.column.numeric or np.all(sum(column.numbers() for column in group.columns) == 1)
    return bool(one_hot) and true.classes <= group.classes


def _named(picks: list[Pick], wanted: str) -> list[Pick]:
    """A group outranks its members, and `true_label` outranks `true_id`."""
    named = [pick for pick in picks if role(pick.name) == wanted]
    named = _preferring(_preferring(named, lambda pick: pick.column is None), lambda pick: not is_remark(pick.name))
    return _preferring(named, lambda pick: not any(mentions(pick.name, kind) for kind in ("id", "name", "text")))


def _closest(picks: list[Pick], others: list[Pick]) -> list[Pick]:
    """Of several with such a name, those that share classes with the other side."""
    if len(picks) < 2:
        return picks
    return _distinct(_preferring(picks, lambda pick: any(pick.likeness(other) >= _SOME for other in others)))


def _plausible(picks: list[Pick]) -> list[Pick]:
    """Where names say nothing: leave out ids and free text, and take 0/1 columns together."""
    groups = [pick for pick in picks if pick.column is None]
    singles = [pick for pick in picks if pick.column is not None and not any(map(pick.overlaps, groups))]
    found = [pick for pick in groups + singles if role(pick.name) not in ("id", "text") and not _is_prose(pick)]
    return found or [pick for pick in singles if pick.source.side or pick.table.variables]


def _labelling(picks: list[Pick]) -> list[Pick]:
    return [pick for pick in picks if not any(column.fractional for column in pick.columns)]


def _is_prose(pick: Pick) -> bool:
    column = pick.columns[0]
    if column.numeric or isinstance(column, Lists):
        return False
    return (column.varied and not pick.source.side) or (
        column.unique and sum(cell.count(" ") for cell in column.values) > 4 * len(column)
    )


def _distinct(picks: list[Pick]) -> list[Pick]:
    """A copy of a column would give the same figures, unless those two are the two sides."""
    one = picks[0].column if picks else None
    copies = one is not None and len(picks[0].table.columns) > len(picks) > 1
    return picks[:1] if one and copies and all(p.column and one.same_as(p.column) for p in picks[1:]) else picks


def _preferring(picks: list[Pick], test: Callable[[Pick], bool]) -> list[Pick]:
    return picks if len(picks) < 2 else [pick for pick in picks if test(pick)] or picks
