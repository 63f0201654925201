"""BERTopic and k-means on an encoder's vectors. Every document is assigned, and each is told the number of topics."""
import json
import sys
import time
from importlib.util import find_spec

import numpy as np
from bertopic import BERTopic
from sklearn.cluster import KMeans
from umap import UMAP

order = json.load(sys.stdin)


def timed(work, *arguments):
    started = time.perf_counter()
    labels = work(*arguments)
    return {"labels": [int(label) for label in labels], "seconds": time.perf_counter() - started}


def bertopic(texts, vectors, topics):
    # These are BERTopic's own settings with a seed. Its count of topics includes the one for outliers.
    umap = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=1)
    model = BERTopic(umap_model=umap, nr_topics=topics + 1)
    labels, _ = model.fit_transform(texts, vectors)
    if -1 not in labels:
        return labels
    return model.reduce_outliers(texts, labels, strategy="embeddings", embeddings=vectors)


def k_means(vectors, topics):
    return KMeans(topics, n_init=3, random_state=1).fit_predict(vectors)


def vectors_of(case):
    return np.fromfile(case["vectors"], dtype=np.float32).reshape(len(case["texts"]), -1)


def run(case):
    texts = case["texts"]
    topics = case["topics"]
    vectors = vectors_of(case)
    result = {"BERTopic": timed(bertopic, texts, vectors, topics), "k-means": timed(k_means, vectors, topics)}
    if order["model"] and find_spec("sentence_transformers"):
        from sentence_transformers import SentenceTransformer

        encoder = SentenceTransformer(order["model"], device="cpu")
        encoder.encode(texts[:32])
        result["encoding"] = timed(lambda: encoder.encode(texts)[:0])["seconds"]
    return result


if order["model"]:
    # A first run compiles UMAP, which is left out of the times.
    first = order["cases"][0]
    bertopic(first["texts"], vectors_of(first), first["topics"])
json.dump([run(case) for case in order["cases"]], sys.stdout)
