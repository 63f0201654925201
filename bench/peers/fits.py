"""Fits one peer to the matrix in a folder, and prints its time, the memory it added and its quality."""
import json, os, re, subprocess, sys, time, warnings
import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import svds
from sklearn.decomposition import NMF, LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

warnings.simplefilter("ignore")
order = json.load(sys.stdin)
folder, topics, seed = order["folder"], order.get("topics"), order.get("seed", 1)
path = lambda name: os.path.join(folder, name)
resident = lambda field: int(re.search(field + r":\s*(\d+)", open("/proc/self/status").read())[1]) / 1024


def matrix(weighting):
    offsets, indices = (np.fromfile(path(name), np.int32) for name in ("offsets", "indices"))
    return csr_matrix((np.fromfile(path(weighting), np.float32), indices, offsets))


def measured(work):
    with open("/proc/self/clear_refs", "w") as file:  # Starts the peak afresh.
        file.write("5")
    before, started = resident("VmRSS"), time.perf_counter()
    result = work()
    return result, {"seconds": time.perf_counter() - started, "megabytes": resident("VmHWM") - before}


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


def mallet():
    x = matrix("nnn")
    java = ["java", "-Xmx8g", "-cp", ":".join(os.path.join(order["home"], part) for part in ("class", "lib/mallet-deps.jar"))]
    if not os.path.exists(path("corpus.mallet")):
        with open(path("corpus.txt"), "w") as file:
            for row in x:
                print("d l", *(f"w{term}" for term in np.repeat(row.indices, row.data.astype(int))), file=file)
        subprocess.run([*java, "cc.mallet.classify.tui.Csv2Vectors", "--input", path("corpus.txt"), "--output",
                        path("corpus.mallet"), "--keep-sequence", "--token-regex", r"\S+"], check=True, capture_output=True)
    options = {"input": path("corpus.mallet"), "num-topics": topics, "alpha": 5, "beta": 0.01, "num-iterations": 200,
               "num-threads": order["threads"], "random-seed": seed, "show-topics-interval": 0, "word-topic-counts-file": path("counts.txt")}
    words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
    run = subprocess.Popen([*java, "cc.mallet.topics.tui.TopicTrainer", *words], stderr=subprocess.PIPE, text=True)
    # Only the sampling is timed: neither the start of the JVM nor reading and writing files.
    for line in run.stderr:
        if line.startswith("total tokens"):
            started = time.perf_counter()
        if line.startswith("<200>"):
            seconds, per_token = time.perf_counter() - started, float(line.split()[-1])
    megabytes = os.wait4(run.pid, 0)[2].ru_maxrss / 1024
    counts = np.zeros((x.shape[1], topics), np.float32)
    for line in open(path("counts.txt")):
        _, word, *pairs = line.split()
        for topic, count in (pair.split(":") for pair in pairs):
            counts[int(word[1:]), int(topic)] = int(count)
    ((counts + 0.01) / (counts + 0.01).sum(0)).astype(np.float32).tofile(path("phi"))
    return {"seconds": seconds, "megabytes": megabytes, "likelihood": per_token * float(x.sum(dtype=np.float64))}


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
print(json.dumps({"nmf": nmf, "mallet": mallet, "texts": texts}.get(peer, lambda: svd(peer))()))
