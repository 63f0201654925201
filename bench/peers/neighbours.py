"""Finds the ten nearest rows of a sparse matrix of unit rows with scikit-learn, by a KD-tree and by a scan."""

import json
import sys
import time

from scipy.sparse import csr_matrix
from sklearn.neighbors import KDTree, NearestNeighbors


def read(matrix):
    shape = (matrix["rows"], matrix["columns"])
    return csr_matrix((matrix["values"], matrix["indices"], matrix["offsets"]), shape=shape).toarray()


def measure(name, build, find):
    started = time.perf_counter()
    index = build()
    built = time.perf_counter() - started
    rows, times = [], []
    for query in queries:
        started = time.perf_counter()
        rows.append(find(index, query[None])[0].tolist())
        times.append(1000 * (time.perf_counter() - started))
    return {"name": name, "built": built, "times": times, "rows": rows}


given = json.load(sys.stdin)
points, queries = read(given["points"]), read(given["queries"])
# Between unit vectors, the nearest by distance is the nearest by cosine.
results = [
    measure("scikit-learn KDTree", lambda: KDTree(points), lambda tree, query: tree.query(query, 10)[1]),
    measure(
        "scikit-learn brute force",
        lambda: NearestNeighbors(algorithm="brute").fit(points),
        lambda scan, query: scan.kneighbors(query, 10)[1],
    ),
]
json.dump(results, sys.stdout)
