"""`avglens FILE --print text` against a pandas and scikit-learn script, each from its start to its exit."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.reading import NAMES, frame
from benchmarks.timing import median_ms, print_ratio
from tests.servers import ROOT

OURS = "from avglens.hosts.command import main; main()"
STOCK = """import sys, pandas, sklearn.metrics
table = pandas.read_csv(sys.argv[1])
print(sklearn.metrics.classification_report(table["y_true"], table["y_pred"]))"""


def output(code, *arguments):
    env = os.environ | {"PYTHONPATH": str(ROOT / "lib")}
    return subprocess.check_output([sys.executable, "-W", "ignore", "-c", code, *arguments], env=env, text=True)


def main():
    inputs = {
        "40 rows": frame(40),
        "1,000,000 rows, classes as numbers": frame(1_000_000, np.arange(10)),
        "200,000 rows, classes as names": frame(200_000, NAMES),
        "200,000 rows of 10,000 classes": frame(200_000, np.arange(10_000)),
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "labels.csv"
        for name, table in inputs.items():
            table.to_csv(file, index=False)
            ours, stock = partial(output, OURS, file, "--print", "text"), partial(output, STOCK, file)
            assert ours().startswith(stock())
            print_ratio(f"the command, {name}", median_ms(ours), median_ms(stock))


if __name__ == "__main__":
    main()
