"""Turns paths such as `topics.terms.term` into a GraphQL request, and its answer into a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from .errors import LatentError
from .schema import Field, Schema, spelling
from .values import TEXT, snake_case

Arguments = Mapping[str, Mapping[str, Any]]

DTYPES = {"Int": "Int64", "Float": "float64", "Boolean": "boolean", "JSON": "object"}


@dataclass
class _Branch:
    definition: Field
    children: dict[str, "_Branch"] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)


class Selection:
    """Fields of one type. A path may name its column, as in `topic=topics.index`.

    `arguments` has the options of each field that takes some, by the field's name.
    """

    def __init__(self, schema: Schema, type_name: str, paths: Iterable[str], arguments: Arguments) -> None:
        self._schema = schema
        self._arguments = arguments
        self._root = _Branch(Field(type_name, {}))
        self._columns: dict[str, Field] = {}
        self.variables: dict[str, Any] = {}
        self.declarations: list[str] = []
        for path in paths:
            self._add(path)
        self.text = self._text_of(self._root)

    def rows(self, answer: Any) -> list[dict[str, Any]]:
        """One row for each item of the innermost list of objects, with the values above it repeated."""
        return _rows(answer, self._root)

    def frame(self, answer: Any) -> pd.DataFrame:
        """The rows, with the types that the schema gives, even if there are none."""
        rows = self.rows(answer)
        columns = self._columns.items()
        return pd.DataFrame({name: _column([row.get(name) for row in rows], kind) for name, kind in columns})

    def _add(self, path: str) -> None:
        column, _, steps = path.rpartition("=")
        branch = self._root
        for step in steps.split("."):
            owner = branch.definition.type_name
            fields = self._schema.fields(owner)
            name = _known(step, fields, f"{owner} has no field")
            branch = branch.children.setdefault(name, _Branch(fields[name]))
        column = column or snake_case(name)
        if column in self._columns:
            raise LatentError(
                "BAD_INPUT", f"Two columns are called {column!r}. Write one as 'other={steps}'."
            )
        branch.columns.append(column)
        self._columns[column] = branch.definition

    def _text_of(self, branch: _Branch) -> str:
        parts = [
            name + self._call(name, child) + self._text_of(child) for name, child in branch.children.items()
        ]
        return f" {{ {' '.join(parts)} }}" if parts else ""

    def _call(self, name: str, branch: _Branch) -> str:
        """A field's arguments. Their values travel as variables, so text never becomes part of a query."""
        accepted = branch.definition.arguments
        given = self._arguments.get(name) or self._arguments.get(snake_case(name), {})
        passed = []
        for option, value in self._schema.options(given, accepted).items():
            _known(option, accepted, f"{name} has no option")
            if value is not None:
                variable = option if option not in self.variables else f"{option}{len(self.variables)}"
                self.variables[variable] = value
                self.declarations.append(f"${variable}: {accepted[option].type}")
                passed.append(f"{option}: ${variable}")
        return f"({', '.join(passed)})" if passed else ""


def _known(name: str, fields: Mapping[str, Field], complaint: str) -> str:
    if spelling(name, fields) in fields:
        return spelling(name, fields)
    known = ", ".join(map(snake_case, fields)) or "none"
    raise LatentError("BAD_INPUT", f"{complaint} {snake_case(name)!r}. It has {known}.")


def _rows(value: Any, branch: _Branch) -> list[dict[str, Any]]:
    if not branch.children:
        return [dict.fromkeys(branch.columns, value)]
    if value is None:
        return [] if branch.definition.is_list else [{}]
    if isinstance(value, list):
        return [row for item in value for row in _rows(item, branch)]
    rows: list[dict[str, Any]] = [{}]
    for name, child in branch.children.items():
        parts = _rows(value[name], child)
        rows = [row | part for row in rows for part in parts]
    return rows


def _column(values: list[Any], definition: Field) -> "pd.Series[Any]":
    if definition.is_list:
        return pd.Series(values, dtype=object)
    if definition.type_name == "DateTime":
        return pd.to_datetime(pd.Series(values, dtype=object), utc=True, format="ISO8601")
    if definition.type == "Int!" and None not in values:
        return pd.Series(values, dtype="int64")
    return pd.Series(values, dtype=DTYPES.get(definition.type_name, TEXT))
