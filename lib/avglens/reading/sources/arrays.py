"""numpy's own files."""

import io
import math
import zipfile

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.column import column_of
from avglens.reading.plan import Source
from avglens.reading.sources.records import table_of_variables
from avglens.reading.table import Table, numbered


def npy_table(content: bytes, source: Source) -> Table:
    with source.unpacking():
        array = _array(content, source)
        return Table(numbered([column_of(np.atleast_1d(array))]), source, named=False)


def npz_table(archive: zipfile.ZipFile, source: Source) -> Table:
    with source.unpacking():
        arrays = {name.removesuffix(".npy"): _array(archive.read(name), source) for name in archive.namelist()}
        variables = {name: array if array.ndim else array.item() for name, array in arrays.items()}
        return table_of_variables(variables, source)


def _array(content: bytes, source: Source) -> Array:
    """The header is read first, since np.load sets aside whatever memory it asks for."""
    stream, npy = io.BytesIO(content), np.lib.format
    read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(stream)
    if dtype.kind not in "biufUS":
        raise InputError("reading.npy", name=source.name)
    limits.check_grid(math.prod(shape[:1]), math.prod(shape[1:]))
    limits.check("bytes", math.prod(shape) * dtype.itemsize)
    if not math.prod(shape):
        raise InputError("reading.empty", name=source.name)
    return np.asarray(np.load(io.BytesIO(content), allow_pickle=False))
