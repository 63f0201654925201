"""A named set of documents, and the fits that start from it."""

import os
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from .errors import LatentError, warn
from .experiment import Experiment
from .frames import Choice, FrameUpload
from .job import AnyJob, start
from .layout import OWN_FIELDS, Layout
from .model import Model
from .schema import spelling
from .selection import Selection
from .session import Remote, Session
from .tagger import Tagger
from .uploads import ImportReport, report_of, send_files, send_frame

Source: TypeAlias = pd.DataFrame | str | os.PathLike[str] | Iterable[Any]
# A plugin's name, or a name with its options: {"lda": {"alpha": 0.1}}.
Algorithm: TypeAlias = str | Mapping[str, Mapping[str, Any]]


class Corpus(Remote):
    """It comes into being with its first documents."""

    _type = "Corpus"

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self.name = name

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}>"

    @property
    def document_count(self) -> int:
        return int(self._value("documentCount"))

    def add(
        self,
        source: Source,
        *,
        text: Hashable | list[Hashable] = None,
        key: Choice = None,
        title: Choice = None,
        date: Choice = None,
        tags: Choice = None,
        **options: Any,
    ) -> ImportReport:
        """Imports a DataFrame, texts, a file, a folder or a list of Paths: all of it or nothing.

        `text`, `key`, `title`, `date` and `tags` name columns, and False means none. In a frame each defaults
        to the column of that very name, and in a file the server looks for it. The other columns become
        metadata. Further options, such as `mode` or `encoding`, are those of an import.
        """
        if "preview" in options:
            raise LatentError("BAD_INPUT", "add() always imports. For a preview, call preview() instead.")
        answer, layout = self._upload(
            source, text, {"key": key, "title": title, "date": date, "tags": tags}, options
        )
        if layout:
            self._remember(layout)
        return report_of(answer)

    def preview(self, source: Source, **options: Any) -> dict[str, Any]:
        """What `add` would read and change, given the same arguments. Nothing is imported."""
        text = options.pop("text", None)
        choices = {name: options.pop(name, None) for name in OWN_FIELDS if name != "text"}
        return dict(self._upload(source, text, choices, {**options, "preview": True})[0])

    def documents(self, **options: Any) -> pd.DataFrame:
        """The documents with their metadata: all, or the `first` of those that meet a `filter`."""
        found = self._pages("documents", " ".join([*OWN_FIELDS, "metadata"]), options)
        return Layout.stored_in(self._value("metadata")).spread(found)

    def remove(self, keys: Iterable[Hashable]) -> int:
        """Deletes documents by their keys, and tells how many there were."""
        counts = self._session.mutate("deleteDocuments", {"corpus": self.name, "keys": keys}, "deleted")
        return int(counts["deleted"])

    def delete(self) -> None:
        """Deletes the corpus with all its documents and models."""
        self._session.mutate("deleteCorpus", {"name": self.name})

    def fit(self, algorithm: Algorithm = "lda", *, wait: bool = True, **options: Any) -> Model:
        """Fits a model with any plugin that the server has. Its warnings become Python's.

        Options are those of `FitModelInput`, such as `name`, `pipeline` and `filter`, together with the
        plugin's own, such as `topics` and `seed`.
        """
        input = self._fit_input(algorithm, options)
        return start(Model, self._session, "fitModel", input, wait)

    def experiment(
        self, algorithms: Algorithm | Sequence[Algorithm] = "lda", *, wait: bool = True, **options: Any
    ) -> Experiment:
        """Fits and ranks a grid of models, such as `topics=[10, 20], seeds=range(3)`."""
        listed = [algorithms] if isinstance(algorithms, str | Mapping) else algorithms
        input = {"corpus": self.name, "algorithms": [_as_input(each) for each in listed], **options}
        return start(Experiment, self._session, "runExperiment", input, wait)

    def fit_tagger(self, *, wait: bool = True, **options: Any) -> Tagger:
        """Learns to suggest the tags that the documents have."""
        return start(Tagger, self._session, "fitTagger", {"corpus": self.name, **options}, wait)

    def model(self, name: str) -> Model:
        """The latest model of this name. By default a model is named after its plugin."""
        return self._named(Model, "model", name)

    def tagger(self, name: str) -> Tagger:
        return self._named(Tagger, "tagger", name)

    def find_experiment(self, name: str) -> Experiment:
        return self._named(Experiment, "experiment", name)

    def models(self, **options: Any) -> pd.DataFrame:
        """One row a model."""
        return self._pages("models", "name plugin topicCount status stale createdAt id", options)

    def _upload(
        self, source: Source, text: Any, choices: dict[str, Choice], options: dict[str, Any]
    ) -> tuple[Any, Layout | None]:
        source = list(source) if isinstance(source, Iterator) else source
        paths = _paths_in(source)
        if not paths:
            frame = FrameUpload(source, text, choices)
            return send_frame(self._session, self.name, frame, options), frame.layout
        joined = ",".join(text) if isinstance(text, list) else text
        named = {**choices, "text": joined}.items()
        columns = {f"{field}_column": "none" if name is False else name for field, name in named}
        return send_files(self._session, self.name, paths, columns | options), None

    def _remember(self, layout: Layout) -> None:
        stored = self._value("metadata")
        metadata = layout.added_to(stored)
        try:
            if metadata != stored:
                self._session.mutate(
                    "updateCorpus", {"name": self.name, "input": {"metadata": metadata}}, "id"
                )
        except LatentError as error:
            warn(f"The documents were imported, but their columns' types were not recorded: {error}")

    def _fit_input(self, algorithm: Algorithm, options: dict[str, Any]) -> dict[str, Any]:
        """Sorts options into the fit's and the plugin's, by what the schema says that the fit takes."""
        general = self._session.schema.fields("FitModelInput")
        input = {name: value for name, value in options.items() if spelling(name, general) in general}
        own = {name: value for name, value in options.items() if name not in input}
        plugins = {plugin: {**given, **own} for plugin, given in _as_input(algorithm).items()}
        return {**input, "corpus": self.name, "algorithm": plugins}

    def _named(self, kind: type[AnyJob], field: str, name: str) -> AnyJob:
        found = self._value(f"{field}.id", {field: {"name": name}})
        if found is None:
            raise LatentError("NOT_FOUND", f"The corpus {self.name!r} has no {field} named {name!r}.")
        return kind(self._session, found)

    def _ask(self, selection: Selection) -> Any:
        absence = f"There is no corpus named {self.name!r}. Add documents to create it."
        return self._ask_within("corpus(name: $self)", "String!", self.name, selection, absence)


def _as_input(algorithm: Algorithm) -> Mapping[str, Mapping[str, Any]]:
    return {algorithm: {}} if isinstance(algorithm, str) else algorithm


def _paths_in(source: Source) -> list[Path]:
    """A string by itself is a path, whereas in a list it is a text."""
    if isinstance(source, str | os.PathLike):
        return [Path(source).expanduser()]
    items: list[Any] = source if isinstance(source, list) else []
    return [Path(item) for item in items] if all(isinstance(item, os.PathLike) for item in items) else []
