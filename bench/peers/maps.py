"""scikit-learn's maps of the mixtures on standard input, under the Hellinger distance."""

import json
import sys

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

points = np.sqrt(np.array(json.load(sys.stdin)))
methods = {"scikit-learn PCA": PCA(2, random_state=1), "scikit-learn t-SNE": TSNE(2, random_state=1)}
json.dump({name: method.fit_transform(points).tolist() for name, method in methods.items()}, sys.stdout)
