"""Pasted code as a table. A call of a metric says which lists are scored, and with which keywords."""

import ast
import re
from dataclasses import replace
from typing import Any

from avglens.errors import InputError
from avglens.locales import Message
from avglens.reading.cells import column_of
from avglens.reading.names import SIDES, count_kind, is_remark, role
from avglens.reading.plan import Plan, Source
from avglens.reading.sources.records import tables_of
from avglens.reading.sources.statements import LITERAL, Program, parsed_program
from avglens.reading.sources.tracing import Call, Trace, traced
from avglens.reading.sources.values import NotUnderstood, Undefined, Unknown, function_name, value_of
from avglens.reading.sources.variables import KEYWORD_OF, THRESHOLDS, columns_among, table_of_variables
from avglens.reading.table import Table

# The fuller account comes first. roc_auc_score and the like are missing because they do not score predicted labels.
_METRICS = (
    "classification_report",
    "precision_recall_fscore_support|(?:f1|fbeta|precision|recall)_score",
    "(?:(?:balanced_)?accuracy|jaccard|cohen_kappa)_score|(?:multilabel_)?confusion_matrix|hamming_loss|compute",
)
_SIDE_OF = {"y_true": "y_true", "references": "y_true", "target": "y_true"}
_SIDE_OF |= {"y_pred": "y_pred", "predictions": "y_pred", "preds": "y_pred"}
_ARGUMENTS = ("labels", "target_names", "sample_weight", "zero_division", "digits")
_OTHER_SCORING = ("ignore_index", "threshold", "top_k", "multidim_average", "ignore_class", "scheme")
_DRAWS = re.compile("matrix|plot|from_predictions|ticks|hist|pie|bar|cut")
_TRUTHFUL = {"true": 2, "label": 1, "pred": -1, "score": -1}


def code_tables(text: str, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    program = parsed_program(text, source)
    try:
        return _tables(program, traced(program, source), source, plan)
    except RecursionError:
        raise InputError("reading.limit.nesting", limit=20) from None
    except NotUnderstood as error:
        raise _refusal("computed", program, error.unknown.line) from None


def _tables(program: Program, trace: Trace, source: Source, plan: Plan) -> tuple[list[Table], Plan]:
    for node, _ in trace.calls:
        for keyword in node.keywords:
            if keyword.arg in _OTHER_SCORING and function_name(node) not in ("concat", "set_printoptions", "dict"):
                raise InputError("reading.scoring", line=program.lines[keyword.lineno - 1], text=keyword.arg)
    variables = _flattened(trace.variables)
    call, plan = _settle_call(program, trace, source, plan)
    if call:
        return _called_table(call, variables, program, source, plan)
    for node, _ in trace.calls:  # such as a metric under another name, or inside a function
        for keyword in node.keywords if len(node.args) > 1 and not _DRAWS.search(function_name(node)) else ():
            if keyword.arg in ("labels", "sample_weight") and not source.side:
                raise InputError("reading.scoring", line=program.lines[keyword.lineno - 1], text=keyword.arg)
    for name, value in variables.items():
        if isinstance(value, Unknown) and _matters(name, value, variables):
            raise NotUnderstood(value)
    has_data = _has_data(variables)
    named = [value for value in trace.variables.values() if isinstance(value, list | dict | Unknown)]
    values = trace.unnamed if has_data else trace.unnamed or named
    for value in values:
        if isinstance(value, Unknown):
            raise NotUnderstood(value)
    if has_data:
        _check_uncut(program, variables)
        return [table_of_variables(variables | {str(at): value for at, value in enumerate(values, 1)}, source)], plan
    if not values and trace.calls:
        raise NotUnderstood(Unknown(trace.calls[-1].node.lineno))
    return tables_of(values[0] if len(values) == 1 else tuple(values), source, plan)


def _flattened(variables: dict[str, Any]) -> dict[str, Any]:
    """The columns of a dict or a DataFrame count as variables."""
    flat: dict[str, Any] = {}
    for name, value in variables.items():
        fields = value if isinstance(value, dict) else {}
        if fields and role(name) in SIDES and all(isinstance(part, list | str) for part in fields.values()):
            fields = fields if any(role(field) in SIDES for field in fields) else {}  # otherwise it is keyed by ids
        for field, part in (fields or {name: value}).items():
            flat[field if flat.get(field, part) == part else f"{name}.{field}"] = part
    return flat


def _has_data(variables: dict[str, Any]) -> bool:
    lists = [value for value in variables.values() if isinstance(value, list) and value]
    return any(not isinstance(value[0], dict) for value in lists) or any(map(count_kind, variables))


def _matters(name: str, value: Unknown, variables: dict[str, Any]) -> bool:
    """Whether a value that is not understood may be one of the two inputs, or say how they are scored."""
    roles = {role(other) for other, part in variables.items() if isinstance(part, list) and part}
    complete = bool(roles & {"true", "label"} and roles & {"pred", "score"})
    if name in KEYWORD_OF or name in THRESHOLDS:
        return (
            value.was_list
            or name.startswith("sample_weight")
            or name in THRESHOLDS
            or (name == "labels" and not complete)
        )
    if count_kind(name) or is_remark(name) or (value.summary and not value.was_list):
        return False
    return role(name) in ("true", "pred") or (value.was_list and (role(name) in SIDES or not complete))


def _check_uncut(program: Program, variables: dict[str, Any]) -> None:
    """Where scores are the predictions, code that compares them with something may cut them elsewhere."""
    if any(role(name) == "pred" and isinstance(value, list) for name, value in variables.items()):
        return
    for statement in program.tree.body:
        nodes = list(ast.walk(statement))
        names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(variables.get(node.id), list)}
        if "score" in map(role, names) and any(isinstance(node, ast.Gt | ast.GtE | ast.Lt | ast.LtE) for node in nodes):
            raise NotUnderstood(Unknown(statement.lineno))


def _settle_call(program: Program, trace: Trace, source: Source, plan: Plan) -> tuple[Call | None, Plan]:
    """Calls that differ only in `average` and the like are one."""
    for pattern in () if source.side else _METRICS:
        distinct: dict[object, Call] = {}
        for call in trace.calls:
            passed = _passed(call.node)
            if re.fullmatch(pattern, function_name(call.node)) and {"y_true", "y_pred"} <= passed.keys():
                names = {
                    part.id
                    for side in ("y_true", "y_pred")
                    for part in ast.walk(passed[side])
                    if isinstance(part, ast.Name)
                }
                if names & call.scope.keys() or not names:  # or it is about other lists, as in the body of a function
                    distinct.setdefault(_identity(passed, call), call)
        if len(distinct) > 1:
            calls = enumerate(distinct.values(), 1)
            plan = plan.settle("call", {at: f"{at}. {_written(program, call.node.lineno)}" for at, call in calls})
        if distinct:
            return list(distinct.values())[plan.call - 1], plan
    return None, plan


def _passed(call: ast.Call) -> dict[str, ast.expr]:
    passed = dict(zip(("y_true", "y_pred"), call.args, strict=False))
    passed |= {_SIDE_OF.get(keyword.arg or "", keyword.arg or "**"): keyword.value for keyword in call.keywords}
    wanted = ("y_true", "y_pred", "**", *_ARGUMENTS)
    return {name: node for name, node in passed.items() if name in wanted and ast.unparse(node) != "None"}


def _identity(passed: dict[str, ast.expr], call: Call) -> object:
    parts = []
    for keyword, node in sorted(passed.items()):
        try:
            parts.append((keyword, repr(value_of(node, call.scope))))
        except NotUnderstood:
            parts.append((keyword, ast.unparse(node)))
    return tuple(parts)


def _called_table(
    call: Call, variables: dict[str, Any], program: Program, source: Source, plan: Plan
) -> tuple[list[Table], Plan]:
    passed, values = _passed(call.node), {}
    for keyword, node in passed.items():
        try:
            values[keyword] = value_of(node, call.scope)
        except NotUnderstood as error:
            if keyword in ("target_names", "digits"):
                continue  # they change no figure
            if isinstance(error, Undefined):
                raise InputError(
                    "reading.undefined", line=program.lines[node.lineno - 1], text=ast.unparse(node)
                ) from None
            raise
        if keyword not in ("zero_division", "digits") and not isinstance(values[keyword], list):
            raise NotUnderstood(Unknown(node.lineno))
    first, second = (_name_of(passed[side], side) for side in ("y_true", "y_pred"))
    second = f"{second} (2)" if first == second else second
    sides = {first: values.pop("y_true"), second: values.pop("y_pred")}
    if _TRUTHFUL.get(role(first), 0) < _TRUTHFUL.get(role(second), 0):
        names = {"names": second, "written": first}
        options = {order: Message(f"reading.call_order.{order}", name=name) for order, name in names.items()}
        plan = plan.settle("call_order", options, first=first, second=second)
    arguments = {name: column_of(value, source) if isinstance(value, list) else value for name, value in values.items()}
    used = [*sides.values(), *values.values()]
    others = {name: value for name, value in variables.items() if not any(value is one for one in used)}
    columns = {name: column_of(value, source) for name, value in sides.items()}
    table = Table(columns | columns_among({name: others[name] for name in others if name not in sides}, source), source)
    scored = (second, first) if plan.call_order == "names" else (first, second)
    return [replace(table, variables=True, scored=scored, arguments=arguments)], plan


def _name_of(node: ast.expr, otherwise: str) -> str:
    """`svm` for `np.array(svm)`, and `b` for `df["b"]`."""
    while isinstance(node, ast.Call) and (node.args or isinstance(node.func, ast.Attribute)):
        node = node.args[0] if node.args else node.func.value  # type: ignore[attr-defined]
    match node:
        case ast.Name(name) | ast.Attribute(_, name) | ast.Subscript(_, ast.Constant(str() as name)):
            return otherwise if name.startswith(LITERAL) or name == "values" else name
    return otherwise


def _written(program: Program, line: int) -> str:
    return program.written[program.lines[line - 1] - 1].strip()[:120]


def _refusal(key: str, program: Program, line: int) -> InputError:
    return InputError(f"reading.{key}", line=program.lines[line - 1], text=_written(program, line))
