"""Which columns hold the ids, the truth and the predictions."""

import re
from collections import defaultdict
from dataclasses import dataclass

from avglens.errors import InputError
from avglens.reading.choices import ASK, Reading, Sentence, Some
from avglens.reading.names import affixes, is_loose, is_plain_header, mentions, role, words
from avglens.reading.table import Column, Table

_RANKS = {"true": {"true": 6, "label": 3}, "pred": {"pred": 6, "score": 3}}
_MOST_OPTIONS = 60
TICKS = {"", "1", "x", "X"}  # a grid in which a blank stands for 0


@dataclass(frozen=True, eq=False)
class Pick:
    """One column, or a column a label. A group is named by a pattern such as `*_true`."""

    name: str
    columns: list[Column]
    table: Table
    labelled: bool = False  # whether the names of a group's columns are labels

    @property
    def column(self) -> Column | None:
        return self.columns[0] if len(self.columns) == 1 else None


def likely_id(table: Table) -> object:
    """A column's name, "none" or ASK."""
    if len(table.columns) < 2:
        return "none"
    first, keys = table.columns[0], _possible_ids(table)
    named = [column for column in keys if role(column.name) == "id" and not (is_index(column) or _is_ticks(column))]
    named += [column for column in keys if role(column.name) == "name" and not column.gridlike]
    named += [column for column in keys if is_index(column)]
    default: object = named[0].name if named else "none"
    if not named and not role(first.name) and not first.gridlike and first in keys:
        distinct = len(set(first.head)) == len(first.head)
        shared = not first.numeric and set(first.head) & set(table.columns[1].head)
        if table.reading.side and (distinct or len(table.columns) == 2):
            default = ASK if shared else first.name
        elif distinct and len(table.columns) > 2 and not shared:
            default = first.name
    return default


def id_column(table: Table, default: object) -> Column | None:
    if len(table.columns) < 2:
        return None
    keys = _possible_ids(table)
    offered = [c for at, c in enumerate(keys) if at < _MOST_OPTIONS or c.name == default or role(c.name) == "id"]
    options = {column.name: _title(column.name, table) for column in offered}
    name = table.reading.decide("id_column", options | {"none": Sentence("id_column.none")}, default)
    return next((column for column in keys if column.name == name), None)


def is_index(column: Column) -> bool:
    return bool(re.fullmatch(r"|unnamed: ?0|index|idx", column.name.lower())) and not (
        column.name and _is_ticks(column)
    )


def _is_ticks(column: Column) -> bool:
    """A label may be called `key` or `index`."""
    return len(column) > 10 and column.gridlike and (column.fractional or column.head != sorted(column.head))


def _possible_ids(table: Table) -> list[Column]:
    return [column for column in table.columns if not column.fractional and len(column) == len(table)]


def pick_both(table: Table, ids: Column | None) -> tuple[Pick, Pick]:
    if table.settled:
        true, pred = picks = [Pick(column.name, [column], table) for column in table.columns]
        return _choose("true", picks, [true], table.reading), _choose("pred", picks, [pred], table.reading)
    picks = _picks(table, ids)
    if len(picks) < 2:
        raise InputError("reading.one_side", name=table.reading.name)
    best = _best(picks, "pred")
    others = [pick for pick in picks if not any(_overlap(pick, other) for other in best)] or picks
    true = _choose("true", picks, _best_truth(picks, best) or _plausible(others, scores=False), table.reading)
    rest = [pick for pick in _picks(table, ids, true) if not _overlap(pick, true)]
    if not rest:
        raise InputError("reading.one_side", name=table.reading.name)
    likely = [pick for pick in _best(rest, "pred") if _fits(pick, true)] or _best(rest, "pred")
    if not likely and len(rest) > 1:  # a column of scores for each class
        likely = [pick for pick in rest if pick.name == "*" and _fits(pick, true)]
    if any(not _fits(pick, true) for pick in likely):
        likely = [pick for pick in rest if pick.column and role(pick.name) in _RANKS["pred"]] or likely
    likely += _rivals_of_score(likely, rest, true)
    pred = _choose("pred", rest, likely or _plausible(rest, scores=True), table.reading)
    used = {id(column.cells) for column in [*true.columns, *pred.columns, *filter(None, [ids])]}
    if unused := [column.name for column in table.columns if id(column.cells) not in used and column.name]:
        table.reading.note("unused", columns=Some(unused))
    return true, pred


def pick_one(table: Table, ids: Column | None, true: Pick | None = None) -> Pick:
    """The truth; or, given that, the predictions."""
    picks, side = _picks(table, ids), "pred" if true else "true"
    truths, predictions = _best_truth(picks, []), _best(picks, "pred")
    likely = (predictions or truths) if true else (truths or predictions)
    if true and likely and likely[0].column and role(likely[0].name) == "score":
        labels = [pick for pick in picks if pick.column and role(pick.name) == "label"]
        rivals = _rivals_of_score(likely, picks, true)
        likely = labels or [pick for pick in rivals if table.named and pick.name == true.name] or likely + rivals
    whole = [pick for pick in picks if pick.name == "*"]
    if (
        whole
        and likely
        and likely[0].column
        and len(whole[0].columns) > 2
        and (role(likely[0].name) in ("label", "score") or not is_plain_header(likely[0].name))
    ):
        likely = likely + whole if _overlap(likely[0], whole[0]) else likely  # a label may be called `class`
    return _choose(side, picks, likely or _plausible(picks, scores=True), table.reading)


def _picks(table: Table, ids: Column | None, taken: Pick | None = None) -> list[Pick]:
    columns = [column for column in table.columns if column is not ids and not (table.named and is_index(column))]
    groups: dict[str, list[Column]] = defaultdict(list)
    for column in columns:
        if column.gridlike or set(column.head) <= TICKS:
            for pattern, label in affixes(column.name):
                groups[pattern].append(Column(label, column.cells))
            if not (taken and any(column.cells is other.cells for other in taken.columns)):
                groups["*"].append(column)
    marked = {id(c.cells) for pattern, group in groups.items() if pattern != "*" and len(group) > 1 for c in group}
    groups["*"] = [column for column in groups["*"] if id(column.cells) not in marked]
    picks = [Pick(pattern, group, table, table.named) for pattern, group in groups.items() if len(group) > 1]
    picks = [pick for pick in picks if len(set(map(len, pick.columns))) == 1 and not _only_roles(pick)]
    if not table.reading.side and not taken and len(columns) == 2:
        picks = []
    return picks + [Pick(column.name, [column], table) for column in columns]


def _only_roles(pick: Pick) -> bool:
    """`y_true` and `y_pred` are not two labels in the pattern `y_*`."""
    return sum(role(column.name) in ("true", "pred", "score") for column in pick.columns) * 2 >= len(pick.columns)


def _best(picks: list[Pick], side: str) -> list[Pick]:
    """A group outranks its members, and `true_label` outranks `true_id`."""
    ranks = {
        pick: rank + 2 * (pick.column is None) - _is_companion(pick.name)
        for pick in picks
        if (rank := _RANKS[side].get(role(pick.name))) and not _is_verdict(pick.name)
    }
    top = max(ranks.values(), default=0)
    return [pick for pick, rank in ranks.items() if rank == top]


def _best_truth(picks: list[Pick], predictions: list[Pick]) -> list[Pick]:
    """A loose name does not outrank `label`: the cells decide between them, or the user does."""
    best = _best(picks, "true")
    if not best or not all(pick.column and is_loose(pick.name) for pick in best):
        return best
    if not (predictions or best[0].table.reading.side):
        return best  # `label` is then the prediction
    rivals = best + [pick for pick in picks if pick.column and role(pick.name) == "label"]
    classes = [pick for pick in rivals if not pick.columns[0].fractional and _repeats(pick.columns[0])] or rivals
    predicted = {cell for pick in predictions if pick.column for cell in pick.column.head}
    return [pick for pick in classes if predicted.intersection(pick.columns[0].head)] or classes


def _repeats(column: Column) -> bool:
    return len(set(column.head)) < len(column.head)


def _is_verdict(name: str) -> bool:
    """`prediction_correct` says whether the prediction was right."""
    return mentions(name, "pred") and not {"correct", "right", "wrong", "error", "match"}.isdisjoint(
        words(name).split()
    )


def _rivals_of_score(likely: list[Pick], picks: list[Pick], true: Pick) -> list[Pick]:
    """Beside a column of predicted classes, a lone score is the confidence in those, not in the positive class."""
    if len(likely) != 1 or not (score := likely[0].column) or role(score.name) != "score" or not true.column:
        return []
    classes = _values(true.column)
    # Any 0/1 feature holds only the truth's classes. But the confidence in the likelier of two is never below a half.
    confidence = "conf" in score.name.lower() or len(classes) > 2 or not (score.head_numbers < 0.5).any()
    return [
        pick
        for pick in picks
        if pick.column
        and pick is not likely[0]
        and (not pick.column.numeric or role(pick.name) == "label" or (confidence and score.numeric))
        and _values(pick.column) <= classes
    ]


def _values(column: Column) -> set[object]:
    return set(column.head_numbers.tolist() if column.numeric else column.head)


def _is_companion(name: str) -> bool:
    return any(mentions(name, kind) for kind in ("id", "name", "text")) or name.lower().startswith(("n_", "num_"))


def _plausible(picks: list[Pick], scores: bool) -> list[Pick]:
    """Where names say nothing: leave out ids and free text, and take 0/1 columns together."""
    groups = [pick for pick in picks if not pick.column]
    singles = [pick for pick in picks if pick.column and not any(_overlap(pick, group) for group in groups)]
    labels = [pick for pick in singles if role(pick.name) not in ("id", "text") and not _is_prose(pick.columns[0])]
    found = groups + (labels if labels or groups else singles)
    return [pick for pick in found if scores or not pick.columns[0].fractional]


def _is_prose(column: Column) -> bool:
    return len(set(column.head)) == len(column.head) and "".join(column.head).count(" ") > 4 * len(column.head)


def _fits(pred: Pick, true: Pick) -> bool:
    """`pred_cat` and `pred_dog` are scores for classes, but `pred_svm` and `pred_tree` are two models."""
    if pred.column or not true.column or true.column.head[0].startswith("["):
        return True
    names = {column.name for column in pred.columns}
    return bool(names & set(true.column.head)) or (
        all(re.search(r"\d$", name) for name in names) and pred.columns[0].fractional
    )


def _overlap(one: Pick, other: Pick) -> bool:
    return not {id(column.cells) for column in one.columns}.isdisjoint(id(column.cells) for column in other.columns)


def _choose(side: str, picks: list[Pick], likely: list[Pick], reading: Reading) -> Pick:
    if not picks:
        raise InputError("reading.empty", name=reading.name)
    given = [pick for pick in picks if pick.name == reading.given(f"{side}_column")]
    offered = {pick.name: pick for pick in [*likely[:_MOST_OPTIONS], *picks[:_MOST_OPTIONS], *given]}
    options = {name: _title(name, pick.table, pick.columns) for name, pick in offered.items()}
    name = reading.decide(f"{side}_column", options, likely[0].name if len(likely) == 1 else ASK)
    reading.note(f"{side}_column", column=options[name])
    return offered[name]


def _title(name: str, table: Table, group: list[Column] | None = None) -> object:
    if group and len(group) > 1:
        return Sentence("column.group", pattern=name, count=len(group), labels=Some(column.name for column in group))
    if not table.named:
        column = next(column for column in table.columns if column.name == name)
        return Sentence("column.numbered", number=name, cells=Some(column.head[:3]))
    return name or Sentence("column.index")
