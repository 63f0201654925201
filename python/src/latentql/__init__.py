"""The Python client of LatentQL.

with latentql.connect() as client:
    corpus = client.corpus("answers")
    corpus.add(frame, text="answer", key="id")
    model = corpus.fit("lda", topics=10)
    model.topics()
    model.mixtures()
"""

from .client import Client, connect
from .corpus import Corpus
from .errors import LatentError, LatentWarning
from .experiment import Experiment
from .job import Job
from .model import Model
from .tagger import Tagger
from .uploads import ImportReport

__all__ = [
    "Client",
    "Corpus",
    "Experiment",
    "ImportReport",
    "Job",
    "LatentError",
    "LatentWarning",
    "Model",
    "Tagger",
    "connect",
]
