"""Which columns hold the truth and the predictions.

A plain name such as `y_true` settles it. A weaker one such as `label` does only if no other column fits as well.
"""

import re
from collections.abc import Callable

from avglens.locales import Message
from avglens.reading.choices import Choice, OneSide, Some, Unread
from avglens.reading.names import is_index, is_plain, is_remark, roles
from avglens.reading.picks import Pick, picks_in
from avglens.reading.plan import Plan
from avglens.reading.table import Table

MOST_OPTIONS = 60


def settle_columns(tables: list[Table], plan: Plan) -> tuple[Pick, Pick, Plan]:
    first, last = tables[0], tables[-1]
    ids = [plan.of(table.source).id_column for table in (first, last)]
    picks = picks_in(first, ids[:1])
    mine = _candidates(picks, ids[0])
    if first.scored:
        truths = [pick for pick in picks if pick.name == first.scored[0]]
    else:
        truths = _truths(
            mine, mine if first is last else _candidates(picks_in(last, ids[1:]), ids[1]), first is not last
        )
    answered = {plan.answer("true_column"), plan.answer("pred_column")} != {None}
    if first is last and (len(picks) < 2 or not (truths or answered)):
        raise _one_side(picks, plan)
    if first is last and len(truths) > 1:
        truths = [true for true in truths if true.name != plan.answer("pred_column")]
    true, plan = _settle("true_column", picks, truths, plan)
    rest = picks_in(last, {ids[1], *true.members} if first is last else ids[1:])
    if not (rest := [pick for pick in rest if not pick.overlaps(true)]):
        raise _one_side(picks, plan)
    called = [pick for pick in rest if {pick.name, true.name} == {*first.scored}]
    fits, ask = called or _predictions(_candidates(rest, ids[1]), true, first is not last), "ask"
    if len(fits) == 1 and first is last and _is_confidence(fits[0], true) and true.role == "label":
        fits, ask = [], "ask_confidence"  # `label` and `score` may be a model's output, with no truth at all
    pred, plan = _settle("pred_column", rest, fits, plan, ask)
    used = {"", *true.members, *pred.members, *ids}
    if unused := [name for table in tables for name in table.columns if name not in used]:
        plan = plan.noting("unused", columns=Some(dict.fromkeys(unused)))
    return true, pred, plan


def _settle(keyword: str, picks: list[Pick], fits: list[Pick], plan: Plan, ask: str = "ask") -> tuple[Pick, Plan]:
    given, fits = [pick for pick in picks if pick.name == plan.answer(keyword)], fits[:MOST_OPTIONS]
    offered = {pick.name: pick for pick in [*picks[:MOST_OPTIONS], *fits, *given]}
    options = {name: pick.title for name, pick in offered.items()}
    plan = plan.settle(keyword, options, [pick.name for pick in fits], ask=ask, name=picks[0].table.source.name)
    return offered[getattr(plan, keyword)], plan


def _one_side(picks: list[Pick], plan: Plan) -> Unread:
    """With a control for the truth, in case two of the columns are the two sides after all."""
    table = picks[0].table
    cells = [cell for pick in picks[:MOST_OPTIONS] for cell in pick.columns[0].cells(slice(20))]
    if not table.named and any(re.search(r"=| \[[^\]]*$", cell) for cell in cells):  # prose, and no labels
        return Unread("reading.unknown_form", plan.choices, plan.previews, name=table.source.name)
    options = {pick.name: pick.title for pick in picks[:MOST_OPTIONS]}
    choices = [choice for choice in plan.choices if choice.keyword != "true_column"]
    if len(picks) > 1:
        choices.append(Choice("true_column", None, Message("reading.true_column.title"), options))
    return OneSide("reading.one_side", choices, plan.previews, name=table.source.name)


def _candidates(picks: list[Pick], ids: str) -> list[Pick]:
    """Without the id, free text, and remarks such as `is_correct`."""
    others = [pick for pick in picks if pick.name != ids and not is_index(pick.name)]
    others = _preferring(others, lambda pick: pick.role not in ("id", "text"))
    return _preferring(others, lambda pick: pick.role in ("true", "pred") or not is_remark(pick.name))


def _without_models(picks: list[Pick], truths: list[Pick]) -> list[Pick]:
    """`pred_cat` and `pred_dog` are a column for each class, but `pred_svm` and `pred_tree` are two models."""

    def has_labels(group: Pick) -> bool:
        numbered = group.has_scores and all(label[-1:].isdigit() for label in group.classes)
        return numbered or any(true.likeness(group) or (true.is_group and true.role) for true in truths)

    return [pick for pick in picks if not (pick.is_group and pick.role) or has_labels(pick)]


def _truths(picks: list[Pick], others: list[Pick], two: bool) -> list[Pick]:
    """`others` are the candidates for the predictions, which are in another input if there are `two`."""
    picks = [pick for pick in picks if pick.role not in ("pred", "score")] or (picks if two else [])
    picks, others = _preferring(picks, lambda pick: not pick.has_scores), _without_models(others, picks)
    named = [pick for pick in _named(others, "pred") if not is_remark(pick.name)] or _groups(_named(others, "score"))
    predictions = named or (two and [*_named(others, "label"), *_groups(others)]) or others[:MOST_OPTIONS]

    def fit(pick: Pick) -> float:
        return max(map(pick.likeness, predictions), default=0)

    firm = [pick for pick in _named(picks, "true") if is_plain(pick.name)]
    firm = firm or [pick for pick in _groups(picks) if pick.role and pick.name != "*_y"]
    if two and len(predictions) == 1 and predictions[0].table.named:
        firm = firm or [pick for pick in picks if pick.name == predictions[0].name]
    if not (two or named or _named(others, "score")):
        is_grid = len(others) > 3 and [len(pick.members) for pick in _groups(others)] == [len(others) - 1]
        if is_grid and len({pick.has_scores for pick in others}) == 1 and not _named(others, "label"):
            return []
        if not any(map(fit, picks)):  # two columns that share no class may yet be the two sides, in different words
            is_pair = len(others) == 2 and (others[0].table.variables or len({len(p.classes) for p in others}) == 1)
            return (firm or picks) if is_pair else []
    return _fitting(picks, fit, firm, [pick for pick in picks if pick.role in ("true", "label")])


def _predictions(picks: list[Pick], true: Pick, two: bool) -> list[Pick]:
    picks = _without_models(picks, [true])
    weak = _named(picks, "pred")
    firm = [pick for pick in weak if pick.is_group or (is_plain(pick.name) and not is_remark(pick.name))]
    if not weak:
        namesakes = [pick for pick in picks if two and pick.name == true.name and pick.table.named]
        labels = namesakes or (_named(picks, "label") if two else [])
        # Beside a column of predicted classes, a lone score may be the confidence in those.
        scores = [pick for pick in _named(picks, "score") if not (labels and _is_confidence(pick, true))]
        sure = [
            p for p in scores if re.search("prob|logit|概率|pred|^y", p.name.lower()) and not _is_confidence(p, true)
        ]
        firm, weak = _groups(scores) or (sure if not labels else [] if scores else namesakes), labels + scores
    if two:  # a feature that both inputs hold predicts nothing
        picks = _preferring(picks, lambda p: p in weak or p.name == true.name or p.name not in true.table.columns)
    return _fitting(picks, true.likeness, firm, weak)


def _fitting(picks: list[Pick], fit: Callable[[Pick], float], firm: list[Pick], weak: list[Pick]) -> list[Pick]:
    """Those with a firm name; or else those with a weak one, and any other that fits the other side about as well."""
    named = _preferring(firm or weak, lambda pick: fit(pick) >= 0.2)
    if firm and (any(pick.is_group or pick.has_scores or fit(pick) for pick in named) or not any(map(fit, picks))):
        return named
    usual = any(pick.name.lower() in ("label", "target") for pick in named)
    bar = min(0.75 if usual else 0.5, max(map(fit, named), default=0))
    found = named + [pick for pick in picks if pick not in named and fit(pick) >= bar and fit(pick)] or picks
    groups = _groups(found)
    return [pick for pick in found if pick in named or pick.is_group or not any(map(pick.overlaps, groups))]


def _is_confidence(pick: Pick, true: Pick) -> bool:
    """The confidence in the likelier of two classes is never below a half."""
    column = pick.columns[0]
    if pick.role != "score" or pick.is_group or not column.fractional:
        return False
    return bool(re.search("conf|置信", pick.name.lower())) or len(true.classes) > 2 or 0.5 <= column.span[0] <= 1


def _named(picks: list[Pick], role: str) -> list[Pick]:
    """A group outranks a column, and `pred_label` outranks `pred_id`."""
    named = _preferring([pick for pick in picks if pick.role == role], lambda pick: pick.is_group)
    return _preferring(named, lambda pick: {"id", "name", "text"}.isdisjoint(roles(pick.name)))


def _groups(picks: list[Pick]) -> list[Pick]:
    return [pick for pick in picks if pick.is_group]


def _preferring(picks: list[Pick], test: Callable[[Pick], bool]) -> list[Pick]:
    return [pick for pick in picks if test(pick)] or picks
