"""Follow pasted code from top to bottom: what each name holds, and what each call of a metric passes."""

import ast
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from avglens.reading import limits
from avglens.reading.names import SIDES, role
from avglens.reading.plan import Source
from avglens.reading.sources.statements import LITERAL, NAMED, Program
from avglens.reading.sources.values import Unknown, function_name, value_or_unknown, with_variables

Scope = dict[str, Any]

_MUTATORS = re.compile(r"append|extend|insert|pop|remove|sort|reverse|clear|fill|resize|put|update|itemset|\w+[^_]_")
_ONLY_LOOK = re.compile(
    r"print|display|show|plot|len|type|repr|str|log|info|debug|write|save|dump|to_|report|score|matrix|metric|eval"
    r"|compute|update|add_batch|heatmap|hist|bar|scatter|from_predictions|assert|unique|count|sum|mean|array|named",
    re.I,
)


class Call(NamedTuple):
    node: ast.Call
    scope: Scope  # as it stood at the call


class Trace(NamedTuple):
    variables: Scope  # a list that was given its name again keeps a numbered one
    unnamed: list[Any]
    calls: list[Call]


def traced(program: Program, source: Source) -> Trace:
    if not program.tree.body:
        return Trace({}, list(program.literals.values()), [])
    statements = list(_in_order(program.tree.body))
    limits.check("statements", len(statements))
    scope: Scope = {}
    earlier: Scope = {}
    unnamed, calls = [], []
    awaited: list[str] = []  # names whose values the next lines of output give
    functions = [node for node in ast.walk(program.tree) if isinstance(node, ast.FunctionDef)]
    changers = {function.name for function in functions if _parameters(function) & {*_changed(function)}}
    harmless = {function.name for function in functions} - changers
    for statement in statements:
        source.advance(0)
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and node.id in program.literals:
                scope[node.id] = with_variables(program.literals[node.id], scope)
        bindings = dict(_bindings(statement, scope))
        changed = {*_changed(statement), *_passed_on(statement, changers, harmless)} - _parameters(statement)
        if not bindings:
            scope = _forgetting(scope, changed, _assigned(statement), statement.lineno)
        parameters = _parameters(statement)
        inner = {name: value for name, value in scope.items() if name not in parameters}
        calls += [Call(node, inner) for node in ast.walk(statement) if isinstance(node, ast.Call)]
        if bindings:
            scope = _forgetting(
                scope, changed - {name.partition(".")[0] for name in bindings if "." in name}, set(), statement.lineno
            )
        elif isinstance(statement, ast.Expr):
            if name := _shown_name(statement.value, scope):
                awaited.append(name)
            elif not isinstance(statement.value, ast.Name) or statement.value.id.startswith(LITERAL):
                value = value_or_unknown(statement.value, scope)
                if isinstance(value, list | dict) and awaited:
                    bindings = {awaited.pop(0): value}
                elif isinstance(value, list | dict) or _starts_with_list(statement.value):
                    unnamed.append(value)
        for name, value in bindings.items():
            if not name:
                unnamed.append(value)
                continue
            owner, _, field = name.partition(".")
            old = scope.get(name)
            if isinstance(old, list) and old and isinstance(value, list) and value != old:
                earlier[f"{name} ({len(earlier) + 1})"] = old
            if isinstance(value, Unknown) and isinstance(old, list):
                value = value._replace(was_list=True)
            scope = scope | ({owner: scope[owner] | {field: value}} if field else {name: value})
    return Trace({name: value for name, value in (earlier | scope).items() if LITERAL not in name}, unnamed, calls)


def _in_order(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements, with those of blocks that are run exactly once."""
    for statement in body:
        match statement:
            case ast.With() | ast.If(ast.Compare(ast.Name("__name__"))) | ast.FunctionDef(args=ast.arguments(args=[])):
                yield from _in_order(statement.body)
            case _:
                yield statement


def _bindings(statement: ast.stmt, scope: Scope) -> Iterator[tuple[str, Any]]:
    """The names that a simple statement gives values. `frame.column` is a field of a dict."""
    match statement:
        case ast.Assign([ast.Name(name), ast.Tuple([ast.Name(first) as part, ast.Name(other)])], node) if (
            LITERAL in first
        ):
            yield from ((name, value_or_unknown(part, scope)), (other, value_or_unknown(node, scope)))  # a=[0], b=[1]
        case ast.Assign(targets, node):
            value = value_or_unknown(node, scope)
            for target in targets:
                yield from _unpacked(target, value, scope)
        case ast.AnnAssign(target, annotation, given):  # without a value, as in the output `y_true: [0, 1]`
            if given or LITERAL in ast.unparse(annotation):
                yield from _unpacked(target, value_or_unknown(given or annotation, scope), scope)
        case ast.Expr(ast.Call(ast.Name(function), [ast.Constant(str() as name), node])) if function == NAMED:
            yield name, value_or_unknown(node, scope)


def _unpacked(target: ast.expr, value: Any, scope: Scope) -> Iterator[tuple[str, Any]]:
    match target:
        case ast.Name(name):
            yield name, value
        case ast.Tuple(parts) | ast.List(parts):
            fits = isinstance(value, list) and len(value) == len(parts)
            for at, part in enumerate(parts):
                yield from _unpacked(part, value[at] if fits else Unknown(target.lineno), scope)
        case ast.Subscript(ast.Name(owner), ast.Constant(str() as field)) if isinstance(scope.get(owner), dict):
            yield f"{owner}.{field}", value
        case ast.Subscript(ast.Name(), ast.Constant(str() as field)):
            yield field.replace(".", " "), value


def _assigned(statement: ast.stmt) -> set[str]:
    """Names that a loop, a branch or `+=` may give other values. Those inside a function are its own."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Expr):
        return set()
    return {
        node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)
    }


def _changed(statement: ast.stmt) -> Iterator[str]:
    """Names whose value the statement may change in place."""
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                yield from _root(node)
            case ast.For(target, items, body) if _names(target) & {name for part in body for name in _changed(part)}:
                yield from _names(items)
            case ast.AugAssign(target):
                yield from _root(target)
            case ast.Call(ast.Attribute(owner, method), _, keywords):
                if _MUTATORS.fullmatch(method) or any(keyword.arg == "inplace" for keyword in keywords):
                    yield from _root(owner)


def _passed_on(statement: ast.stmt, changers: set[str], harmless: set[str]) -> Iterator[str]:
    """Names that go to a function which may change them: one that does, or one whose result is thrown away."""
    discarded = [node.value for node in ast.walk(statement) if isinstance(node, ast.Expr)]
    for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
        name, parts = function_name(call), [*call.args, *(keyword.value for keyword in call.keywords)]
        looks = name in harmless or _ONLY_LOOK.search(name) or _MUTATORS.fullmatch(name) or name == NAMED
        if name in changers or (call in discarded and not looks and not {"plt", "ax", "sns"} & {*_root(call.func)}):
            yield from (root for part in parts for root in _root(part))
        yield from (root for keyword in call.keywords if keyword.arg == "out" for root in _root(keyword.value))


def _names(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _root(node: ast.expr) -> Iterator[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id


def _forgetting(scope: Scope, changed: set[str], assigned: set[str], line: int) -> Scope:
    """A list that is changed in place is changed under each of its names."""
    held = [scope[name] for name in changed if isinstance(scope.get(name), list | dict) and LITERAL not in name]
    held += [part for whole in held for part in (whole.values() if isinstance(whole, dict) else whole[:100])]
    lost = {id(value) for value in held if isinstance(value, list | dict)}
    names = assigned | {name for name, value in scope.items() if id(value) in lost}
    return scope | {name: Unknown(line, isinstance(scope.get(name), list | dict)) for name in names}


def _parameters(statement: ast.stmt) -> set[str]:
    return {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}


def _shown_name(node: ast.expr, scope: Scope) -> str:
    """`y_pred`, `print(y_pred)` or a heading, where the text has not given its value yet."""
    match node:
        case ast.Name(name) | ast.Call(ast.Name("print"), [ast.Name(name)]):
            return name if role(name) in SIDES and not isinstance(scope.get(name), list) else ""
        case ast.Call(ast.Name(function), [ast.Constant(str() as name)]) if function == NAMED:
            return name
    return ""


def _starts_with_list(node: ast.expr) -> bool:
    """Such as `[0, 1][::-1]`, which must not pass for an unrelated line."""
    first = next((part for part in ast.walk(node) if isinstance(part, ast.Name)), None)
    return not isinstance(node, ast.Call) and first is not None and first.id.startswith(LITERAL)
