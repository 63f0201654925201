"""Fits one peer to the matrix in a folder, and prints its time, the memory it added and its quality."""
import json
import warnings

import numpy as np
from folder import matrix, measured, order, seed, topics
from scipy.sparse.linalg import svds
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

warnings.simplefilter("ignore")


def svd(method):
    x = matrix("ltc")
    if method == "gensim":
        from gensim.matutils import Sparse2Corpus
        from gensim.models import LsiModel
    values, cost = measured({
        "exact": lambda: svds(x.astype(np.float64), topics, tol=1e-6, return_singular_vectors=False),
        # The loosest tolerance that still gives values within 1e-4.
        "arpack": lambda: svds(x, topics, tol=0.03, random_state=seed)[1],
        "propack": lambda: svds(x, topics, tol=0.03, solver="propack", random_state=seed)[1],
        "randomized": lambda: randomized_svd(x, topics, n_iter=5, random_state=seed)[1],
        "gensim": lambda: LsiModel(Sparse2Corpus(x, False), topics, dtype=np.float32, random_seed=seed).projection.s,
    }[method])
    return {**cost, "values": sorted(map(float, values), reverse=True)}


def kl_nmf(iterations):
    return NMF(topics, init="random", solver="mu", beta_loss="kullback-leibler", max_iter=iterations, random_state=seed)


def nmf():
    x, model = matrix("nnn"), kl_nmf(order["iterations"])
    w, cost = measured(lambda: model.fit_transform(x))
    h, x = model.components_, x.tocoo()
    joint = sum(w[x.row, k].astype(np.float64) * h[k, x.col] for k in range(topics)) / (w.sum(0) @ h.sum(1))
    return {**cost, "likelihood": float(x.data @ np.log(joint))}


def texts():
    """The time to vectorise the corpus, and each model's time from unseen texts to mixtures."""
    seen, unseen = order["texts"], order["unseen"]
    settings = {"stop_words": "english", "min_df": 5, "max_df": 0.8, "dtype": np.float32}
    counter, weigher = CountVectorizer(**settings), TfidfVectorizer(sublinear_tf=True, **settings)
    x, vectorising = measured(lambda: counter.fit_transform(seen))
    basis = np.ascontiguousarray(randomized_svd(weigher.fit_transform(seen), topics, random_state=seed)[2].T)
    plsa = kl_nmf(10).fit(x).set_params(max_iter=30)
    lda = LatentDirichletAllocation(topics, doc_topic_prior=5 / topics, topic_word_prior=0.01, max_iter=2, random_state=seed).fit(x[::4])
    transforms = {
        "lsa": lambda: weigher.transform(unseen) @ basis,
        "plsa": lambda: plsa.transform(counter.transform(unseen)),
        "lda": lambda: lda.transform(counter.transform(unseen)),
    }
    return {"vectorising": vectorising["seconds"], **{name: measured(work)[1]["seconds"] for name, work in transforms.items()}}


peer = order["peer"]
print(json.dumps({"nmf": nmf, "texts": texts}.get(peer, lambda: svd(peer))()))
