"""Follow pasted code from top to bottom: what each name holds, and what each call can see."""

import ast
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from avglens.reading import limits
from avglens.reading.plan import Source
from avglens.reading.sources.statements import LITERAL, Program
from avglens.reading.sources.values import Scope, Unknown, function_name, value_or_unknown, with_variables

_MUTATORS = re.compile(r"append|extend|insert|pop|remove|sort|reverse|clear|fill|resize|put|update|itemset|\w+[^_]_")
_ONLY_LOOK = re.compile(
    r"print|display|show|plot|plt\.|ax\.|sns\.|len|type|repr|str|log|write|save|dump|to_|report|score|matrix|metric"
    r"|f1|prec|recall|acc|eval|compute|update|append|add_batch|assert|unique|count|sum|mean|array|tensor",
    re.I,
)
_SUMMARY = re.compile(
    r"(?:[\d.]+ . )?(?:\w+\.)?(?:len|sum|mean|\w*[cC]ount\w*|unique|set|\w+_(?:score|matrix|report))\("
)


class Call(NamedTuple):
    node: ast.Call
    scope: Scope  # as it stood at the call


def traced(program: Program, source: Source) -> tuple[dict[str, Any], list[Call]]:
    """The variables and the calls. A value without a name gets a number, and so does a list that lost its name."""
    statements = list(_in_order(program.body))
    limits.check("statements", len(statements))
    scope: dict[str, Any] = {}
    others = {} if statements else {str(at): value for at, value in enumerate(program.literals.values(), 1)}
    calls, views = [], dict[str, set[str]]()
    functions = {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
    changes = {name: bool(_parameters(node) & {*_changed(node, {})}) for name, node in functions.items()}
    for statement in statements:
        source.advance(0)
        nodes, parameters = list(ast.walk(statement)), _parameters(statement)
        for name in _names(statement) & program.literals.keys():
            scope[name] = with_variables(program.literals[name], scope)
        bindings = list(_bindings(statement, scope))
        changed = set() if bindings and isinstance(statement, ast.Expr) else {*_changed(statement, changes)}
        changed |= {viewed for name in changed for viewed in views.get(name, ())}
        scope = _forgetting(scope, changed - parameters, set() if bindings else _assigned(statement), statement.lineno)
        seen = {name: value for name, value in scope.items() if name not in parameters}
        calls += [Call(node, seen) for node in nodes if isinstance(node, ast.Call)]
        for name, value in bindings:
            old = scope.get(name)
            if isinstance(value, Unknown) and (not name or isinstance(old, list)):
                value = Unknown(value.line, was_list=True)
            elif isinstance(value, Unknown) and _SUMMARY.match(ast.unparse(statement).partition(" = ")[2]):
                value = Unknown(value.line, summary=True)
            if not name:
                others[str(len(others) + 1)] = value
            elif isinstance(old, list) and old and isinstance(value, list) and value != old:
                others[f"{name} ({len(others) + 1})"] = old
            if isinstance(value, Unknown) and isinstance(part := getattr(statement, "value", None), ast.Subscript):
                views[name] = _root(part)  # a slice of an array shares its values
            scope = scope | {name: value}
    return others | {name: value for name, value in scope.items() if name and LITERAL not in name}, calls


def _in_order(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements, with those of blocks that are run exactly once."""
    for statement in body:
        match statement:
            case ast.With() | ast.If(ast.Compare(ast.Name("__name__"))) | ast.FunctionDef("main"):
                yield from _in_order(statement.body)
            case _:
                yield statement


def _bindings(statement: ast.stmt, scope: Scope) -> Iterator[tuple[str, Any]]:
    """The names that a simple statement gives values. A list on its own has the name ""."""
    match statement:
        case ast.Assign([ast.Name(name), ast.Tuple([ast.Name(first) as part, other])], node) if LITERAL in first:
            yield name, value_or_unknown(part, scope)  # a=[0], b=[1]
            yield from _unpacked(other, value_or_unknown(node, scope), scope)
        case ast.Assign(targets, node):
            value = value_or_unknown(node, scope)
            for target in targets:
                yield from _unpacked(target, value, scope)
        case ast.AnnAssign(target, annotation, given) if given or LITERAL in ast.unparse(annotation):
            yield from _unpacked(target, value_or_unknown(given or annotation, scope), scope)  # or `y_true: [0, 1]`
        case ast.Expr(node) if all(LITERAL in name or name not in scope for name in _names(node)):
            value = value_or_unknown(node, scope)
            if isinstance(value, list | dict) or ast.unparse(node).startswith(LITERAL):
                yield "", value


def _unpacked(target: ast.expr, value: Any, scope: Scope) -> Iterator[tuple[str, Any]]:
    match target:
        case ast.Name(name) | ast.Subscript(ast.Name("_"), ast.Constant(str() as name)):
            yield name, value
        case ast.Tuple(parts) | ast.List(parts):
            fits = isinstance(value, list) and len(value) == len(parts)
            for at, part in enumerate(parts):
                yield from _unpacked(part, value[at] if fits else Unknown(target.lineno), scope)
        case ast.Subscript(ast.Name(name), ast.Constant(str() as field)):
            yield name, (fields if isinstance(fields := scope.get(name), dict) else {}) | {field: value}


def _assigned(statement: ast.stmt) -> set[str]:
    """Names that a loop, a branch or `+=` may give other values. Those inside a function are its own."""
    nodes = [] if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Expr) else ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}


def _changed(statement: ast.stmt, changes: dict[str, bool]) -> Iterator[str]:
    """Names whose value may change in place. `changes` says whether each function of the text does so to its input."""
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ast.Name(), ast.Constant(str())) if node in getattr(statement, "targets", ()):
                pass  # a column is given its values
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                yield from _root(node)
            case ast.AugAssign(target):
                yield from _root(target)
            case ast.For(target, items, body) if any(_names(target) & {*_changed(part, changes)} for part in body):
                yield from _names(items)
            case ast.Call(ast.Attribute(owner, name)) if _MUTATORS.fullmatch(name) or "inplace=" in ast.unparse(node):
                yield from _root(owner)
            case ast.Call() if changes.get(function_name(node)):
                yield from _names(node)
            case ast.Expr(ast.Call(function) as call) if function_name(call) not in changes:
                if not _ONLY_LOOK.search(ast.unparse(function)):  # its result is thrown away, so it may act in place
                    yield from _names(call) - _names(function)


def _forgetting(scope: Scope, changed: set[str], assigned: set[str], line: int) -> dict[str, Any]:
    """A list that is changed in place is changed under each of its names."""
    held = [scope[name] for name in changed if isinstance(scope.get(name), list | dict) and LITERAL not in name]
    held += [part for whole in held for part in (whole.values() if isinstance(whole, dict) else whole[:100])]
    lost = {id(value) for value in held if isinstance(value, list | dict)}
    names = assigned | {name for name, value in scope.items() if id(value) in lost}
    return {**scope} | {name: Unknown(line, was_list=isinstance(scope.get(name), list | dict)) for name in names}


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _root(node: ast.expr) -> set[str]:
    """`cm` for `cm[a][b]`."""
    return _root(node.value) if isinstance(node, ast.Subscript | ast.Attribute) else {getattr(node, "id", "")}


def _parameters(statement: ast.stmt) -> set[str]:
    return {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
