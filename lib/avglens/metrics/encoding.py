"""Class vectors as small integer codes, without sorting every sample."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from random import Random
from typing import Any, NamedTuple

import numpy as np

from avglens.metrics.dataset import Array

_PROBE = 2_000
_TABLE_SIZE = 1_000_000
_BLOCK = 16_384  # rows that stay in the CPU's cache from one step to the next
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # odd, so that every bit of a key reaches the top bits of the product


class Encoded(NamedTuple):
    codes: Array
    values: list[Any]


def narrowed(positions: Array, count: int) -> Array:
    """In as few bytes as so many positions need. In a browser, numpy's indexes are signed and have 32 bits."""
    return positions.astype(np.min_scalar_type(count) if count < 2**16 else np.int32, copy=False)


def encode_objects(values: Sequence[Any]) -> Encoded:
    probe = values[:: len(values) // _PROBE] if len(values) > 10 * _PROBE else ()
    if {*map(type, probe)} != {str} or len({*map(id, probe)}) > len(probe) / 4:
        return _encode_by_lookup(values)
    # The same few objects come again and again, so each is looked up once. An array of objects holds their ids.
    codes, examples = _group(np.frombuffer(np.fromiter(values, object, len(values)).tobytes(), np.uintp))
    found = _encode_by_lookup([values[row] for row in examples.tolist()])
    return Encoded(codes if len(found.values) == len(examples) else found.codes.take(codes), found.values)


def _encode_by_lookup(values: Sequence[Any]) -> Encoded:
    position: dict[Any, int] = defaultdict(count().__next__)
    try:  # as bytes it is quicker, and 256 classes are nearly always enough
        codes = np.frombuffer(bytearray(map(position.__getitem__, values)), np.uint8)
    except ValueError:
        codes = np.fromiter(map(position.__getitem__, values), np.intp, len(values))
    return Encoded(codes, list(position))


def encode(vector: Array) -> Encoded:
    """Encode a vector of numbers or fixed-width text."""
    if len(vector) <= _PROBE:
        values, codes = np.unique(vector, return_inverse=True)
        return Encoded(codes, values.tolist())
    if vector.dtype.kind in "iu" and vector.min() >= 0 and vector.max() < _TABLE_SIZE:
        vector = vector.astype(np.intp, copy=False)
        seen = np.bincount(vector) > 0
        return Encoded(vector if seen.all() else (seen.cumsum() - 1).take(vector), np.flatnonzero(seen).tolist())
    if vector.dtype.kind == "U":
        codes, examples = _group_text(vector)
    elif vector.dtype.kind == "f":
        codes, examples = _group((vector.astype(float, copy=False) + 0.0).view(np.uint64))  # -0.0 becomes 0.0
    else:
        codes, examples = _group(vector)
    return Encoded(codes, vector[examples].tolist())


def _group(keys: Array) -> tuple[Array, Array]:
    """A code for each whole number, and a row for each code. A probe holds nearly all, so few rows need sorting."""
    keys, step = keys.astype(np.uint64, copy=False), len(keys) // _PROBE
    step = min(step, 10) if len(np.unique(keys[::step])) > _PROBE / 4 else step  # many classes need a larger one
    known, examples = np.unique(keys[::step], return_index=True)
    slots, first = np.unique(known * _SCATTER >> 48, return_index=True)
    known, table = known[first], np.zeros(2**16, np.uint16)
    table[slots] = np.arange(len(slots))
    codes, missed = np.empty(len(keys), np.uint16), np.empty(len(keys), bool)
    for start in range(0, len(keys), _BLOCK):
        rows = slice(start, start + _BLOCK)
        codes[rows] = table.take((keys[rows] * _SCATTER >> 48).astype(np.intp))
        missed[rows] = known.take(codes[rows]) != keys[rows]
    return _with_missed(codes, examples[first] * step, keys, np.flatnonzero(missed))


def _group_text(vector: Array) -> tuple[Array, Array]:
    """By a hash of the characters, since comparing text is slow; then every row is checked against its group."""
    characters = np.ascontiguousarray(vector).view(np.uint32).reshape(len(vector), -1)
    multipliers = np.frombuffer(Random(0).randbytes(4 * characters.shape[1]), np.uint32)
    codes, examples = _group(np.einsum("ij,j->i", characters, multipliers))
    known, missed = characters[examples], np.zeros(len(vector), bool)
    for start in range(0, len(vector), _BLOCK):
        rows = slice(start, start + _BLOCK)
        if (differs := known.take(codes[rows], axis=0) != characters[rows]).any():
            missed[rows] = differs.any(axis=1)
    return _with_missed(codes, examples, vector, np.flatnonzero(missed))


def _with_missed(codes: Array, examples: Array, vector: Array, missed: Array) -> tuple[Array, Array]:
    """The missed rows get codes of their own."""
    _, first, own = np.unique(vector[missed], return_index=True, return_inverse=True)
    codes = narrowed(codes, len(examples) + len(first))
    codes[missed] = own + len(examples)
    return codes, np.append(examples, missed[first])
