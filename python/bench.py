"""Times rows in and their mixtures out, through the client and through the command line, on one server.

python python/bench.py [ROWS]

The fit between the two steps is the same work for both, and is left out. The command line reads a CSV file
and writes `mixtures.csv`; the client starts and ends with a DataFrame, and gets the metadata back too.
CPU time is the server's and the caller's together, and needs Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

import latentql

COMMAND = ["node", str(Path(__file__).parents[1] / "dist/cli/main.js")]
ROWS = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
FIT = {"topics": 10, "sample_size": 5000}


def generated(rows):
    draw = np.random.default_rng(1)
    words = np.array(["w" + "".join(chr(97 + int(digit)) for digit in str(rank)) for rank in range(5000)])
    ranks = (5000 ** draw.random((rows, 20))).astype(int)
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            "answer": [" ".join(text) for text in words[ranks]],
            "region": pd.Categorical(draw.choice(["north", "south", "east"], rows)),
            "age": draw.integers(18, 90, rows),
            "sent": pd.date_range("2024-01-01", periods=rows, freq="min", tz="Europe/Berlin"),
        }
    )


@contextmanager
def measured(cost, server):
    def clocks():
        ticks = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        cpu = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(os.times()[:4])
        return {"wall seconds": time.perf_counter(), "CPU seconds": cpu}

    cost.subtract(clocks())
    yield
    cost.update(clocks())


def compare(server, url, folder, rows):
    frame = generated(rows)
    frame.to_csv(folder / "rows.csv", index=False)
    costs = {(way, step): Counter() for way in ("command line", "client") for step in ("in", "out")}

    def run(*words):
        subprocess.run(
            [*COMMAND, *words, "--corpus", f"file{rows}", "--url", url], check=True, capture_output=True
        )

    with latentql.connect(url, progress=False) as client:
        with measured(costs["command line", "in"], server):
            run("import", folder / "rows.csv", "--text-column", "answer", "--key-column", "id")
        client.corpus(f"file{rows}").fit("lda", **FIT)
        with measured(costs["command line", "out"], server):
            run("export", "mixtures.csv", "--model", "lda", "--output", folder / "mixtures.csv")

        corpus = client.corpus(f"frame{rows}")
        with measured(costs["client", "in"], server):
            corpus.add(frame, text="answer", key="id", date="sent")
        model = corpus.fit("lda", **FIT)
        with measured(costs["client", "out"], server):
            mixtures = model.mixtures()
    expected = pd.read_csv(folder / "mixtures.csv").filter(like="topic_")
    np.testing.assert_allclose(mixtures[expected.columns], expected, rtol=1e-6)
    return pd.DataFrame(costs).T


with tempfile.TemporaryDirectory() as folder:
    serve = [*COMMAND, "serve", "--port", "0", "--data-dir", f"{folder}/data"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            # The first round warms the server up.
            compare(server, url, Path(folder), 2000)
            costs = compare(server, url, Path(folder), ROWS)
        finally:
            server.terminate()
print(costs.round(2), "\n\nThe client's time over the command line's:")
print((costs.loc["client"].sum() / costs.loc["command line"].sum()).round(2).to_string())
