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


class Encoded(NamedTuple):
    codes: Array
    values: list[Any]


def encode_objects(values: Sequence[Any]) -> Encoded:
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
    return _encode_text(vector) if vector.dtype.kind == "U" else _encode_by_probe(vector)


def _encode_by_probe(vector: Array) -> Encoded:
    """A sample holds nearly every class, so only the rows that it misses need sorting."""
    values = np.unique(vector[:: len(vector) // _PROBE])
    codes = np.minimum(values.searchsorted(vector), len(values) - 1)
    missed = np.flatnonzero(values.take(codes) != vector)
    rare, rare_codes = np.unique(vector[missed], return_inverse=True)
    codes[missed] = rare_codes + len(values)
    return Encoded(codes, [*values.tolist(), *rare.tolist()])


def _encode_text(vector: Array) -> Encoded:
    """Bucket by a hash of the characters, since comparing text is slow; then check every row against its bucket."""
    characters = np.ascontiguousarray(vector).view(np.uint32).reshape(len(vector), -1)
    multipliers = np.frombuffer(Random(0).randbytes(4 * characters.shape[1]), np.uint32)
    buckets = encode(np.einsum("ij,j->i", characters, multipliers) >> 13)
    example = np.empty(len(buckets.values), np.intp)
    example[buckets.codes] = np.arange(len(vector))
    differs = characters[example].take(buckets.codes, axis=0) != characters
    missed = np.unique(np.flatnonzero(differs) // characters.shape[1])
    collided, collided_codes = np.unique(vector[missed], return_inverse=True)
    buckets.codes[missed] = collided_codes + len(example)
    return Encoded(buckets.codes, [*vector[example].tolist(), *collided.tolist()])
