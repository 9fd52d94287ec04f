"""From one table or two to Data: each step settles more of the plan, and the next builds on it."""

from dataclasses import replace

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.building.counts import counts_in, dataset_of_counts, matrix_of_counts, without_unknown_tn
from avglens.reading.building.matrix import dataset_of_matrix
from avglens.reading.building.rows import Rows, joined, match_of
from avglens.reading.building.samples import dataset_of_samples
from avglens.reading.building.sides import Side, sides_of
from avglens.reading.data import Data, RowNames
from avglens.reading.plan import Plan
from avglens.reading.proposing.arguments import settle_arguments, settle_weights
from avglens.reading.proposing.cells import settle_cells
from avglens.reading.proposing.classes import settle_classes, settle_scores
from avglens.reading.proposing.columns import settle_columns
from avglens.reading.proposing.counted import settle_layout, settle_summary_rows, settle_total, spread
from avglens.reading.proposing.edges import settle_blank_rows, settle_last_row
from avglens.reading.proposing.headers import settle_headers
from avglens.reading.proposing.ids import settle_ids, settle_order
from avglens.reading.proposing.matrix import matrix_of, settle_matrix
from avglens.reading.proposing.rows import settle_gaps, settle_join, settle_repeated_rows
from avglens.reading.table import Matrix, Table

_LISTED = ("classes", "labels", "target_names")


def read_tables(tables: list[Table], plan: Plan, ordered: bool) -> Data:
    """The tables are replaced in their list, so that none is held in two forms."""
    with plan.refusing():
        tables[:] = tables if len(tables) > 1 else [spread(tables[0])]
    tables[:], plan = settle_headers(tables, plan)
    tables[:], plan = settle_blank_rows(tables, replace(plan, previews=tuple(table.preview() for table in tables)))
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
    with plan.refusing():
        down, across, counts, plan = settle_matrix(matrix, table.source, plan)
        dataset = dataset_of_matrix(down, across, counts, plan)
    return Data(dataset, "confusion", _taken=Message(f"reading.taken.{plan.orientation}")), plan.noting("confusion")


def _from_counts(table: Table, plan: Plan) -> tuple[Data, Plan]:
    with plan.refusing():
        counts, plan = settle_summary_rows(counts_in(table), table.source, plan)
        counts = without_unknown_tn(counts)
    counts, plan = settle_total(counts, table, plan)
    if matrix := matrix_of_counts(counts):
        data, plan = _from_matrix(matrix, table, plan.noting("four_counts"))
        return replace(data, _taken=Message(f"reading.taken.four_counts_{plan.orientation}")), plan
    plan = plan.settle("swap", {False: Message("reading.swap.as_named"), True: Message("reading.swap.counts")}, [False])
    with plan.refusing():
        dataset = dataset_of_counts(counts, plan)
    taken = Message("reading.taken.counts_swapped" if plan.swap else "reading.taken.counts")
    return Data(dataset, "counts", _taken=taken), plan.noting("counts", count=len(dataset.classes))


def _from_samples(tables: list[Table], plan: Plan, ordered: bool) -> tuple[Data, Plan]:
    for at, table in enumerate(tables):
        table, plan = settle_last_row(table, plan)
        tables[at], plan = settle_weights(table, plan)
    if len(tables) == 2:
        tables, plan = settle_order(tables, plan, ordered)
    tables, plan = settle_ids(tables, plan)
    true, pred, plan = settle_columns(tables, plan)
    with plan.refusing():
        cells, plan = settle_cells(true, pred, plan)
    with plan.refusing():
        rows, plan = _in_step(sides_of(true, pred, cells, plan), tables, plan)
    with plan.refusing():
        rows, plan = settle_gaps(rows, plan)
        tables[-1].source.advance(1)
        listed = [table.arguments[name].cells() for table in tables for name in _LISTED if name in table.arguments]
        truth, predictions, plan = settle_classes(rows.true, rows.pred, listed, plan)
    with plan.refusing():
        plan = settle_scores(truth, predictions, pred, plan)
        dataset, scores = dataset_of_samples(truth, predictions, plan)
    dataset = dataset if rows.ids is None else replace(dataset, row_names=RowNames(rows.ids))
    taken = Message("reading.taken.samples", true=true.description, pred=pred.description)
    arguments = {} if rows.weights is None else {"sample_weight": rows.weights}
    return Data(dataset, plan.layout, scores, arguments=arguments, _taken=taken), plan


def _in_step(sides: tuple[Side, Side], tables: list[Table], plan: Plan) -> tuple[Rows, Plan]:
    ids = [table.columns.get(plan.of(table.source).id_column) for table in (tables[0], tables[-1])]
    # An id names a row, and so no longer a sample once lists are taken apart.
    true_ids, pred_ids = (one if one and len(one) == len(side) else None for one, side in zip(ids, sides, strict=True))
    weights = next((table.arguments["sample_weight"] for table in tables if "sample_weight" in table.arguments), None)
    rows = Rows(*sides, true_ids or pred_ids, weights and weights.numbers())
    if true_ids and pred_ids and (len(tables) == 2 or plan.layout == "pairs"):
        plan = settle_join(match := match_of(true_ids, pred_ids), rows, tables, plan)
        if plan.join == "id":
            return joined(rows, match, "sample_weight" in tables[0].arguments, plan), plan
    if len(rows.true) != len(rows.pred):
        with plan.refusing():
            raise InputError("input.lengths", true=len(rows.true), pred=len(rows.pred))
    return (rows, plan) if true_ids and pred_ids and len(tables) == 2 else settle_repeated_rows(rows, plan)
