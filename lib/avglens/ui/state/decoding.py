"""Reads what a browser stored, keeping all of it that is sound."""

from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def decode_stored(text: str | bytes | msgspec.Raw, kind: type[T]) -> T:
    """`kind` is a dict, or a Struct whose fields all have defaults. A bad field, or a bad item in one, is left out."""
    whole = _decoded(text, kind)
    if whole is not None:
        return whole
    fields = _decoded(text, dict[str, msgspec.Raw]) or {}
    sound = {name: _sound_part(kind, name, value) for name, value in fields.items()}
    kept = {name: value for name, value in sound.items() if _fits(kind, name, value)}
    return msgspec.json.decode(msgspec.json.encode(kept), type=kind)


def _sound_part(kind: type[Any], name: str, value: msgspec.Raw) -> object:
    if _fits(kind, name, value):
        return value
    if entries := _decoded(value, dict[str, msgspec.Raw]):
        return {key: item for key, item in entries.items() if _fits(kind, name, {key: item})}
    if items := _decoded(value, list[msgspec.Raw]):
        return [item for item in items if _fits(kind, name, [item])]
    return value


def _fits(kind: type[Any], name: str, value: object) -> bool:
    return _decoded(msgspec.json.encode({name: value}), kind) is not None


def _decoded(text: str | bytes | msgspec.Raw, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError:
        return None
