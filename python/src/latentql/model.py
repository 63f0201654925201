"""A fitted model, and all that can be asked of it."""

import json
import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from .errors import warn
from .frames import as_texts
from .job import Evaluation, Job, start
from .layout import OWN_FIELDS, Layout
from .session import PAGE_SIZE, within
from .transport import route
from .values import route_parameters

LEADING = ["leading_topic", "leading_label", "leading_share"]
DOCUMENT = " ".join(f"document.{name}" for name in [*OWN_FIELDS, "metadata"])
EFFECT = """topic=topic.index topic.label level reference estimate low high standardError pValue
    adjustedPValue degreesOfFreedom documentCount clusterCount missingCount"""


class Model(Job):
    """One fit, which never changes. Keyword options are those of the GraphQL field of the same name."""

    _type = "Model"
    _activity = "Fitting"

    @property
    def name(self) -> str:
        return str(self._value("name"))

    @property
    def settings(self) -> dict[str, Any]:
        """All that was asked for or chosen. `corpus.fit(**model.settings)` fits the same model again."""
        return dict(self._value("settings"))

    @property
    def notes(self) -> list[str]:
        """What the fit chose for you or left out, such as the number of topics, or boilerplate."""
        return [row["message"] for row in self._rows(["report.notes.message"]) if row]

    def topics(self, first: int = 10, **options: Any) -> pd.DataFrame:
        """One row a topic, indexed by its number, with a list of its `first` terms."""
        columns = "topic=index label documentShare wordShare leadingDocumentCount strength"
        topics = self._list("topics", columns, {}).set_index("topic")
        terms = self.terms(first, **options).groupby("topic")["term"]
        topics.insert(1, "terms", pd.Series({topic: list(words) for topic, words in terms}, dtype=object))
        return topics

    def terms(self, first: int = 10, **options: Any) -> pd.DataFrame:
        """One row for each topic and term, the best first. It takes a `ranking`, such as "frex"."""
        paths = within("topics", "topic=index label terms.term terms.weight terms.score")
        return self.table(*paths, terms={"first": first, **options})

    def mixtures(self, *, text: bool = False, labels: bool = False) -> pd.DataFrame:
        """One row a document: its fields and metadata, its leading topic, and the weight of each topic.

        The weights are called `topic_0`, `topic_1` and so on, or with `labels` by the topics' labels. They
        are missing for a document that has no known term.
        """
        with tempfile.TemporaryFile() as file:
            self._download("documents.parquet", {"text": text}, file)
            table = pd.read_parquet(file)
        layout = self._layout()
        findings = table.loc[:, LEADING[0] :].astype({LEADING[0]: "Int64", LEADING[1]: "category"})
        if not labels:
            findings.columns = pd.Index(LEADING + _topic_names(len(findings.columns) - len(LEADING)))
        given = table.iloc[:, : -len(findings.columns)]
        own = [name for name in OWN_FIELDS if name != "text" or text]
        return layout.frame(given[own], given.drop(columns=own).rename(columns=layout.original), findings)

    def transform(self, texts: str | Iterable[str], *, labels: bool = False) -> pd.DataFrame:
        """The weights of the topics in new texts, named as in `mixtures`. A Series keeps its index."""
        column = as_texts(texts)
        topics = self._rows(["topics.label"])
        weights = np.full((len(column), len(topics)), np.nan, dtype=np.float32)
        for offset in range(0, len(column), PAGE_SIZE):
            page = {"transform": {"texts": column.iloc[offset : offset + PAGE_SIZE]}}
            for row, mixture in enumerate(self._rows(["transform.vector"], page), offset):
                if any(mixture["vector"]):
                    weights[row] = mixture["vector"]
        names = [topic["label"] for topic in topics] if labels else _topic_names(len(topics))
        return pd.DataFrame(weights, index=column.index, columns=names)

    def similar_terms(self, term: str, **options: Any) -> pd.DataFrame:
        """The terms that are nearest to `term`."""
        return self._list("similarTerms", "term score", {"term": term, **options})

    def search(self, query: str, **options: Any) -> pd.DataFrame:
        """The documents that best answer `query`, with a `score` and a `snippet`."""
        columns = f"{DOCUMENT} score snippet=snippet.text"
        return self._layout().spread(self._list("search", columns, {"query": query, **options}))

    def similar_documents(self, text: str, **options: Any) -> pd.DataFrame:
        """The documents whose topics are nearest to those of `text`."""
        found = self._list("similarDocuments", f"{DOCUMENT} score", {"text": text, **options})
        return self._layout().spread(found)

    def representative_documents(self, **options: Any) -> pd.DataFrame:
        """The documents to read for each topic."""
        paths = within("topics.representativeDocuments", f"{DOCUMENT} score")
        found = self.table("topic=topics.index", "topics.label", *paths, representativeDocuments=options)
        return self._layout().spread(found)

    def prevalence(self, by: str, **options: Any) -> pd.DataFrame:
        """Each topic's share of each group, with a 95% interval. `by` is a column, "tag" or "date"."""
        by = self._layout().field_of(by)
        field = {"date": "prevalenceOverTime", "tag": "prevalenceByTag"}.get(by, "prevalenceByMetadata")
        if field == "prevalenceByMetadata":
            options["field"] = by
        columns = f"group {'start end' if by == 'date' else ''} share low high documentCount"
        paths = ["topic=topics.index", "topics.label", *within(f"topics.{field}", columns)]
        return self.table(*paths, **{field: options})

    def effects(self, of: str, controls: str | Iterable[str] = (), **options: Any) -> pd.DataFrame:
        """Each topic's share regressed on a column. Give `cluster_by` if documents share an author."""
        layout = self._layout()
        fields = [layout.field_of(name) for name in as_texts(controls)]
        return self._list("effects", EFFECT, {"of": layout.field_of(of), "controls": fields, **options})

    def emerging_topics(self) -> pd.DataFrame:
        """Subjects that the model lacks, among the documents added since the fit. One row each."""
        paths = within("emergingTopics", "documentCount terms.term")
        selection = self._select(paths)
        subjects = self._ask(selection)["emergingTopics"] or []
        rows = [(each["documentCount"], [term["term"] for term in each["terms"]]) for each in subjects]
        return pd.DataFrame(rows, columns=["document_count", "terms"]).astype({"document_count": "int64"})

    def trace(self) -> pd.DataFrame:
        """One row an iteration of the fit."""
        columns = "iteration logLikelihood residual improvement allowance cost elapsedMs"
        return self._list("trace.steps", columns, {}).set_index("iteration")

    def vocabulary(self) -> pd.DataFrame:
        """One row a term, with its stem and frequencies."""
        rows = [json.loads(line) for line in self._read("vocabulary.jsonl").splitlines()]
        return pd.DataFrame(rows).rename(columns={"documentFrequency": "document_frequency"})

    def evaluate(self, *, per_topic: bool = False, **options: Any) -> pd.DataFrame:
        """Scores the model, by the `metrics` that you name or the usual ones."""
        evaluation = start(Evaluation, self._session, "evaluate", self._input(options), wait=True)
        return evaluation.scores(per_topic=per_topic)

    def label(self, labels: Mapping[int, str | None]) -> None:
        """Names topics by their numbers. None brings the automatic label back."""
        changes = {"labels": [{"topic": topic, "label": label} for topic, label in labels.items()]}
        self._session.mutate(
            "updateModel", {"corpus": self._corpus(), "name": self.id, "input": changes}, "id"
        )

    def edit(self, *, wait: bool = True, **options: Any) -> "Model":
        """A new model with topics merged, split or dropped: `merge=[[0, 3]], drop=[5]`, or `reduce_to=8`."""
        return start(Model, self._session, "editTopics", self._input(options), wait)

    def refit(self, *, wait: bool = True, **options: Any) -> "Model":
        """A new fit with this one's settings, but for those given: `add_stop_words=["said"]`."""
        return start(Model, self._session, "refitModel", self._input(options), wait)

    def extend(self, *, wait: bool = True, **options: Any) -> "Model":
        """A new model that also has the documents and subjects that came after the fit."""
        return start(Model, self._session, "extendModel", self._input(options), wait)

    def ldavis(self) -> dict[str, Any]:
        """The arguments of `pyLDAvis.prepare`."""
        return dict(json.loads(self._read("ldavis.json")))

    def export(self, file: str, path: str | os.PathLike[str] | None = None, **options: Any) -> Path:
        """Saves an export such as "report.html". A file at `path` stays until the new one is whole."""
        target = Path(path or file)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "partial")
            with partial.open("w+b") as opened:
                self._download(file, options, opened)
            return partial.replace(target)

    def _on_success(self) -> None:
        for row in self._rows(["report.warnings.code", "report.warnings.message"]):
            warn(f"{row['message']} [{row['code']}]")

    def _corpus(self) -> str:
        return str(self._value("corpus.name"))

    def _layout(self) -> Layout:
        return Layout.stored_in(self._value("corpus.metadata"))

    def _input(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return {"corpus": self._corpus(), "model": self.id, **options}

    def _download(self, name: str, options: Mapping[str, Any], file: IO[bytes]) -> None:
        path = route("corpora", self._corpus(), "models", self.id, name)
        self._session.transport.download(path, route_parameters(options), file)

    def _read(self, name: str) -> bytes:
        with tempfile.TemporaryFile() as file:
            self._download(name, {}, file)
            return file.read()


def _topic_names(count: int) -> list[str]:
    return [f"topic_{topic}" for topic in range(count)]
