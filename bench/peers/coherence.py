"""gensim's coherence of given topics on given tokens, per topic, with the seconds it took."""

import json
import sys
import time

from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from gensim.topic_coherence.text_analysis import WordOccurrenceAccumulator

request = json.load(sys.stdin)
topics, texts = request["topics"], request["texts"]
dictionary = Dictionary(texts)


def measure(coherence):
    started = time.perf_counter()
    model = CoherenceModel(
        topics=topics,
        texts=texts,
        dictionary=dictionary,
        coherence=coherence,
        topn=len(topics[0]),
        processes=1,
    )
    values = [float(value) for value in model.get_coherence_per_topic()]
    return {"values": values, "seconds": time.perf_counter() - started}


def recount_window(self, window, doc_num):
    self._uniq_words[:] = False
    self._uniq_words[window] = True


results = {"npmi": measure("c_npmi"), "umass": measure("u_mass")}
# gensim forgets a term when one copy leaves the window, though another is still inside. This run does not.
WordOccurrenceAccumulator._slide_window = recount_window
results["recounted"] = measure("c_npmi")
json.dump(results, sys.stdout)
