"""The way in."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import pandas as pd

from .corpus import Corpus
from .errors import LatentError
from .experiment import Experiment
from .job import Evaluation, Job
from .local import LocalServer
from .model import Model
from .schema import Schema
from .session import Remote, Session
from .tagger import Tagger
from .transport import Transport

JOB_KINDS = {kind.__name__: kind for kind in (Evaluation, Experiment, Model, Tagger)}


class Client(Remote):
    """A connection to a server. `connect` makes one; close it, or use it in a `with` block."""

    def __init__(self, session: Session, resources: ExitStack) -> None:
        super().__init__(session)
        self._resources = resources

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Client of {self.url}>"

    @property
    def url(self) -> str:
        return self._session.transport.url

    def close(self) -> None:
        """Hangs up, and stops the server if it was started for this client and nobody else uses it."""
        self._resources.close()

    def corpus(self, name: str) -> Corpus:
        """The corpus of this name, which need not exist yet."""
        return Corpus(self._session, name)

    def corpora(self) -> pd.DataFrame:
        """One row a corpus."""
        return self._pages("corpora", "name documentCount description createdAt", {})

    def plugins(self) -> pd.DataFrame:
        """The algorithms that this server can fit, with their options."""
        return self._list("plugins", "name description probabilistic options", {})

    def job(self, id: str) -> Job:
        """A model, experiment or other job, by its id."""
        found = self.query("query ($id: ID!) { node(id: $id) { __typename } }", {"id": id})["node"]
        if found is None:
            raise LatentError("NOT_FOUND", f"There is no job with the id {id!r}.")
        return JOB_KINDS.get(found["__typename"], Job)(self._session, id)

    def query(
        self, query: str, variables: Mapping[str, Any] | None = None, *, operation: str | None = None
    ) -> dict[str, Any]:
        """The `data` of any GraphQL query or mutation. Its first error, if any, is raised."""
        return self._session.transport.graphql(query, variables, operation=operation)


def connect(
    url: str | None = None,
    *,
    key: str | None = None,
    data_dir: str | os.PathLike[str] | None = None,
    plugins: Sequence[str | os.PathLike[str]] = (),
    encoders: Sequence[str] = (),
    command: Sequence[str] | None = None,
    progress: bool | None = None,
    patience: float = 120,
) -> Client:
    """Connects to the server at `url`, or else to that of a data directory, which is started if need be.

    Args:
        url: With or without /graphql. By default LATENTQL_URL, unless `data_dir` is given.
        key: The API key for `url`. By default LATENTQL_KEY.
        data_dir: By default LATENTQL_DATA_DIR, or else `.latentql` in the current folder.
        plugins: The files of plugins for a server that has to be started.
        encoders: The pretrained encoders for such a server, as `latentql serve --encoder` names them.
        command: How to run `latentql` if it is not installed, such as ["node", "dist/cli/main.js"].
        progress: Whether to show progress bars. By default they show in a terminal or a notebook.
        patience: For how many seconds a wait or a read tries to reach a server that it has lost.
    """
    if url and data_dir:
        raise LatentError("BAD_INPUT", "Give either an address or a data directory, not both.")
    url = url or (None if data_dir else os.environ.get("LATENTQL_URL"))
    with ExitStack() as resources:
        if not url:
            flags = [f"--plugin={os.fspath(plugin)}" for plugin in plugins]
            flags += [f"--encoder={encoder}" for encoder in encoders]
            flags += [f"--data-dir={os.path.expanduser(data_dir)}"] if data_dir else []
            server = LocalServer(command, flags)
            resources.callback(server.close)
            url = server.url
            key = server.key
        transport = Transport(url, key or os.environ.get("LATENTQL_KEY"))
        resources.callback(transport.close)
        # The first request has no patience, so that a wrong address fails at once.
        schema = Schema(transport)
        transport.patience = patience
        return Client(Session(transport, schema, progress), resources.pop_all())
