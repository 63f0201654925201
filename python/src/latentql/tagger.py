"""Tags for new texts, learned from a corpus's own."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from .frames import as_texts
from .job import Evaluation, Job, start
from .session import PAGE_SIZE
from .values import TEXT


class Tagger(Job):
    _type = "Tagger"
    _activity = "Learning tags"

    def suggest(self, texts: str | Iterable[str], **options: Any) -> pd.DataFrame:
        """One row for each text and tag, the best first, under the text's own index."""
        column = as_texts(texts)
        suggestions = []
        for offset in range(0, len(column), PAGE_SIZE):
            page = [{"text": text} for text in column.iloc[offset : offset + PAGE_SIZE]]
            selection = self._select(
                ["suggestAll.tag", "suggestAll.score"], {"suggestAll": {"texts": page, **options}}
            )
            suggestions += self._ask(selection)["suggestAll"]
        index = column.index.repeat([len(tags) for tags in suggestions])
        rows = [tag for tags in suggestions for tag in tags]
        return pd.DataFrame(rows, index, ["tag", "score"]).astype({"tag": TEXT, "score": "float64"})

    def evaluate(self, **options: Any) -> pd.DataFrame:
        """Scores the suggestions on documents that are held out."""
        input = {"corpus": self._value("corpus.name"), "tagger": self.id, **options}
        return start(Evaluation, self._session, "evaluateTagger", input, wait=True).scores()
