"""Which columns hold the truth and the predictions."""

import re

from avglens.locales import Message
from avglens.reading.choices import Choice, OneSide, Some, Unread
from avglens.reading.picks import MOST_OPTIONS, Pick, picks_in
from avglens.reading.plan import Plan
from avglens.reading.proposing.roles import is_confidence, predictions_among, truths_among
from avglens.reading.table import Table


def settle_columns(tables: list[Table], plan: Plan) -> tuple[Pick, Pick, Plan]:
    first, last = tables[0], tables[-1]
    true_id, pred_id = (plan.of(table.source).id_column for table in (first, last))
    picks = picks_in(first, true_id)
    truths = [pick for pick in picks if pick.name in first.scored[:1]]
    truths = truths or truths_among(picks, picks if first is last else picks_in(last, pred_id))
    if first is last:
        answered = plan.answer("true_column") is not None or plan.answer("pred_column") is not None
        if len(picks) < 2 or not (truths or answered):
            raise _one_side(picks, plan)
        truths = [pick for pick in truths if pick.name != plan.answer("pred_column")] or truths
    true, plan = _settle("true_column", picks, truths, plan)
    rest = picks_in(last, pred_id, true if first is last else None)
    if not rest:
        raise _one_side(picks, plan)
    fits = [pick for pick in rest if {pick.name, true.name} == {*first.scored}] or predictions_among(rest, true)
    if first is last and true.role == "label" and len(fits) == 1 and is_confidence(fits[0], true):
        pred, plan = _settle("pred_column", rest, [], plan, "ask_confidence")  # a model's output, with no truth at all
    else:
        pred, plan = _settle("pred_column", rest, fits, plan)
    used = {"", *true.members, *pred.members, true_id, pred_id}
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
    table, picks = picks[0].table, picks[:MOST_OPTIONS]
    cells = [cell for pick in picks for cell in pick.columns[0].cells(slice(20))]
    if not table.named and any(re.search(r"=| \[[^\]]*$", cell) for cell in cells):  # prose, and no labels
        return Unread("reading.unknown_form", plan.choices, plan.previews, name=table.source.name)
    choices = [choice for choice in plan.choices if choice.keyword != "true_column"]
    if len(picks) > 1:
        options = {pick.name: pick.title for pick in picks}
        choices.append(Choice("true_column", None, Message("reading.true_column.title"), options))
    return OneSide("reading.one_side", choices, plan.previews, name=table.source.name)
