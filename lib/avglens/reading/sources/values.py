"""The allow-list: the expressions whose value is plain to see. Nothing is run."""

import ast
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from avglens.reading import limits
from avglens.reading.cells import Braced, Word

_ARRAYS = re.compile(
    r"(?:as_?)?(?:array|tensor)|(?:Long|Int|Float|Bool)?Tensor|Array|matrix|constant|Series|factor|Categorical"
)
_SAME_VALUES = {"tolist", "to_list", "numpy", "to_numpy", "cpu", "cuda", "detach", "copy", "clone", "values", "float"}
_HARMLESS_KEYWORDS = {"dtype", "device", "requires_grad", "shape", "name", "levels"}
_SUMMARIES = re.compile(r"len|sum|mean|\w*count\w*|Counter|unique|set|\w+_(?:score|matrix|report)")
_CONSTANTS = {"TRUE": True, "FALSE": False, "nan": float("nan"), "NaN": float("nan")}


class Unknown(NamedTuple):
    """A value that only running the code would give."""

    line: int  # in the tree
    was_list: bool = False
    summary: bool = False  # a count, a sum or the like, which is no list of labels


class NotUnderstood(Exception):
    def __init__(self, unknown: Unknown) -> None:
        self.unknown = unknown


class Undefined(NotUnderstood):
    """A name to which the text gives no value at all."""


class Vector(list[Any]):
    """An array: unlike a Python list, + and * do not join or repeat it."""


def function_name(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def value_of(node: ast.expr, scope: Mapping[str, Any]) -> Any:
    """Raises NotUnderstood for anything that is not listed here."""
    match node:
        case ast.Constant(str() | int() | float() | None as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.Name(name) | ast.Attribute(ast.Name("np" | "numpy" | "math"), name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.Name(name):
            if name not in scope:
                raise Undefined(Unknown(node.lineno))
            return _known(scope[name])
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            values = [value_of(item, scope) for item in items]
            _check_size(values)
            return Braced(values) if isinstance(node, ast.Set) else values
        case ast.Dict(keys, items):
            return {
                str(value_of(key, scope)): value_or_unknown(item, scope)
                for key, item in zip(keys, items, strict=True)
                if key
            }
        case ast.BinOp(left, ast.Add() | ast.Mult() as operator, right):
            one, other = value_of(left, scope), value_of(right, scope)
            if isinstance(operator, ast.Add) and type(one) is type(other) is list:
                limits.check("rows", len(one) + len(other))
                _check_size([one, other])
                return one + other
            if isinstance(operator, ast.Mult) and {type(one), type(other)} == {list, int}:
                return _repeated(one, other) if type(one) is list else _repeated(other, one)
        case ast.Subscript(owner, ast.Constant(str() as field)) | ast.Attribute(owner, field):
            value = value_of(owner, scope)
            if isinstance(value, dict) and field in value:
                return _known(value[field])
            if isinstance(value, list) and field == "values":
                return value
        case ast.Call():
            return _call(node, scope)
    raise NotUnderstood(Unknown(node.lineno))


def value_or_unknown(node: ast.expr, scope: Mapping[str, Any]) -> Any:
    try:
        return value_of(node, scope)
    except NotUnderstood as error:
        line = node.lineno if isinstance(error, Undefined) else error.unknown.line
        return Unknown(line, summary=_is_summary(node))


def _is_summary(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_summary(node.left) or (isinstance(node.left, ast.Constant) and _is_summary(node.right))
    return isinstance(node, ast.Call) and bool(_SUMMARIES.fullmatch(function_name(node)))


def with_variables(value: Any, scope: Mapping[str, Any]) -> Any:
    """In a plain list, a word is a label unless the code has given it a value."""
    if isinstance(value, dict):
        return {name: with_variables(item, scope) for name, item in value.items()}
    if isinstance(value, list) and not {Word, list, dict, Braced}.isdisjoint(map(type, value)):
        items = type(value)(with_variables(item, scope) for item in value)
        return next((item for item in items if isinstance(item, Unknown)), items)
    return scope.get(value, value) if isinstance(value, Word) else value


def _known(value: Any) -> Any:
    if isinstance(value, Unknown):
        raise NotUnderstood(value)
    return value


def _call(call: ast.Call, scope: Mapping[str, Any]) -> Any:
    name, keywords = function_name(call), {keyword.arg or "": keyword.value for keyword in call.keywords}
    if isinstance(call.func, ast.Attribute) and name in (*_SAME_VALUES, "astype", "long", "int", "split"):
        value = value_of(call.func.value, scope)
        if name == "split" and isinstance(value, str) and len(call.args) < 2:
            separators = [value_of(part, scope) for part in call.args]
            if all(isinstance(part, str) and part for part in separators):
                return value.split(*separators)
        if isinstance(value, list) and _keeps(value, " ".join([name, *map(ast.unparse, call.args)])):
            return list(value) if "list" in name else type(value)(value)
    elif name in ("dict", "DataFrame", "frame", "list") and keywords and not call.args and "data" not in keywords:
        return {field: value_or_unknown(part, scope) for field, part in keywords.items()}
    elif _ARRAYS.fullmatch(name) and 1 <= len(call.args) <= 2 and keywords.keys() <= _HARMLESS_KEYWORDS:
        value, kinds = value_of(call.args[0], scope), [*call.args[1:], *filter(None, [keywords.get("dtype")])]
        if (len(call.args) == 1 or name != "Series") and _keeps(value, " ".join([name, *map(ast.unparse, kinds)])):
            return Vector(value) if isinstance(value, list) else value
    elif name in ("DataFrame", "rep", "c", "rbind", "range", "arange", "list", "tuple", "set", "frozenset", "float"):
        match name, [value_of(part, scope) for part in [*call.args, *keywords.values()]], list(keywords):
            case "DataFrame", [dict() | list() as data], [] | ["data"]:
                return data
            case "DataFrame", [list() as rows, list() as names], ["columns"] if _are_rows(rows, len(names)):
                return {str(field): [row[at] for row in rows] for at, field in enumerate(names)}
            case "rep", [item, int() as times], [] | ["times"]:
                return Vector(_repeated(item if isinstance(item, list) else [item], times))
            case "c", parts, []:
                limits.check("rows", sum(len(part) for part in parts if isinstance(part, list)))
                return Vector(item for part in parts for item in (part if isinstance(part, list) else [part]))
            case "rbind", rows, []:
                _check_size(rows)
                return Vector(rows)
            case "range" | "arange", [int(), *_] as ends, [] if len(ends) < 3 and type(ends[-1]) is int:
                limits.check("rows", max(map(abs, ends)))
                return Vector(range(*ends))
            case "list" | "tuple", [list() | str() as items], []:
                return list(items)
            case "set" | "frozenset", [] | [list()] as given, [] if not given or len(set(map(str, given[0]))) == len(
                given[0]
            ):
                return Braced(*given)
            case "float", ["nan"], []:
                return float("nan")
    raise NotUnderstood(Unknown(call.lineno))


def _are_rows(rows: list[Any], width: int) -> bool:
    return all(isinstance(row, list) and len(row) == width for row in rows)


def _keeps(value: Any, dtype: str) -> bool:
    """Whether the values are the same in that type: `int` cuts 0.7 to 0, and `bool` turns 2 into True."""
    if not re.search("int|long|bool", dtype, re.I):
        return True
    if isinstance(value, list):
        return all(_keeps(item, dtype) for item in {id(item): item for item in value}.values())
    return isinstance(value, int | float) and (value in (0, 1) if "bool" in dtype.lower() else value % 1 == 0)


def _repeated(items: list[Any], times: int) -> list[Any]:
    """Sized first: a few characters can stand for more than any memory holds."""
    limits.check("rows", max(len(items), 1) * times)
    limits.check("cells", _check_size(items) * times)
    return items * max(times, 0)


def _check_size(value: Any, depth: int = 1) -> int:
    """How many values it holds at any depth. A list that is there many times is measured once."""
    if not isinstance(value, list | dict):
        return 1
    limits.check("nesting", depth)
    items = list(value.values()) if isinstance(value, dict) else value
    sizes = {key: _check_size(item, depth + 1) for key, item in {id(item): item for item in items}.items()}
    size = sum(map(sizes.__getitem__, map(id, items)))
    limits.check("cells", size)
    return max(size, 1)
