import os
import signal
import uuid
from pathlib import Path

import pytest

import latentql
from support import COMMAND, survey

for variable in [name for name in os.environ if name.startswith("LATENTQL_")]:
    del os.environ[variable]

# A shell's background job inherits an order to ignore Ctrl-C, under which the tests of it would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def client(data_dir):
    plugin = Path(__file__).with_name("gated-plugin.js")
    with latentql.connect(data_dir=data_dir, command=COMMAND, plugins=[plugin]) as client:
        yield client


@pytest.fixture
def corpus(client):
    """A corpus that does not exist yet."""
    return client.corpus(f"c{uuid.uuid4().hex}")


@pytest.fixture(scope="session")
def answers(client):
    corpus = client.corpus("answers")
    corpus.add(survey().assign(tags=lambda frame: frame["subject"]), text="answer", key="id", date="sent")
    return corpus


@pytest.fixture(scope="session")
def model(answers):
    return answers.fit("lda", topics=3)
