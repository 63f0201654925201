"""The order on standard input, the matrix in its folder, and what a piece of work costs."""
import json
import os
import re
import sys
import time

import numpy as np
from scipy.sparse import csr_matrix

order = json.load(sys.stdin)
topics, seed = order.get("topics"), order.get("seed", 1)


def path(name):
    return os.path.join(order["folder"], name)


def resident(field):
    with open("/proc/self/status") as status:
        return int(re.search(field + r":\s*(\d+)", status.read())[1]) / 1024


def matrix(weighting):
    offsets, indices = (np.fromfile(path(name), np.int32) for name in ("offsets", "indices"))
    return csr_matrix((np.fromfile(path(weighting), np.float32), indices, offsets))


def measured(work):
    with open("/proc/self/clear_refs", "w") as file:  # Starts the peak afresh.
        file.write("5")
    before, started = resident("VmRSS"), time.perf_counter()
    result = work()
    return result, {"seconds": time.perf_counter() - started, "megabytes": resident("VmHWM") - before}
