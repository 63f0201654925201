"""Times CountVectorizer on texts, and reports totals by which its tokens can be compared."""

import json
import sys
import time

from sklearn.feature_extraction.text import CountVectorizer

job = json.load(sys.stdin)
seconds = []
for _ in range(job["runs"]):
    started = time.perf_counter()
    counts = CountVectorizer(**job["options"]).fit_transform(job["texts"])
    seconds.append(time.perf_counter() - started)
json.dump({"seconds": seconds, "totals": [counts.shape[1], counts.nnz, int(counts.sum())]}, sys.stdout)
