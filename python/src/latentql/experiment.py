"""A grid of fits, scored and ranked."""

import pandas as pd

from .errors import LatentError
from .job import Job
from .model import Model

CANDIDATE = "rank plugin topicCount weighting sampleSize value options pipeline"


class Experiment(Job):
    _type = "Experiment"
    _activity = "Experimenting"

    def leaderboard(self) -> pd.DataFrame:
        """One row a candidate, the best first. `value` is its mean score by the experiment's criterion."""
        return self._list("leaderboard", CANDIDATE, {})

    def scores(self) -> pd.DataFrame:
        """One row for each candidate and metric, with the spread over the seeds."""
        spread = " ".join(
            f"scores.{name}" for name in ("metric", "method", "mean", "deviation", "min", "max")
        )
        return self._list("leaderboard", f"{CANDIDATE} {spread}", {}).drop(columns="value")

    def best(self) -> Model:
        """The model that won."""
        winner = self._value("best.model.id")
        if winner is None:
            raise LatentError("NOT_READY", "The experiment has no winner. See its status and leaderboard().")
        return Model(self._session, winner)
