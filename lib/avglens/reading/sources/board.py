"""A saved board, as its data. docs/links.md describes the format."""

import re

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.data import Data
from avglens.reading.plan import Plan, Source

_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:format|kind|names|true|pred|counts|show|beta|digits|labels)"')
_FIELDS = (rb'"format"\s*:\s*\d', rb'"kind"\s*:\s*"', rb'"(?:show|names)"\s*:')


def is_saved_board(content: bytes) -> bool:
    """Whether a file is meant as a saved board, of any format. It may still be damaged."""
    return bool(_START.match(content)) and all(re.search(field, content) for field in _FIELDS)


def read_board(content: bytes, source: Source, plan: Plan) -> Data:
    from avglens.saved import kind_of, read_saved  # other pasted text needs numpy alone

    with plan.refusing():
        if source.side:
            raise InputError("reading.board_beside", name=source.name)
        saved = read_saved(content)
    sides = ["true", "pred", "pred2"] if saved.has_second_model else ["true", "pred"]
    truths = sides[:2] if saved.counts else sides
    plan = plan.settle("true_column", {side: side for side in truths}, ["true"], source)
    others = ["true"] if saved.counts and plan.true_column == "pred" else sides
    others = [side for side in others if side != plan.true_column]
    plan = plan.settle("pred_column", {side: side for side in others}, others[:1])
    plan = plan.settle("arguments", ("apply", "ignore"), ["apply"])
    options = saved.options | {"labels": saved.labels and [saved.names[column] for column in saved.labels]}
    arguments = {name: value for name, value in options.items() if value is not None and name != "more"}
    dataset = saved.dataset(str(plan.true_column), str(plan.pred_column))
    limits.check_grid(dataset.n_samples, len(dataset.classes) if dataset.multilabel else 1)
    data = Data(
        dataset,
        layout={"matrix": "confusion", "counts": "counts"}.get(kind_of(dataset), "samples"),
        choices=list(plan.choices),
        arguments=arguments | {"zero_division": float(saved.zero_division)} if plan.arguments == "apply" else {},
        _notes=[Message("reading.note.board", name=source.name)],
        _taken=Message("reading.taken.board", true=plan.true_column, pred=plan.pred_column),
    )
    data.explain()  # refuses options that do not fit the data
    return data
