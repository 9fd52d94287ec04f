"""numpy's own files."""

import io
import math
import zipfile

import numpy as np

from avglens.errors import InputError
from avglens.metrics.dataset import Array
from avglens.reading import limits
from avglens.reading.cells import column_of_array
from avglens.reading.plan import Source
from avglens.reading.sources.variables import table_of_variables
from avglens.reading.table import Table, numbered


def npy_table(content: bytes, source: Source) -> Table:
    array = _array(content, source)
    if array.dtype.names:
        return Table({name: column_of_array(array[name], source) for name in array.dtype.names}, source)
    if not array.ndim:
        raise InputError("reading.npy", name=source.name)
    return Table(numbered([column_of_array(array, source)]), source, named=False)


def npz_table(archive: zipfile.ZipFile, source: Source) -> Table:
    try:
        members = {name.removesuffix(".npy"): archive.read(name) for name in archive.namelist()}
    except Exception:  # zipfile and each kind of compression have errors of their own
        raise InputError("reading.damaged", name=source.name) from None
    arrays = {name: _array(member, source) for name, member in members.items()}
    variables = {name: column_of_array(array, source) if array.ndim else array.item() for name, array in arrays.items()}
    return table_of_variables(variables, source)


def _array(content: bytes, source: Source) -> Array:
    """The header is read first, since np.load sets aside whatever memory it asks for."""
    stream, npy = io.BytesIO(content), np.lib.format
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        shape, _, dtype = read_header(stream)
        if dtype.hasobject or dtype.kind not in "biufUSV" or (dtype.names and len(shape) != 1):
            raise InputError("reading.npy", name=source.name)
        limits.check_grid(math.prod(shape[:1]), math.prod(shape[1:]))
        if math.prod(shape) * dtype.itemsize > len(content):
            raise InputError("reading.damaged", name=source.name)
        array: Array = np.load(io.BytesIO(content), allow_pickle=False)
    except InputError:
        raise
    except Exception:  # numpy's header parser raises half a dozen kinds
        raise InputError("reading.damaged", name=source.name) from None
    if not array.size:
        raise InputError("reading.empty", name=source.name)
    return array
