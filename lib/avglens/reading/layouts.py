"""From one table or two to Data: each step settles more of the plan, and the next builds on it."""

from dataclasses import replace

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.building.counts import counts_in, dataset_of_counts, matrix_of_counts
from avglens.reading.building.matrix import dataset_of_matrix
from avglens.reading.building.rows import joined, match_of, without_gaps
from avglens.reading.building.samples import dataset_of_samples
from avglens.reading.building.sides import sides_of
from avglens.reading.data import Data, RowNames
from avglens.reading.plan import Plan
from avglens.reading.proposing.arguments import settle_arguments, settle_weights
from avglens.reading.proposing.cells import settle_cells
from avglens.reading.proposing.classes import settle_classes, settle_scores
from avglens.reading.proposing.columns import settle_columns
from avglens.reading.proposing.counted import matrix_of, settle_layout, settle_matrix, spread
from avglens.reading.proposing.edges import check_no_totals, settle_blank_rows, settle_last_row
from avglens.reading.proposing.headers import settle_headers
from avglens.reading.proposing.ids import settle_compound_id, settle_ids, settle_order
from avglens.reading.proposing.rows import settle_gaps, settle_join
from avglens.reading.table import Matrix, Table


def read_tables(tables: list[Table], plan: Plan, ordered: bool) -> Data:
    with plan.refusing():
        tables = tables if len(tables) > 1 else [spread(tables[0])]
    tables, plan = settle_headers(tables, plan)
    tables, plan = settle_blank_rows(tables, plan.showing(table.preview() for table in tables))
    with plan.refusing():
        for table in tables:
            limits.check("rows", len(table))
            if not len(table):
                raise InputError("reading.empty", name=table.source.name)
    if len(tables) == 1:
        plan = settle_layout(tables[0], plan)
    arguments = {name: value for table in tables for name, value in table.arguments.items()}
    if plan.layout == "confusion" and (matrix := matrix_of(tables[0])):
        data, plan = _from_matrix(matrix, tables[0], plan)
    elif plan.layout == "counts":
        data, plan = _from_counts(tables[0], plan)
    else:
        data, plan = _from_samples(tables, plan, ordered)
    data, plan = settle_arguments(data, arguments | data.arguments, plan)
    return replace(data, choices=list(plan.choices), previews=list(plan.previews), _notes=list(plan.notes))


def _from_matrix(matrix: Matrix, table: Table, plan: Plan) -> tuple[Data, Plan]:
    plan = settle_matrix(matrix, table.source, plan)
    with plan.refusing():
        dataset = dataset_of_matrix(matrix, table.source, plan)
    return Data(dataset, "confusion", _taken=Message(f"reading.taken.{plan.orientation}")), plan.noting("confusion")


def _from_counts(table: Table, plan: Plan) -> tuple[Data, Plan]:
    with plan.refusing():
        counts = counts_in(table)
    if matrix := matrix_of_counts(counts):
        data, plan = _from_matrix(matrix, table, plan.noting("four_counts"))
        return replace(data, _taken=Message(f"reading.taken.four_counts_{plan.orientation}")), plan
    plan = plan.settle("swap", {False: Message("reading.swap.as_named"), True: Message("reading.swap.counts")}, [False])
    with plan.refusing():
        dataset = dataset_of_counts(counts, plan)
    plan = plan.noting("totals") if len(dataset.classes) < len(table) else plan
    taken = Message("reading.taken.counts_swapped" if plan.swap else "reading.taken.counts")
    return Data(dataset, "counts", _taken=taken), plan.noting("counts", count=len(dataset.classes))


def _from_samples(tables: list[Table], plan: Plan, ordered: bool) -> tuple[Data, Plan]:
    for at, table in enumerate(tables):
        tables[at], plan = settle_last_row(table, plan)
        if plan.answer("last_row", table.source) != "keep":
            with plan.refusing():
                check_no_totals(tables[at])
    tables, plan = settle_order(tables, plan, ordered)
    tables, weights, plan = settle_weights(tables, plan)
    tables, plan = settle_compound_id(tables, plan)
    ids, plan = settle_ids(tables, plan)
    true, pred, plan = settle_columns(tables, plan)
    with plan.refusing():
        cells, plan = settle_cells(true, pred, plan)
    with plan.refusing():
        sides = sides_of((true, pred), cells, plan)
    # An id names a row, and so no longer a sample once lists are taken apart.
    true_ids, pred_ids = (one if one and len(one) == side.size else None for one, side in zip(ids, sides, strict=True))
    match = match_of(true_ids, pred_ids) if len(tables) == 2 or plan.layout == "pairs" else None
    plan = settle_join(match, sides, tables, plan)
    with plan.refusing():
        rows = joined(sides, true_ids or pred_ids, match, weights, plan)
    plan = settle_gaps(rows, plan)
    with plan.refusing():
        rows = without_gaps(rows, plan)
        pred.source.advance(1)
        listed = [found for table in tables for found in table.listed_classes]
        rows, plan = settle_classes(rows, listed, plan)
    with plan.refusing():
        plan = settle_scores(rows, pred, plan)
    with plan.refusing():
        dataset, scores = dataset_of_samples(rows, plan)
    dataset = dataset if rows.ids is None else replace(dataset, row_names=RowNames(rows.ids))
    taken = Message("reading.taken.samples", true=true.description, pred=pred.description)
    arguments = {} if rows.weights is None else {"sample_weight": rows.weights}
    return Data(dataset, plan.layout, scores, arguments=arguments, _taken=taken), plan
