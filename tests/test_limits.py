"""Input past each limit, refused in a process whose memory and CPU time are capped."""

import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from tests.servers import ROOT

CAPPED = """
import os, resource, sys, pandas, pyarrow.csv, avglens, psutil
avglens.read_text("y_true,y_pred\\na,a\\nb,a")  # so that libraries and their threads are counted before the cap
cap = psutil.Process().memory_info().data + 500 * 10**6
resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
try:
    avglens.read_files(*sys.argv[1:])
except avglens.InputError as error:
    print(error.key)
"""


def sparse_file(path):
    with path.open("wb") as file:
        file.truncate(3 * 2**30)


def packed_workbook(path):
    book = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with book, book.open("xl/worksheets/sheet1.xml", "w") as sheet:
        for _ in range(600):
            sheet.write(b" " * 2**20)


def npy_header(path):
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<i8", "fortran_order": False, "shape": (10**6, 5_000)})


def table(rows):
    return lambda path: path.write_text("y_true,y_pred\n" + "\n".join(rows()))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize(
    ("limit", "write"),
    [
        ("bytes", sparse_file),
        ("bytes", packed_workbook),
        ("rows", table(lambda: ["1,0"] * 20_000_000)),
        ("labels", table(lambda: (f"c{row},c{row + 1}" for row in range(10_500)))),
        ("cells", table(lambda: (f"a{row % 9_000}|b,b|c" for row in range(200_000)))),
        ("cells", npy_header),
        ("cells", lambda path: path.write_text("y_true = [[0, 1] * 600] * 1000000")),
        ("cells", lambda path: path.write_text("a = [0] * 9999\nb = [a] * 4999\ny_true = [b, b] * 99")),
        ("code", lambda path: path.write_text("y_true = [0]\n" + "x = x + 1\n" * 500_000)),
        ("nesting", lambda path: path.write_text("[" * 10**6)),
    ],
)
def test_input_past_a_limit_is_refused_within_the_caps(limit, write, tmp_path):
    write(path := tmp_path / "input")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "lib"), "ARROW_DEFAULT_MEMORY_POOL": "system"}
    run = subprocess.run([sys.executable, "-c", CAPPED, path], env=environment, capture_output=True, text=True)
    assert run.stdout.strip() == f"reading.limit.{limit}", run.stderr
