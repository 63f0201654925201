"""Work that the server does in the background."""

import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import pandas as pd

from .errors import LatentError
from .selection import Selection
from .session import Remote, Session

AnyJob = TypeVar("AnyJob", bound="Job")

STATE = "query ($id: ID!) { node(id: $id) { ... on Job { status progress error errorCode } } }"
CANCEL = "mutation ($id: ID!) { cancel(id: $id) { id } }"
# A connection that dies in silence is noticed after this long, and the question is asked again.
SILENCE_SECONDS = 30
FIRST_PAUSE_SECONDS = 0.01
LONGEST_PAUSE_SECONDS = 0.1


class Job(Remote):
    """A fit, an experiment or an evaluation. It goes on if the client goes away, and `id` finds it again."""

    _type = "Job"
    _activity = "Working"

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session)
        self.id = id

    def __repr__(self) -> str:
        return f"<{self._type} {self.id}>"

    @property
    def status(self) -> str:
        """QUEUED, RUNNING, SUCCEEDED, FAILED or CANCELLED."""
        return str(self._value("status"))

    def wait(self: AnyJob) -> AnyJob:
        """Waits until the job has succeeded, or raises its error. Ctrl-C cancels the job."""
        try:
            self._follow()
        except KeyboardInterrupt:
            self._abandon()
            raise
        self._on_success()
        return self

    def cancel(self) -> None:
        """Stops the job, unless it has ended."""
        self._session.transport.graphql(CANCEL, {"id": self.id}, timeout=SILENCE_SECONDS, idempotent=True)

    def delete(self) -> None:
        """Deletes the job and its result."""
        self._session.mutate("deleteJob", {"id": self.id})

    def _on_success(self) -> None:
        """A kind of job may have something to tell the user who waited for it."""

    def _abandon(self) -> None:
        with suppress(LatentError):
            self.cancel()

    def _follow(self) -> None:
        pause = FIRST_PAUSE_SECONDS
        with self._session.bar(self._activity, 1) as bar:
            while (state := self._state())["status"] != "SUCCEEDED":
                if state["status"] == "FAILED":
                    raise LatentError(state["errorCode"], state["error"])
                if state["status"] == "CANCELLED":
                    raise LatentError("CANCELLED", f"The job {self.id} was cancelled.")
                bar.update(state["progress"] - bar.n)
                time.sleep(pause)
                pause = min(1.2 * pause, LONGEST_PAUSE_SECONDS)

    def _state(self) -> Any:
        try:
            state = self._session.transport.graphql(STATE, {"id": self.id}, timeout=SILENCE_SECONDS)["node"]
        except LatentError as error:
            remedy = f"The job may still be running: client.job({self.id!r}).wait() takes up the wait."
            raise LatentError(error.code, f"{error.message} {remedy}") from None
        return state or {"status": "CANCELLED"}

    def _ask(self, selection: Selection) -> Any:
        absence = f"The {self._type.lower()} {self.id} has been deleted."
        return self._ask_within("node(id: $self)", "ID!", self.id, selection, absence)


class Evaluation(Job):
    """The scores of a model or a tagger."""

    _type = "Evaluation"
    _activity = "Evaluating"

    def scores(self, **options: Any) -> pd.DataFrame:
        """One row a score. With `per_topic=True`, those of each topic."""
        return self._list("scores", "metric topic method group value note", options)


def start(
    kind: type[AnyJob], session: Session, mutation: str, input: Mapping[str, Any], wait: bool
) -> AnyJob:
    """Submits a job. The request has a thread of its own, so that Ctrl-C cannot lose the id to cancel."""
    with ThreadPoolExecutor(1) as threads:
        submitted = threads.submit(
            lambda: kind(session, session.mutate(mutation, {"input": input}, "id")["id"])
        )
        try:
            job = submitted.result()
        except KeyboardInterrupt:
            if not submitted.exception():
                submitted.result()._abandon()
            raise
    return job.wait() if wait else job
