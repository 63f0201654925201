"""A DataFrame on its way to the server."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import pandas as pd

from .columns import Column, encode, type_of
from .errors import LatentError
from .layout import Layout

# A column's name; None for the column that is called as the field is, if there is one; or False for none.
Choice: TypeAlias = Hashable | Literal[False] | None

# So many rows are encoded at a time, while the server reads those before them.
BATCH_ROWS = 2000


class FrameUpload:
    """A frame as JSON Lines. Metadata goes as one object, whose values the server stores as they are."""

    def __init__(self, data: Any, text: Hashable | Sequence[Hashable], choices: Mapping[str, Choice]) -> None:
        self._frame = frame = _as_frame(data)
        if text is None:
            text = frame.columns[0] if len(frame.columns) == 1 else "text"
        texts = [_column(frame, name, "text") for name in (text if isinstance(text, list) else [text])]
        named = {*texts, *(str(name) for name in choices.values() if name is not None)}
        own = {
            name: _column(frame, name if choice is None else choice, name)
            for name, choice in choices.items()
            if choice is not False and (choice is not None or (name in frame and name not in named))
        }
        parts = {"text" if place == 0 else f"text {place + 1}": name for place, name in enumerate(texts)}
        self._sources = own | parts
        self._metadata = [name for name in frame.columns if name not in self._sources.values()]

        self.row_count = len(frame)
        self.options = {f"{name}_column": name if name in own else "none" for name in (*choices, "url")}
        self.options |= {"text_column": ",".join(parts), "format": "jsonl"}
        names = own | ({"text": texts[0]} if len(texts) == 1 else {})
        typed = [*self._metadata, *(own[name] for name in ("key", "date") if name in own)]
        self.layout = Layout(names, {name: type_of(frame[name]) for name in typed}, self._metadata)
        if "date" in own and self.layout.types[own["date"]]["kind"] != "datetime":
            del self.layout.types[own["date"]]

    def batches(self) -> Iterator[tuple[bytes, int]]:
        """The lines, in batches, each with its number of rows."""
        for start in range(0, self.row_count, BATCH_ROWS):
            rows = self._frame.iloc[start : start + BATCH_ROWS]
            yield "".join(self._lines(rows)).encode(), len(rows)

    def _lines(self, rows: pd.DataFrame) -> Iterator[str]:
        columns = {name: encode(column) for name, column in rows.items()}
        for row in range(len(rows)):
            record = {name: columns[source][row] for name, source in self._sources.items()}
            record["metadata"] = {name: columns[name][row] for name in self._metadata}
            yield json.dumps(record) + "\n"


def as_texts(texts: str | Iterable[str]) -> Column:
    """One text or many as a Series, in which a missing text is empty. A Series keeps its index."""
    if isinstance(texts, pd.DataFrame):
        raise LatentError("BAD_INPUT", "Give one column of texts, such as frame['text'], not a DataFrame.")
    column = (
        texts if isinstance(texts, pd.Series) else pd.Series([texts] if isinstance(texts, str) else [*texts])
    )
    return column.astype("string").fillna("")


def _as_frame(data: Any) -> pd.DataFrame:
    """A frame whose columns have texts for names. An index is a column too, unless it only numbers rows."""
    frame = pd.DataFrame(data)
    index = frame.index
    is_numbering = index.names == [None] and pd.api.types.is_integer_dtype(index)
    is_repeated = all(name in frame.columns for name in index.names)
    frame = frame.reset_index(drop=is_numbering or is_repeated)
    frame.columns = pd.Index([str(name) for name in frame.columns])
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()][0]
        raise LatentError("BAD_INPUT", f"Two columns are called {repeated!r}. Rename or drop one.")
    return frame


def _column(frame: pd.DataFrame, name: Hashable, holds: str) -> str:
    if str(name) in frame.columns:
        return str(name)
    cause = f"No column is called {name!r}; found {', '.join(map(repr, frame.columns)) or 'none'}."
    raise LatentError("BAD_INPUT", f"{cause} Name the column of the {holds} with {holds}=NAME.")
