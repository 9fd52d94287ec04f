"""What the cells of the two sides are: classes, lists of labels, rows of a grid, or sequences of tags."""

import re

import numpy as np

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading.building.sides import holds_scores
from avglens.reading.cells import Lists
from avglens.reading.choices import Some
from avglens.reading.column import Column
from avglens.reading.lists import MARKS, digit_lists, separated_lists, split, written_lists
from avglens.reading.pick import Pick
from avglens.reading.plan import Plan

_SEPARATORS = ("|", ";", ",", "，", "；", "\t", "\n", "、", " ", "+", "/")


def settle_cells(true: Pick, pred: Pick, plan: Plan) -> tuple[dict[Pick, Column], Plan]:
    """Each single column, taken apart where it holds lists. One side often shows how the other is meant."""
    cells = {pick: column for pick in (true, pred) if (column := pick.column) is not None}
    if len(cells) == 2 and (example := _digit_string(list(cells.values()))):
        plan = plan.settle("digit_strings", ("grid", "classes"), cell=example[:60])
        if plan.digit_strings == "grid":
            cells = {pick: digit_lists(column, pick.source) for pick, column in cells.items()}
    cells = {pick: _unwrapped(written_lists(column, pick.source) or column, pick) for pick, column in cells.items()}
    plain = [pick for pick, column in cells.items() if not isinstance(column, Lists)]
    plain = [pick for pick in plain if not (pick is pred and holds_scores(cells[pred], cells.get(true), pred.name))]
    plan = _settle_separator([cells[pick] for pick in plain], plan)
    if plan.list_separator != "none":
        cells |= {pick: separated_lists(cells[pick], plan.list_separator, pick.source) for pick in plain}
    lists = {pick: column for pick, column in cells.items() if isinstance(column, Lists)}
    if len(lists) == 2 and (fits := _sequence_fits(lists[true], lists[pred])):
        fits = [False] if plan.answer("lists") or plan.digit_strings == "grid" else fits
        plan = plan.settle("sequences", (True, False), fits, items=len(lists[true].items), rows=len(lists[true]))
    if plan.sequences:
        return {pick: found.items for pick, found in lists.items()}, plan.noting("sequences")
    return cells, _settle_lists(lists, len(cells), plan)


def _digit_string(columns: list[Column]) -> str:
    """`0110` may be a row of a grid."""
    if any(isinstance(column, Lists) or column.fractional for column in columns):
        return ""
    first = columns[0].cell(0)
    pattern = re.compile(f"[01]{{{max(2, len(first))}}}")
    return first if all(pattern.fullmatch(value) for column in columns for value in column.values) else ""


def _unwrapped(column: Column, pick: Pick) -> Column:
    """A column vector is its values."""
    if not isinstance(column, Lists):
        return column
    items = column.items
    if isinstance(items, Lists) or (not items.numeric and any(value.startswith('{"') for value in items.values)):
        raise InputError("reading.deep", name=pick.source.name, column=pick.name)
    return items if column.width == 1 and items.numeric else column


def _settle_separator(columns: list[Column], plan: Plan) -> Plan:
    """Split where the parts are seen to be labels in their own right, and ask where they might be."""
    # 1,0 and 2,0 are whole numbers from a European spreadsheet, not lists that all end in label 0.
    columns = [column for column in columns if not all(re.fullmatch(r"\d+(,0+)?|", cell) for cell in column.values)]
    cells = {cell for column in columns for cell in column.values}
    parts = {
        mark: [
            found
            for cell in cells
            if mark in cell and len(found := split(cell, mark)) > (mark in "+/") and found != [cell]
        ]
        for mark in _SEPARATORS
    }
    present = [mark for mark in _SEPARATORS if parts[mark]]
    if not present:
        return plan
    marks = [mark for mark in present if mark not in " +/"]
    mark = (marks or present)[0]
    leading, following = {found[0] for found in parts[mark]}, {part for found in parts[mark] for part in found[1:]}
    fits = ["none"]
    if marks:
        proven = (leading | following) & cells | leading & following
        fits = [mark] if len(marks) == 1 and len(proven) > (mark != "|") else [*marks, "none"]
    elif mark == " " and all(part.isdecimal() for part in leading | following):
        fits = [mark]
    elif any(map(cells.issuperset, parts[mark])) or (leading & following and len(cells) > len(leading | following)):
        fits = [mark, "none"]
    examples = {mark: min(cell for cell in cells if mark in cell)[:60] for mark in present}
    options = {
        mark: Message(
            "reading.list_separator.split",
            mark=Message(f"reading.mark.{MARKS[mark]}"),
            labels=Some(split(cell, mark), 4),
        )
        for mark, cell in examples.items()
    }
    options["none"] = Message("reading.list_separator.none", cell=examples[mark])
    plan = plan.settle("list_separator", options, fits, cell=examples[mark])
    if plan.list_separator == "none":
        return plan
    return plan.noting("separator", separator=Message(f"reading.mark.{MARKS[plan.list_separator]}"))


def _sequence_fits(true: Lists, pred: Lists) -> list[bool]:
    """Tags for tokens are equally many on both sides. Sets of labels never repeat one, and are often in order."""
    if not np.array_equal(true.lengths, pred.lengths) or true.lengths.max() < 2 or pred.items.fractional:
        return []
    if true.width and true.items.binary:
        return []
    if _repeats(true) or _repeats(pred):
        return [True, False]
    tagged = any(re.match("[BIES]-|O$|(?:NOUN|VERB|DET|NN|DT)$", tag) for tag in true.items.values)
    sets = true.sets or not true.lengths.all() or (not tagged and _in_order(true) and _in_order(pred))
    return [False] if sets else [True, False]


def _repeats(lists: Lists) -> bool:
    """Whether some row holds an item twice."""
    pairs = np.sort(lists.rows * lists.items.distinct + lists.items.encoded.codes)
    return bool((pairs[1:] == pairs[:-1]).any())


def _in_order(lists: Lists) -> bool:
    """Whether the items of every row are sorted."""
    items = lists.items
    ranks = items.numbers() if items.numeric else np.argsort(np.argsort(list(items.values))).take(items.encoded.codes)
    rows = lists.rows
    return bool((ranks[1:] > ranks[:-1])[rows[1:] == rows[:-1]].all())


def _settle_lists(lists: dict[Pick, Lists], singles: int, plan: Plan) -> Plan:
    """`[0, 1]` is a row of a grid, or the labels 0 and 1."""
    whole = {pick: found for pick, found in lists.items() if found.items.numeric and not found.items.fractional}
    grids = [pick for pick, found in whole.items() if found.width and found.items.binary and not found.sets]
    grids += [pick for pick, found in whole.items() if found.width > 2 and found.items.binary and found.sets]
    for pick, found in whole.items():
        if pick not in grids and not (found.width and found.items.span[0] < 0) and _repeats_a_digit(found):
            row = int((found.lengths != found.lengths[0]).argmax())
            return plan.settle(
                "lists", ["labels"], ask="uneven" if row else "not_binary", column=pick.name, row=row + 1
            )
    if not grids:
        return plan
    if len(grids) == len(whole) == len(lists) == singles or any(_repeats_a_digit(lists[pick]) for pick in grids):
        fits = ["grid"]
    else:
        fits = (
            ["labels"]
            if len(grids) < len(whole)
            else ["grid"]
            if any(f.items.fractional for f in lists.values())
            else []
        )
    return plan.settle("lists", ("grid", "labels"), fits, column=Some(pick.name for pick in grids))


def _repeats_a_digit(lists: Lists) -> bool:
    """Whether a row holds 0 or 1 twice, as rows of a grid do and sets of labels do not."""
    if lists.width > 2 and lists.items.binary:
        return True
    numbers, rows = lists.items.numbers(), lists.rows
    return any((np.diff(rows[numbers == digit]) == 0).any() for digit in (0, 1))
