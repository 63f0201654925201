"""What a client shares with its corpora and models."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

import pandas as pd
from tqdm import tqdm

from .errors import LatentError
from .schema import Schema
from .selection import Arguments, Selection
from .transport import Transport

# A page of this many texts of 60 kB still fits in a request or an answer, which may have 64 MB.
PAGE_SIZE = 1000


@dataclass(frozen=True)
class Session:
    transport: Transport
    schema: Schema
    progress: bool | None

    def mutate(self, mutation: str, arguments: Mapping[str, Any], *paths: str) -> dict[str, Any]:
        """Runs a mutation, and returns the fields of its result that `paths` name."""
        chosen = [f"{mutation}.{path}" for path in paths] or [mutation]
        selection = Selection(self.schema, "Mutation", chosen, {mutation: arguments})
        request = f"mutation ({', '.join(selection.declarations)}){selection.text}"
        return selection.rows(self.transport.graphql(request, selection.variables))[0]

    def bar(self, label: str, total: float) -> "tqdm[NoReturn]":
        """A progress bar, which by default shows in a terminal or a notebook but stays out of logs."""
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        is_shown = is_watched if self.progress is None else self.progress
        layout = "{desc} {bar:30} {percentage:3.0f}% {elapsed}"
        return tqdm(desc=label, total=total, disable=not is_shown, leave=False, bar_format=layout)


class Remote:
    """Something on the server. Nothing of it is kept here, so an answer is always current."""

    _type = "Query"

    def __init__(self, session: Session) -> None:
        self._session = session

    def table(self, *paths: str, **arguments: Mapping[str, Any]) -> pd.DataFrame:
        """Any fields of the schema as a DataFrame, with a row for each item of the innermost list.

        model.table("topic=topics.index", "topics.related.similarity", related={"first": 3})
        """
        selection = self._select(paths, arguments)
        return selection.frame(self._ask(selection))

    def _select(self, paths: Iterable[str], arguments: Arguments | None = None) -> Selection:
        return Selection(self._session.schema, self._type, paths, arguments or {})

    def _list(self, path: str, columns: str, options: Mapping[str, Any]) -> pd.DataFrame:
        """A table of the list at `path`, whose first field takes `options`. Spaces separate the columns."""
        return self.table(*within(path, columns), **{path.partition(".")[0]: options})

    def _rows(self, paths: Iterable[str], arguments: Arguments | None = None) -> list[dict[str, Any]]:
        selection = self._select(paths, arguments)
        return selection.rows(self._ask(selection))

    def _value(self, path: str, arguments: Arguments | None = None) -> Any:
        return self._rows([f"value={path}"], arguments)[0].get("value")

    def _pages(self, connection: str, columns: str, options: Mapping[str, Any]) -> pd.DataFrame:
        """All the nodes of a connection, or the `first` of them."""
        wanted = options.get("first")
        paths = within(f"{connection}.nodes", columns)
        paths += within(f"{connection}.pageInfo", "_more=hasNextPage _cursor=endCursor")
        pages = []
        count = 0
        cursor = None
        while True:
            size = PAGE_SIZE if wanted is None else min(PAGE_SIZE, wanted - count)
            page = self.table(*paths, **{connection: {**options, "first": size, "after": cursor}})
            pages.append(page.drop(columns=["_more", "_cursor"]))
            count += len(page)
            if page.empty or count == wanted or not page["_more"].iloc[0]:
                return pd.concat(pages, ignore_index=True)
            cursor = page["_cursor"].iloc[0]

    def _ask(self, selection: Selection) -> Any:
        declarations = f"({', '.join(selection.declarations)})" if selection.declarations else ""
        return self._session.transport.graphql(f"query {declarations}{selection.text}", selection.variables)

    def _ask_within(self, root: str, declaration: str, value: str, selection: Selection, absence: str) -> Any:
        """The selection on the object that the field `root` finds by the variable `$self`."""
        declarations = ", ".join([f"$self: {declaration}", *selection.declarations])
        request = f"query ({declarations}) {{ found: {root} {{ ... on {self._type}{selection.text} }} }}"
        found = self._session.transport.graphql(request, {"self": value, **selection.variables})["found"]
        if found is None:
            raise LatentError("NOT_FOUND", absence)
        return found


def within(path: str, columns: str) -> list[str]:
    """The paths of `columns`, which spaces separate, below `path`."""
    parts = (column.rpartition("=") for column in columns.split())
    return [f"{name}{sign}{path}.{steps}" for name, sign, steps in parts]
