"""The allow-list: the expressions whose value is plain to see. Nothing is run."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from avglens.reading import limits
from avglens.reading.column import Braced, Word

Scope = Mapping[str, Any]

_ARRAYS = re.compile(r"(?:as_?)?(?:array|tensor)|\w*Tensor|Array|matrix|constant|Series|factor|Categorical")
_METHODS = re.compile("to|to_?list|(?:to_)?numpy|cpu|cuda|detach|copy|clone|astype|float|long|int")
_HARMLESS_KEYWORDS = {"dtype", "device", "requires_grad", "shape", "name", "levels"}
_CONSTANTS = {"TRUE": True, "FALSE": False, "nan": float("nan"), "NaN": float("nan")}


class Unknown(Exception):
    """A value that only running the code would give. It is raised where it is needed, and kept under its name."""

    def __init__(self, line: int, was_list: bool = False, summary: bool = False, undefined: str = "") -> None:
        super().__init__()
        self.line, self.was_list = line, was_list
        self.summary = summary  # a count, a sum or the like, which is no list of labels
        self.undefined = undefined  # a name to which the text gives no value at all


class Vector(list[Any]):
    """An array: unlike a Python list, + and * do not join or repeat it."""


def function_name(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def value_of(node: ast.expr, scope: Scope) -> Any:
    """Raises Unknown for anything that is not listed here."""
    match node:
        case ast.Constant(str() | int() | float() | None as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.Name(name) | ast.Attribute(ast.Name("np" | "numpy" | "math"), name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.Name(name):
            return _known(scope.get(name, Unknown(node.lineno, undefined=name)))
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            _check_size(values := [value_of(item, scope) for item in items])
            return Braced(values) if isinstance(node, ast.Set) else values
        case ast.Dict(keys, items):
            pairs = zip(keys, items, strict=True)
            return {str(value_of(key, scope)): value_or_unknown(item, scope) for key, item in pairs if key}
        case ast.BinOp(left, ast.Add() | ast.Mult() as operator, right):
            one, other = value_of(left, scope), value_of(right, scope)
            if isinstance(operator, ast.Add) and type(one) is type(other) is list:
                return _joined([one, other])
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
    raise Unknown(node.lineno)


def value_or_unknown(node: ast.expr, scope: Scope) -> Any:
    try:
        return value_of(node, scope)
    except Unknown as unknown:
        return Unknown(unknown.line)


def with_variables(value: Any, scope: Scope) -> Any:
    """In a plain list, a word is a label unless the code has given it a value."""
    if isinstance(value, dict):
        return {name: with_variables(item, scope) for name, item in value.items()}
    if isinstance(value, list) and not {Word, list, dict, Braced}.isdisjoint(map(type, value)):
        _check_size(items := type(value)(with_variables(item, scope) for item in value))
        return next((item for item in items if isinstance(item, Unknown)), items)
    return scope.get(value, value) if isinstance(value, Word) else value


def _known(value: Any) -> Any:
    if isinstance(value, Unknown):
        raise value
    return value


def _call(call: ast.Call, scope: Scope) -> Any:
    name, keywords = function_name(call), {keyword.arg or "": keyword.value for keyword in call.keywords}
    is_array = _ARRAYS.fullmatch(name) and 0 < len(call.args) < 3 - (name == "Series")
    if keywords.keys() <= _HARMLESS_KEYWORDS and (is_array or _METHODS.fullmatch(name)):
        owner = call.args[0] if is_array else getattr(call.func, "value", call.func)
        dtypes = [*call.args[bool(is_array) :], *filter(None, [keywords.get("dtype")])]
        if _keeps(value := value_of(owner, scope), " ".join([name, *map(ast.unparse, dtypes)])):
            kind = list if "list" in name else Vector if is_array else type(value)
            return kind(value) if isinstance(value, list) else value
    if name in ("dict", "DataFrame", "frame") and not call.args and "data" not in keywords:
        return {field: value_or_unknown(part, scope) for field, part in keywords.items()}
    match name, [value_of(part, scope) for part in [*call.args, *keywords.values()]], list(keywords):
        case "DataFrame", [dict() | list() as data], [] | ["data"]:
            return data
        case "DataFrame", [list() as rows, list() as names], ["columns"] if all(type(row) is list for row in rows):
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
        case "split", [] | [str()] as gap, [] if isinstance(call.func, ast.Attribute) and all(gap):
            if isinstance(text := value_of(call.func.value, scope), str):
                return text.split(*gap)
        case "rep", [item, int() as times], [] | ["times"]:
            return Vector(_repeated(item if isinstance(item, list) else [item], times))
        case "c", parts, []:
            return Vector(_joined([part if isinstance(part, list) else [part] for part in parts]))
        case "rbind", rows, []:
            return Vector(_joined([rows]))
        case "range" | "arange", [int()] | [int(), int()] as ends, []:
            limits.check("rows", max(map(abs, ends)))
            return Vector(range(*ends))
        case "list" | "tuple", [list() | str() as items], []:
            return list(items)
        case "set", [], []:
            return Braced()
    raise Unknown(call.lineno)


def _keeps(value: Any, dtype: str) -> bool:
    """Whether the values are the same in that type: `int` cuts 0.7 to 0, and `bool` turns 2 into True."""
    if not re.search("int|long|bool|byte", dtype, re.I):
        return True
    if isinstance(value, list):
        return all(_keeps(item, dtype) for item in {id(item): item for item in value}.values())
    return isinstance(value, int | float) and (value in (0, 1) if "bool" in dtype.lower() else value % 1 == 0)


def _joined(lists: list[list[Any]]) -> list[Any]:
    limits.check("rows", sum(map(len, lists)))
    _check_size(lists)
    return [item for items in lists for item in items]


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
    limits.check("cells", size := sum(map(sizes.__getitem__, map(id, items))))
    return max(size, 1)
