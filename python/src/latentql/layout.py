"""Documents as the frames that they came from. The corpus keeps the layout, so any later session finds it."""

import re
from dataclasses import asdict, dataclass, field
from typing import Any

import pandas as pd

from .columns import Column, ColumnType, restore

OWN_FIELDS = ["key", "title", "date", "tags", "text"]
# The layout's name in the metadata of a corpus.
ENTRY = "pandas"


@dataclass
class Layout:
    """The names and types of the columns that frames brought."""

    names: dict[str, str] = field(default_factory=dict)
    """The column that each of a document's own fields came from."""
    types: dict[str, ColumnType] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)

    @staticmethod
    def stored_in(metadata: dict[str, Any] | None) -> "Layout":
        return Layout(**(metadata or {}).get(ENTRY, {}))

    def added_to(self, metadata: dict[str, Any] | None) -> dict[str, Any]:
        """A corpus's metadata with this layout laid over the older one."""
        older = Layout.stored_in(metadata)
        order = list(dict.fromkeys(older.order + self.order))
        merged = Layout(older.names | self.names, older.types | self.types, order)
        return {**(metadata or {}), ENTRY: asdict(merged)}

    def field_of(self, column: str) -> str:
        """What analytics call a frame's column: that of the dates is `date`, and of the tags `tag`."""
        return {self.names.get("date"): "date", self.names.get("tags"): "tag"}.get(column, column)

    def spread(self, found: pd.DataFrame) -> pd.DataFrame:
        """A table of documents from GraphQL, with a column for each field of their `metadata`."""
        metadata = pd.DataFrame(found["metadata"].tolist(), index=found.index)
        return self.frame(found[OWN_FIELDS], metadata, found.drop(columns=[*OWN_FIELDS, "metadata"]))

    def frame(self, own: pd.DataFrame, metadata: pd.DataFrame, findings: pd.DataFrame) -> pd.DataFrame:
        """One table of documents' own fields, their metadata, and what a model found for them."""
        columns: dict[str, Column] = {}
        taken = set(findings.columns)
        for name, column in own.items():
            if name == "key" or name in self.names or _is_used(column):
                original = self.names.get(str(name), str(name))
                recorded = self.types.get(original) if name in ("key", "date") else None
                tidy = column.map(list) if name == "tags" else column
                columns[_free(original, taken)] = restore(tidy, recorded) if recorded else tidy
        # A column in which every value is missing has left no trace but in the layout.
        for name, column in metadata.reindex(columns=[*dict.fromkeys([*self.order, *metadata])]).items():
            columns[_free(str(name), taken)] = restore(column, self.types.get(str(name)))
        return pd.concat([pd.DataFrame(columns), findings], axis="columns")

    def original(self, exported: str) -> str:
        """A metadata field's name, without the number that an export adds to tell "Date" from `date`."""
        bare = re.sub(r" \(\d+\)$", "", exported)
        return bare if exported not in self.types and bare in self.types else exported


def _is_used(column: Column) -> bool:
    present = column.dropna()
    return any(map(len, present)) if column.name == "tags" else len(present) > 0


def _free(name: str, taken: set[str]) -> str:
    """Takes a name, and numbers it as the server does if it is taken already."""
    free = name
    number = 2
    while free in taken:
        free = f"{name} ({number})"
        number += 1
    taken.add(free)
    return free
