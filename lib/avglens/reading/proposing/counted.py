"""Whether one table holds samples, a confusion matrix, or TP, FP and FN."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.building.counts import Counts
from avglens.reading.choices import Some
from avglens.reading.column import Lists, number_of, texts
from avglens.reading.lists import written_lists
from avglens.reading.names import (
    SIDES,
    count_kind,
    is_numbered,
    is_summary,
    is_total,
    may_be_class,
    names_in,
    role,
    words,
)
from avglens.reading.plan import Plan, Source
from avglens.reading.proposing.matrix import are_six_counts, matrix_of
from avglens.reading.table import Table, numbered


def spread(table: Table) -> Table:
    """A lone list of equal rows is a table in its own right, unless it is named as one side."""
    (name, column), *others = table.columns.items()
    if others or (role(name) in SIDES and not {"matrix", "mat", "cm"} & set(words(name).split())):
        return table
    if not isinstance(lists := written_lists(column, table.source), Lists) or lists.width < 2:
        return table
    items, width, table = lists.items, lists.width, replace(table, named=False, may_have_header=False)
    if isinstance(items, Lists):
        if (width, items.width) != (2, 2):
            raise InputError("reading.deep", name=table.source.name, column=name)
        kinds = enumerate(("tn", "fp", "fn", "tp"))  # as in multilabel_confusion_matrix
        return replace(table, columns={kind: items.items.take(slice(at, None, 4)) for at, kind in kinds}, named=True)
    if len(lists) == 2 < width and not are_six_counts(items):  # a list for each side
        return replace(table, columns=numbered([items.take(slice(width)), items.take(slice(width, None))]))
    limits.check_table(len(lists), width)
    columns = numbered(items.take(slice(at, None, width)) for at in range(width))
    return replace(table, columns=columns, variables=False, may_have_header=names_in(items.cells(slice(width))) > 1)


def settle_layout(table: Table, plan: Plan) -> Plan:
    options, fits = ["samples"], ["samples"]
    counts = [column for name, column in table.columns.items() if count_kind(name)]
    ids = [column for name, column in table.columns.items() if role(name) == "id"]
    if counts and set(map(count_kind, table.columns)) >= {"tp", "fp", "fn"}:
        # Beside labels, such columns only mark each sample's outcome, perhaps above their totals.
        sides = {role(name) for name in table.columns if not count_kind(name)} >= {"true", "pred"}
        marks = sides and all(column.take(slice(-1)).binary for column in counts)
        options, fits = ["counts", "samples"], ["samples" if marks else "counts"]
    elif matrix := matrix_of(table):
        is_grid = not table.matrix and all(number_of(cell) in (0, 1) for row in matrix.cells for cell in row)
        is_picked = not table.matrix and (plan.answer("true_column") or plan.answer("pred_column"))
        options, fits = ["confusion", "samples"], ["samples" if is_grid or is_picked else "confusion"]
    elif plan.answer("layout") == "pairs" or any(not one.varied and not one.unique for one in ids):
        options.append("pairs")
    return plan.settle("layout", options, fits) if len(options) > 1 or plan.answer("layout") else plan


def settle_summary_rows(counts: Counts, source: Source, plan: Plan) -> tuple[Counts, Plan]:
    """Without rows of totals and averages. A row whose name may be a class's is one only by its numbers."""
    numbers = np.array([counts.columns[kind].numbers() for kind in ("tp", "fp", "fn")], float).T.clip(max=1e15)
    plain = np.array([bool(name) and not is_summary(name) for name in counts.names])
    whole, kept = numbers[plain].sum(axis=0), []
    for at, name in enumerate(counts.names):
        sums, others = (whole - numbers[at], plain.sum() - 1) if plain[at] else (whole, plain.sum())
        is_sum = others > 1 and sums.any() and (numbers[at] == sums).all()
        is_mean = others > 1 and (abs(numbers[at] - sums / others) < 0.06).all()
        if plain[at] and is_sum:
            plan = plan.settle("last_row", ("drop", "keep"), (), source, ask="ask_sums", row=name, count=1)
            kept += [at] if plan.of(source).last_row == "keep" else []
        elif plain[at] or ((not name or may_be_class(name)) and not is_sum and not is_mean):
            kept.append(at)
        elif is_total(name) and others and not may_be_class(name) and (abs(numbers[at] - sums) > 0).any():
            raise InputError("reading.wrong_total", total=name)
    return (counts.take(kept), plan.noting("totals")) if 0 < len(kept) < len(plain) else (counts, plan)


def settle_total(counts: Counts, table: Table, plan: Plan) -> tuple[Counts, Plan]:
    """A number beside one TP, FP and FN may be that of all samples, and so give TN. No total may contradict counts."""
    numbers = {kind: column.numbers().astype(float) for kind, column in counts.columns.items()}
    known = np.sum(list(numbers.values()), axis=0)
    beside = [column for name, column in table.columns.items() if not (count_kind(name) or is_numbered(name))]
    others = [number_of(column.cell(0)) for column in beside]
    others = [number for number in others if number % 1 == 0 and len(table) == 1]
    if "tn" not in numbers and (totals := {int(one): int(one - known[0]) for one in others if one >= known[0]}):
        options = {total: Message("reading.total.option", total=total, tn=tn) for total, tn in totals.items()}
        plan = plan.settle("total", options | {0: Message("reading.total.none")}, numbers=Some(totals))
        columns = counts.columns | {"tn": texts([str(totals[plan.total])])} if plan.total else counts.columns
        return counts._replace(columns=columns), plan
    for row, total, expected in _contradictions(counts, numbers, others):
        ask = "ask_differs" if len(counts.names) == 1 else "ask_label_differs"
        facts = {"total": f"{total:.15g}", "sum": f"{expected:.15g}", "label": counts.names[row]}
        return counts, plan.settle("total", {0: Message("reading.total.counts")}, (), None, ask, **facts)
    return counts, plan


def _contradictions(
    counts: Counts, numbers: dict[str, Array], others: list[float]
) -> Iterator[tuple[int, float, float]]:
    """A row, the total that is given for it, and what its counts add up to. `others` have no name to go by."""
    known, support = np.sum(list(numbers.values()), axis=0), numbers["tp"] + numbers["fn"]
    for name, column in counts.totals.items():
        totals, is_support = column.numbers(), words(name) == "support"
        fits = (totals == known) if "tn" in numbers else (totals >= known)
        if is_support or len(known) > 1:  # a label's `n` may be its support
            fits = (totals == support) | (fits & (not is_support or "tn" in numbers))
        for row in np.flatnonzero(~fits & ~np.isnan(totals + known)).tolist():
            yield row, totals[row], (support if is_support else known)[row]
    if "tn" in numbers and known[0] not in others:
        cells = [column[0] for column in numbers.values()]
        margins = set(map(sum, combinations(cells, 2)))
        yield from ((0, number, known[0]) for number in others if number > max(cells) and number not in margins)
