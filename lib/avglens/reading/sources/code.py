"""Pasted code as a table. A call of a metric says which lists are scored, and with which keywords."""

import ast
import re
from dataclasses import replace
from typing import Any

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading import limits
from avglens.reading.column import column_of
from avglens.reading.names import SIDES, count_kind, is_remark, role
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.records import THRESHOLDS, table_of_variables, tables_of
from avglens.reading.sources.statements import LITERAL, line_of, parsed_program, refusal
from avglens.reading.sources.tracing import Call, traced
from avglens.reading.sources.values import Unknown, function_name, value_of, value_or_unknown
from avglens.reading.table import ARGUMENTS, Table

# The fuller account comes first. roc_auc_score and the like are missing because they do not score predicted labels.
_METRICS = (
    "classification_report",
    "precision_recall_fscore_support|(?:f1|fbeta|precision|recall)_score",
    "(?:(?:balanced_)?accuracy|jaccard|cohen_kappa)_score|(?:multilabel_)?confusion_matrix|hamming_loss|compute",
)
_SIDE_OF = {"references": "y_true", "target": "y_true", "predictions": "y_pred", "preds": "y_pred"}
_OTHER_SCORING = ("ignore_index", "threshold", "top_k", "multidim_average", "ignore_class", "scheme")
_NO_METRIC = re.compile("matrix|plot|from_predictions|ticks|hist|pie|bar|cut|concat|printoptions|dict")
_TRUTHFUL = {"true": 2, "label": 1, "pred": -1, "score": -1}


def code_tables(text: str, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    limits.check("brackets", text.count("[") + text.count("{"))
    program = parsed_program(text, source)
    variables, calls = traced(program, source)
    call, plan = _settle_call([] if source.side else calls, text, plan)
    for node in (node for node, _ in calls if not _NO_METRIC.search(function_name(node))):
        # Such as a metric under another name, or inside a function.
        unread = ("labels", "sample_weight") if not call and not source.side and len(node.args) > 1 else ()
        for keyword in (keyword for keyword in node.keywords if keyword.arg in (*_OTHER_SCORING, *unread)):
            raise InputError("reading.scoring", line=keyword.lineno, text=keyword.arg)
    try:
        if call:
            return _called_table(call, _flattened(variables), source, plan)
        _check_known(flat := _flattened(variables), program.body)
        values = [value for value in variables.values() if isinstance(value, list | dict) and value]
        named = [name for name, value in flat.items() if isinstance(value, list) and value and not name.isdecimal()]
        if any(not isinstance(flat[name][0], dict) for name in named) or any(map(count_kind, flat)):
            return [table_of_variables(flat, source)], plan
        if not values and calls:
            raise Unknown(calls[-1].node.lineno)
    except Unknown as unknown:
        if unknown.undefined:
            raise InputError("reading.undefined", line=unknown.line, text=unknown.undefined) from None
        raise refusal("computed", text, unknown.line) from None
    return tables_of(values[0] if len(values) == 1 else tuple(values), source, plan)


def _flattened(variables: dict[str, Any]) -> dict[str, Any]:
    """The columns of a dict or a DataFrame count as variables, unless it is one side and keyed by ids."""
    flat: dict[str, Any] = {}
    for name, value in variables.items():
        has_columns = isinstance(value, dict) and not name.isdecimal()
        has_columns = has_columns and (role(name) not in SIDES or any(role(field) in SIDES for field in value))
        for field, part in (value if has_columns else {name: value}).items():
            flat[field if flat.get(field, part) == part else f"{name}.{field}"] = part
    return flat


def _check_known(variables: dict[str, Any], body: list[ast.stmt]) -> None:
    """Stop at a value that is not understood and may be one of the two inputs, or may say how they are scored."""
    roles = {name: role(name) for name, value in variables.items() if isinstance(value, list) and value}
    complete = bool({*roles.values()} & {"true", "label"} and {*roles.values()} & {"pred", "score"})
    has_counts = any(count_kind(name) and not isinstance(value, Unknown) for name, value in variables.items())
    for name, value in variables.items():
        if isinstance(value, Unknown) and count_kind(name) and has_counts and not complete:
            raise value
        if isinstance(value, Unknown) and not (value.summary or count_kind(name) or is_remark(name)):
            is_side = role(name) in ("true", "pred") or (role(name) in SIDES and not complete)
            is_keyword = name in THRESHOLDS or name.startswith("sample_weight")
            if is_side or is_keyword or (value.was_list and (role(name) in SIDES or not complete)):
                raise value
    for statement in body if "pred" not in roles.values() else ():  # scores may be cut elsewhere than at 0.5
        nodes = list(ast.walk(statement))
        has_scores = any(isinstance(node, ast.Name) and roles.get(node.id) == "score" for node in nodes)
        if has_scores and any(isinstance(node, ast.Gt | ast.GtE | ast.Lt | ast.LtE) for node in nodes):
            raise Unknown(statement.lineno)


def _settle_call(calls: list[Call], text: str, plan: Plan) -> tuple[Call | None, Plan]:
    """Calls that differ only in `average` and the like are one."""
    for pattern in _METRICS:
        distinct: dict[str, Call] = {}
        for call in (call for call in calls if re.fullmatch(pattern, function_name(call.node))):
            passed = _passed(call.node)
            sides = [passed[side] for side in ("y_true", "y_pred") if side in passed]
            names = {part.id for side in sides for part in ast.walk(side) if isinstance(part, ast.Name)}
            if len(sides) == 2 and (names & call.scope.keys() or not names):  # and not a function's parameters
                values = {name: value_or_unknown(node, call.scope) for name, node in sorted(passed.items())}
                distinct.setdefault(repr(values), call)
        if len(distinct) > 1:
            lines = [line_of(text, call.node.lineno) for call in distinct.values()]
            plan = plan.settle("call", {at: f"{at}. {line}" for at, line in enumerate(lines, 1)})
        if distinct:
            return list(distinct.values())[plan.call - 1], plan
    return None, plan


def _passed(call: ast.Call) -> dict[str, ast.expr]:
    passed = dict(zip(("y_true", "y_pred"), call.args, strict=False))
    passed |= {_SIDE_OF.get(keyword.arg or "", keyword.arg or "**"): keyword.value for keyword in call.keywords}
    wanted = ("y_true", "y_pred", "**", *ARGUMENTS)
    return {name: node for name, node in passed.items() if name in wanted and ast.unparse(node) != "None"}


def _called_table(call: Call, variables: dict[str, Any], source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    passed, values = _passed(call.node), {}
    for keyword, node in passed.items():
        if keyword in ("target_names", "digits") and isinstance(value_or_unknown(node, call.scope), Unknown):
            continue  # they change no figure
        values[keyword] = value_of(node, call.scope)
        if keyword not in ("zero_division", "digits") and not isinstance(values[keyword], list):
            raise Unknown(node.lineno)
    first, second = (_name_of(passed[side], side) for side in ("y_true", "y_pred"))
    second = f"{second} (2)" if first == second else second
    if _TRUTHFUL.get(role(first), 0) < _TRUTHFUL.get(role(second), 0):
        names = {"names": second, "written": first}
        options = {order: Message(f"reading.call_order.{order}", name=name) for order, name in names.items()}
        plan = plan.settle("call_order", options, first=first, second=second)
    sides = {first: values.pop("y_true"), second: values.pop("y_pred")}
    others = {name: value for name, value in variables.items() if isinstance(value, list) and name not in sides}
    columns = {name: column_of(value) for name, value in (sides | others).items()}
    arguments = {name: column_of(value) if isinstance(value, list) else value for name, value in values.items()}
    table = Table(columns, source, variables=True, arguments=arguments)
    return [replace(table, scored=(second, first) if plan.call_order == "names" else (first, second))], plan


def _name_of(node: ast.expr, otherwise: str) -> str:
    """`svm` for `np.array(svm)`, and `b` for `df["b"]`."""
    match node:
        case ast.Call(_, [inner, *_]) | ast.Call(ast.Attribute(inner)) | ast.Attribute(inner, "values"):
            return _name_of(inner, otherwise)
        case ast.Name(name) | ast.Attribute(_, name) | ast.Subscript(_, ast.Constant(str() as name)):
            return otherwise if name.startswith(LITERAL) else name
    return otherwise
