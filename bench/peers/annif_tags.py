"""Annif's Omikuji backend with the Bonsai settings, through its command line: the time to train, and recall at 5."""
import json
import os
import subprocess
import sys
import tempfile
import time

PROJECT = """[tags]
name=tags
language=en
backend=omikuji
analyzer=snowball(english)
vocab=tags
cluster_balanced=False
cluster_k=100
max_depth=3
"""

training, test = json.load(sys.stdin)
numbers = {tag: i for i, tag in enumerate(sorted({tag for record in training + test for tag in record["tags"]}))}


def uri(tag):
    return f"<urn:tag:{numbers[tag]}>"


def line(record):
    """The title counts three times, as it does in LatentQL."""
    text = " ".join((f"{record.get('title', '')} " * 3 + record["text"]).split())
    return f"{text}\t{' '.join(map(uri, record['tags']))}\n"


with tempfile.TemporaryDirectory() as folder:
    # Annif would download a sentence splitter. An untrained one serves, since the backend reads only words.
    splitter = ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab")
    files = {
        **{f"tokenizers/punkt_tab/english/{name}": [] for name in splitter},
        "projects.cfg": [PROJECT],
        "tags.tsv": [f"{uri(tag)}\t{tag}\n" for tag in numbers],
        "training.tsv": map(line, training),
        "test.tsv": map(line, test),
    }
    for name, lines in files.items():
        os.makedirs(os.path.dirname(f"{folder}/{name}"), exist_ok=True)
        with open(f"{folder}/{name}", "w") as file:
            file.writelines(lines)

    def annif(*words):
        command = [f"{sys.prefix}/annif/bin/annif", *words]
        subprocess.run(command, cwd=folder, env={**os.environ, "NLTK_DATA": folder}, check=True, capture_output=True)

    annif("load-vocab", "--language", "en", "tags", "tags.tsv")
    started = time.perf_counter()
    annif("train", "--jobs", str(os.cpu_count()), "tags", "training.tsv")
    seconds = time.perf_counter() - started
    annif("eval", "--limit", "5", "--metric", "Recall (doc avg)", "--metrics-file", "metrics.json", "tags", "test.tsv")
    with open(f"{folder}/metrics.json") as file:
        json.dump({"seconds": seconds, "recall": json.load(file)["Recall_doc_avg"]}, sys.stdout)
