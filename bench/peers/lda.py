"""Fits tomotopy or MALLET to the matrix in a folder. Only their sampling is timed."""
import json
import os
import re
import subprocess
import time
import warnings

import numpy as np
import tomotopy
from folder import matrix, measured, order, path, seed, topics

warnings.simplefilter("ignore")
SWEEPS_BETWEEN_STATES = 50
x, sweeps, threads = matrix("nnn"), order["sweeps"], order["threads"]
documents = [[f"w{term}" for term in np.repeat(row.indices, row.data.astype(int))] for row in x if row.nnz]


def state(weights, alpha, sweeps, seconds):
    """Leaves the terms × topics of a state in the folder."""
    file = f"topics-{sweeps}"
    (weights / weights.sum(0)).astype(np.float32).tofile(path(file))
    return {"file": file, "alpha": [float(value) for value in alpha], "sweeps": sweeps, "seconds": seconds}


def tomotopy_model(**priors):
    model = tomotopy.LDAModel(k=topics, seed=seed, **priors)
    for words in documents:
        model.add_doc(words)
    return model


def fixed():
    """tomotopy with α = 5/K and β = 0.01 throughout, and the joint likelihood that it ends with."""
    model = tomotopy_model(alpha=5 / topics, eta=0.01)
    model.optim_interval = 0
    _, cost = measured(lambda: model.train(sweeps, workers=threads))
    return {**cost, "likelihood": model.ll_per_word * model.num_words}


def learning():
    """The states of tomotopy on its defaults, by which it learns α."""
    model, seconds, states = tomotopy_model(), 0, []
    for done in range(SWEEPS_BETWEEN_STATES, sweeps + 1, SWEEPS_BETWEEN_STATES):
        seconds += measured(lambda: model.train(SWEEPS_BETWEEN_STATES, workers=threads))[1]["seconds"]
        weights = np.zeros((x.shape[1], topics))
        rows = [int(word[1:]) for word in model.used_vocabs]
        weights[rows] = np.array([model.get_topic_word_dist(k) for k in range(topics)]).T
        states.append(state(weights, model.alpha, done, seconds))
    return states


def mallet():
    """The last state of MALLET, which learns α and β every ten sweeps after its default burn-in."""
    java = ["java", "-Xmx8g", "-cp", ":".join(os.path.join(order["home"], part) for part in ("class", "lib/mallet-deps.jar"))]
    with open(path("corpus.txt"), "w") as file:
        for words in documents:
            print("d l", *words, file=file)
    subprocess.run([*java, "cc.mallet.classify.tui.Csv2Vectors", "--input", path("corpus.txt"), "--output",
                    path("corpus.mallet"), "--keep-sequence", "--token-regex", r"\S+"], check=True, capture_output=True)
    options = {"input": path("corpus.mallet"), "num-topics": topics, "num-iterations": sweeps, "optimize-interval": 10,
               "num-threads": threads, "random-seed": seed, "show-topics-interval": 0,
               "word-topic-counts-file": path("counts.txt"), "output-topic-keys": path("keys.txt")}
    words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
    run = subprocess.Popen([*java, "cc.mallet.topics.tui.TopicTrainer", *words], stderr=subprocess.PIPE, text=True)
    for line in run.stderr:
        if line.startswith('Exception in thread "main"'):
            # Its other threads would keep it running for ever.
            run.kill()
            raise RuntimeError(f"MALLET failed: {line}")
        if line.startswith("total tokens"):
            started = time.perf_counter()
        if line.startswith(f"<{sweeps}>"):
            seconds = time.perf_counter() - started
        if learned := re.match(r"\[beta: ([\d.]+)\]", line):
            beta = float(learned[1])
    run.wait()
    weights = np.full((x.shape[1], topics), beta)
    with open(path("counts.txt")) as file:
        lines = file.readlines()
    for line in lines:
        _, word, *pairs = line.split()
        for topic, count in (pair.split(":") for pair in pairs):
            weights[int(word[1:]), int(topic)] += int(count)
    return [state(weights, [line.split("\t")[1] for line in open(path("keys.txt"))], sweeps, seconds)]


print(json.dumps({"fixed": fixed, "tomotopy": learning, "mallet": mallet}[order["peer"]]()))
