"""Reading and explaining, against pandas plus classification_report, and each format at two sizes."""

import io
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import classification_report

from avglens.reading import Upload, read_files
from benchmarks import reading_memory

NAMES = np.array([f"class_{letter}" for letter in "abcdefghij"])


def seconds(run: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def frame(rows: int, classes: Any = NAMES) -> pd.DataFrame:
    true, pred = classes[np.random.default_rng(0).integers(len(classes), size=(2, rows))]
    return pd.DataFrame({"y_true": true, "y_pred": pred})


def ours(*contents: bytes) -> str:
    return read_files(*(Upload("data", content) for content in contents)).explain().to_text()


def stock(content: bytes) -> str:
    table = pd.read_csv(io.BytesIO(content))
    return str(classification_report(table["y_true"], table["y_pred"]))


def written(write: Callable[[io.BytesIO], object]) -> bytes:
    write(stream := io.BytesIO())
    return stream.getvalue()


def label_lists(rows: int) -> pd.DataFrame:
    return frame(rows) + frame(rows, np.array(["", "|extra", "|extra|more"]))[::-1].to_numpy()


def wide(rows: int) -> list[bytes]:
    names = [f"{name}_{side}" for side in ("true", "pred") for name in NAMES]
    return [written(pd.DataFrame(np.random.default_rng(0).integers(2, size=(rows, 20)), columns=names).to_csv)]


def with_text_ids(rows: int) -> pd.DataFrame:
    return frame(rows).set_axis([f"img_{row}.png" for row in range(rows)]).rename_axis("id")


def many_columns(rows: int) -> list[bytes]:
    """Two files of 100 rows, with a column for every hundred of `rows`."""
    scores = pd.DataFrame(np.random.default_rng(rows).random((100, max(3, rows // 100)))).add_prefix("tag")
    return [written(side.to_csv) for side in ((scores > 0.7).astype(int), scores)]


FORMATS: dict[str, Callable[[int], list[bytes]]] = {
    "CSV": lambda rows: [written(frame(rows).to_csv)],
    "CSV, label lists": lambda rows: [written(label_lists(rows).to_csv)],
    "CSV, text ids": lambda rows: [written(with_text_ids(rows).to_csv)],
    "CSV, wide": wide,
    "two CSV, columns": many_columns,
    "two TSV, by id": lambda rows: [written(partial(side.to_csv, sep="\t")) for _, side in frame(rows).items()],
    "JSON": lambda rows: [frame(rows).to_json(orient="records").encode()],
    "JSON Lines": lambda rows: [frame(rows).to_json(orient="records", lines=True).encode()],
    "npy": lambda rows: [written(partial(np.save, arr=side.to_numpy(str))) for _, side in frame(rows).items()],
    "Python lists": lambda rows: [
        "\n".join(f"{name} = {side.tolist()}" for name, side in frame(rows).items()).encode()
    ],
    "Parquet": lambda rows: [written(frame(rows).to_parquet)],
    "xlsx": lambda rows: [written(frame(rows).to_excel)],
}


def main():
    rows = 1_000_000
    tables = {"names": frame(rows), "numbers": frame(rows, np.arange(10))}
    for kind, table in (tables | {"names, with text ids": with_text_ids(rows).reset_index()}).items():
        content = table.to_csv(index=False).encode()
        start, printed = time.perf_counter(), stock(content)  # once, since it takes many seconds
        slow, fast = time.perf_counter() - start, seconds(partial(ours, content))
        assert ours(content) == printed
        print(f"1,000,000 rows, classes as {kind}: {fast:.3f} s against {slow:.2f} s, {slow / fast:.1f}x (goal 8x)")
    for name, make in FORMATS.items():
        rows = 2_000 if name == "xlsx" else 20_000
        small, large = (seconds(partial(ours, *make(size))) for size in (rows, rows * 10))
        print(f"{name:17} size {rows:6,}: {small:.3f} s, {rows * 10:7,}: {large:.3f} s, {large / small:.1f}x")
    reading_memory.main()


if __name__ == "__main__":
    main()
