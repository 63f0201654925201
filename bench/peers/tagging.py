"""One linear SVM per tag on TF-IDF vectors: the time to fit it, and its recall at 5."""

import json
import re
import sys
import time

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC


def terms(record):
    """Words, and Chinese characters with their pairs. The title counts three times, as it does in LatentQL."""
    text = (f"{record.get('title', '')} " * 3 + record["text"]).lower()
    return re.findall(r"[a-z0-9+#]+|[\u4e00-\u9fff]", text) + re.findall(r"(?=([\u4e00-\u9fff]{2}))", text)


training, test = json.load(sys.stdin)
started = time.perf_counter()
vectorizer, tags = TfidfVectorizer(analyzer=terms, sublinear_tf=True, min_df=2), MultiLabelBinarizer()
machines = OneVsRestClassifier(LinearSVC(C=0.5, random_state=1)).fit(
    vectorizer.fit_transform(training), tags.fit_transform(record["tags"] for record in training)
)
seconds = time.perf_counter() - started
best = tags.classes_[np.argsort(-machines.decision_function(vectorizer.transform(test)))[:, :5]]
recalls = [
    len(set(found) & set(record["tags"])) / len(record["tags"])
    for found, record in zip(best, test, strict=True)
]
json.dump({"seconds": seconds, "recall": np.mean(recalls)}, sys.stdout)
