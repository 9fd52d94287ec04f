"""Peak memory to read a CSV near the size limit. Each read has a process of its own. Linux only."""

import multiprocessing
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from avglens.reading import Upload, read_files
from avglens.reading.limits import LIMITS

SIDES = ("true", "pred")
rng = np.random.default_rng(0)


def picked(rows, pattern, count):
    return pa.array([pattern.format(number) for number in range(count)]).take(rng.integers(count, size=rows))


def with_text_ids(rows):
    numbers = pa.array(rng.permutation(rows)).cast(pa.string())
    folder = "s3://a-bucket-of-training-data/images/validation/second-round/camera-1/frame-"
    ids = pc.binary_join_element_wise(folder, numbers, ".jpeg", "")
    return {"id": ids} | {f"y_{side}": picked(rows, "class {}", 30) for side in SIDES}


def label_lists(rows):
    """Hardly any list comes twice."""
    ends = np.append(0, rng.integers(1, 8, size=rows).cumsum())
    lists = (pa.ListArray.from_arrays(ends, picked(ends[-1], "topic_number_{}", 24)) for _ in SIDES)
    return {f"y_{side}": pc.binary_join(one, "|") for side, one in zip(SIDES, lists, strict=True)}


def wide_scores(rows):
    truth = {f"tag{label}_true": rng.integers(2, size=rows) for label in range(40)}
    return truth | {f"tag{label}_prob": rng.random(rows).round(6) for label in range(40)}


SHAPES = {
    "two columns of class names": lambda rows: {
        f"y_{side}": picked(rows, "Home and Garden > Kitchen and Dining > Small Appliances > {}", 300) for side in SIDES
    },
    "numbered classes alone": lambda rows: {f"y_{side}": rng.integers(1_000, size=rows) for side in SIDES},
    "numbered classes, features": lambda rows: (
        {f"feature{at}": rng.normal(size=rows) for at in range(6)}
        | {f"y_{side}": rng.integers(1_000, size=rows) for side in SIDES}
    ),
    "text ids": with_text_ids,
    "wide, 0 and 1": lambda rows: {
        f"tag{label}_{side}": rng.integers(2, size=rows, dtype=np.int8) for side in SIDES for label in range(80)
    },
    "wide, scores": wide_scores,
    "label lists": label_lists,
}


def write(columns, path):
    csv.write_csv(pa.table(columns), path, csv.WriteOptions(quoting_style="none"))
    return path.stat().st_size


def memory(field):
    return 1024 * int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1])


def growth_and_seconds(path, held):
    """From after a first read, which loads the libraries. With `held`, the caller keeps the bytes, as a server does."""
    read_files(Upload("first", b"y_true,y_pred\n" + b"a,b\nb,b\n" * 200_000))
    before, start = memory("VmRSS"), time.process_time()
    file = Upload(path.name, path.read_bytes()) if held else path
    read_files(file, sequences=False)
    return memory("VmHWM") - before, time.process_time() - start


def main():
    print(f"{'peak memory over size (goal 3x)':<32}{'MB':>5}{'a path':>9}{'an upload':>11}{'CPU':>8}")
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        path = Path(folder, "data.csv")
        for name, make in SHAPES.items():
            rows = int(0.95 * LIMITS["bytes"] * 20_000 / write(make(20_000), path))
            size = write(make(min(rows, LIMITS["rows"])), path)
            (alone, seconds), (held, _) = pool.map(growth_and_seconds, [path, path], [False, True])
            print(f"{name:<32}{size >> 20:>5}{alone / size:>8.1f}x{held / size:>10.1f}x{seconds:>6.1f} s", flush=True)


if __name__ == "__main__":
    main()
