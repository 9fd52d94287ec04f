"""What the cells of the two sides are: classes, lists of labels, rows of a grid, or sequences of tags."""

import re
from collections.abc import Iterable

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.building.sides import holds_scores
from avglens.reading.choices import Some
from avglens.reading.column import Column, Lists
from avglens.reading.lists import split, split_at, taken_apart, written_lists
from avglens.reading.picks import Pick
from avglens.reading.plan import Plan

_SEPARATORS = {"|": "bar", ";": "semicolon", ",": "comma", "，": "wide_comma", "；": "wide_semicolon", "\t": "tab"}
_SEPARATORS |= {"\n": "line", "、": "list_comma", " ": "space", "+": "plus", "/": "slash"}


def settle_cells(true: Pick, pred: Pick, plan: Plan) -> tuple[dict[Pick, Column], Plan]:
    """Each single column, taken apart where it holds lists. One side often shows how the other is meant."""
    cells, source = {pick: pick.columns[0] for pick in (true, pred) if not pick.is_group}, pred.table.source
    if len(cells) == 2 and _are_digit_strings(list(cells.values())):
        plan = plan.settle("digit_strings", ("grid", "classes"), cell=cells[true].cell(0)[:60])
        if plan.digit_strings == "grid":
            cells = {pick: taken_apart(one, lambda cell: [*map(int, cell)], source) for pick, one in cells.items()}
    cells = {pick: _unwrapped(written_lists(column, pick.table.source), pick) for pick, column in cells.items()}
    plain = [pick for pick, column in cells.items() if not isinstance(column, Lists)]
    plain = [pick for pick in plain if not (pick is pred and holds_scores(cells[pred], cells.get(true), pred.role))]
    plan = _settle_separator([cells[pick] for pick in plain], plan)
    if (mark := plan.list_separator) != "none":
        cells |= {pick: split_at(cells[pick], mark, source) for pick in plain}
        plan = plan.noting("separator", separator=Message(f"reading.mark.{_SEPARATORS[mark]}"))
    lists = {pick: column for pick, column in cells.items() if isinstance(column, Lists)}
    if len(lists) == 2 and (fits := _sequence_fits(lists[true], lists[pred])):
        fits = [False] if plan.answer("lists") else fits
        plan = plan.settle("sequences", (True, False), fits, items=len(lists[true].items), rows=len(lists[true]))
    if plan.sequences:
        return {pick: found.items for pick, found in lists.items()}, plan.noting("sequences")
    return cells, _settle_lists(lists, len(cells), plan)


def _are_digit_strings(columns: list[Column]) -> bool:
    """`0110` may be a row of a grid."""
    pattern = re.compile(f"[01]{{{max(2, len(columns[0].cell(0)))}}}")
    return all(pattern.fullmatch(one.cell(0)) and all(map(pattern.fullmatch, one.values)) for one in columns)


def _unwrapped(column: Column, pick: Pick) -> Column:
    """A column vector is its values."""
    if not isinstance(column, Lists):
        return column
    items = column.items
    if isinstance(items, Lists) or (not items.numeric and any(value.startswith("{'") for value in items.values)):
        raise InputError("reading.deep", name=pick.table.source.name, column=pick.name)
    return items if column.width == 1 and items.numeric else column


def _settle_separator(columns: list[Column], plan: Plan) -> Plan:
    """Split where the parts are seen to be labels in their own right, and ask where they might be."""
    # 1,0 and 2,0 are whole numbers from a European spreadsheet, not lists that all end in label 0.
    telling = (own for own in map(_telling_cells, columns) if not all(re.fullmatch(r"\d+(,0+)?|", one) for one in own))
    cells = set[str]().union(*telling)
    splits = {mark: _splits(cells, mark) for mark in _SEPARATORS}
    if not (examples := {mark: min(own) for mark, own in splits.items() if own}):
        return plan
    marks = [mark for mark in examples if mark not in " +/"]
    mark = next(iter(examples))
    parts = splits[mark].values()
    leading, following = {found[0] for found in parts}, {part for found in parts for part in found[1:]}
    if marks:
        proven = (leading | following) & cells | leading & following
        fits = [mark] if len(marks) == 1 and len(proven) > (mark != "|") else [*marks, "none"]
    elif mark == " " and all(part.isdecimal() for part in leading | following):
        fits = [mark]
    else:
        doubtful = any(map(cells.issuperset, parts)) or (leading & following and len(cells) > len(leading | following))
        tagged = any(re.match("[BI]-", part) for part in leading | following)
        fits = [mark, "none"] if doubtful or tagged else ["none"]
    options = {"none": Message("reading.list_separator.none", cell=examples[mark][:60])}
    for other, cell in examples.items():
        name, labels = Message(f"reading.mark.{_SEPARATORS[other]}"), Some(splits[other][cell], 4)
        options[other] = Message("reading.list_separator.split", mark=name, labels=labels)
    return plan.settle("list_separator", options, fits, cell=examples[mark][:60])


def _telling_cells(column: Column) -> set[str]:
    """All its values; or, of more than there may be labels, the first ones and some for each separator in the rest."""
    cells, unseen = set[str](), set(_SEPARATORS)
    for batch in column.condensed.in_batches():
        text = "".join(batch)
        seen = {mark for mark in unseen if mark in text and any(_splits([cell], mark) for cell in batch)}
        if seen or len(cells) <= limits.LIMITS["labels"]:
            cells.update(batch)
        unseen -= seen
    return cells


def _splits(cells: Iterable[str], mark: str) -> dict[str, list[str]]:
    """`a;` is a list of one label, but `A+` is a label."""
    found = {cell: split(cell, mark) for cell in cells if mark in cell}
    return {cell: parts for cell, parts in found.items() if len(parts) > (mark in "+/") and parts != [cell]}


def _sequence_fits(true: Lists, pred: Lists) -> list[bool]:
    """Tags for tokens are equally many on both sides. Sets of labels never repeat one, and are often in order."""
    is_grid = pred.items.fractional or (true.width and true.items.binary)
    if is_grid or not np.array_equal(true.lengths, pred.lengths) or true.lengths.max() < 2:
        return []
    tagged = any(re.match("[BIES]-|O$|(?:NOUN|VERB|DET|NN|DT)$", tag) for tag in true.names)
    sets = true.sets or not true.lengths.all() or (not tagged and _in_order(true) and _in_order(pred))
    return [False] if sets and not _repeated(true) and not _repeated(pred) else [True, False]


def _repeated(lists: Lists) -> set[str]:
    """The items that some row holds twice."""
    if lists.width > 2 and lists.items.binary:
        return {"0", "1"}
    pairs = np.sort(lists.rows * np.int64(len(lists.names)) + lists.items.codes)
    return {lists.names[code] for code in np.unique(pairs[1:][pairs[1:] == pairs[:-1]] % len(lists.names))}


def _in_order(lists: Lists) -> bool:
    """Whether the items of every row are sorted."""
    items, rows = lists.items, lists.rows
    ranks = items.numbers() if items.numeric else np.argsort(items.values).argsort().take(items.codes)
    return bool((ranks[1:] > ranks[:-1])[rows[1:] == rows[:-1]].all())


def _settle_lists(lists: dict[Pick, Lists], singles: int, plan: Plan) -> Plan:
    """`[0, 1]` is a row of a grid, or the labels 0 and 1. Only a grid holds one of them twice in a row."""
    whole = {pick: found for pick, found in lists.items() if found.items.numeric and not found.items.fractional}
    whole = {pick: found for pick, found in whole.items() if not (found.width and found.items.span[0] < 0)}
    twice = [pick for pick, found in whole.items() if _repeated(found) & {"0", "1", "0.0", "1.0", "False", "True"}]
    grids = [pick for pick, one in whole.items() if one.width and one.items.binary and (pick in twice or not one.sets)]
    for pick in (pick for pick in twice if pick not in grids):
        row = int((lists[pick].lengths != lists[pick].lengths[0]).argmax())
        return plan.settle("lists", ["labels"], ask="uneven" if row else "not_binary", column=pick.name, row=row + 1)
    if not grids:
        return plan
    fits = ["labels"] if len(grids) < len(whole) else ["grid"] if len(lists) == singles else []
    fits = ["grid"] if twice else fits
    return plan.settle("lists", ("grid", "labels"), fits, column=Some(pick.name for pick in grids))
