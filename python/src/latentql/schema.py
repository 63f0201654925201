"""What the server says of its own types. Options and columns are read from here, so the client lists none."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .transport import Transport
from .values import camel_case, plain

INTROSPECTION = """
{ __schema { types {
  name
  fields(includeDeprecated: true) { name type { ...Type } args { name type { ...Type } } }
  inputFields { name type { ...Type } }
  enumValues { name }
} } }
fragment Type on __Type { kind name ofType { kind name ofType { kind name ofType { kind name ofType {
  kind name ofType { kind name } } } } } }
"""


@dataclass(frozen=True)
class Field:
    """A field, or an argument. `type` is written as in GraphQL: `[String!]!`."""

    type: str
    arguments: dict[str, "Field"]

    @property
    def type_name(self) -> str:
        return self.type.strip("[]!")

    @property
    def is_list(self) -> bool:
        return self.type.startswith("[")


def spelling(name: str, fields: Mapping[str, Field]) -> str:
    """The server's spelling of a name. An unknown one is left for the server to refuse."""
    return name if name in fields else camel_case(name)


class Schema:
    def __init__(self, transport: Transport) -> None:
        types = transport.graphql(INTROSPECTION)["__schema"]["types"]
        self._fields = {each["name"]: _fields_of(each["fields"] or each["inputFields"]) for each in types}
        self._choices = {
            each["name"]: {value["name"].lower(): value["name"] for value in each["enumValues"] or []}
            for each in types
        }

    def fields(self, type_name: str) -> dict[str, Field]:
        """The fields of an object or input type. A scalar has none."""
        return self._fields.get(type_name, {})

    def options(self, options: Mapping[str, Any], fields: Mapping[str, Field]) -> dict[str, Any]:
        """Options with the server's names and choices, at any depth. The user's own JSON stays as it is."""
        named = {spelling(name, fields): value for name, value in options.items()}
        return {
            name: self._value(plain(value), fields[name].type_name) if name in fields else value
            for name, value in named.items()
        }

    def _value(self, value: Any, type_name: str) -> Any:
        if isinstance(value, list):
            return [self._value(item, type_name) for item in value]
        if isinstance(value, dict) and self.fields(type_name):
            return self.options(value, self.fields(type_name))
        # Keys and levels are text on the server, whatever their column's type.
        if type_name == "String" and isinstance(value, int | float):
            return json.dumps(value)
        if isinstance(value, str):
            return self._choices[type_name].get(value.lower(), value)
        return value


def _fields_of(entries: list[dict[str, Any]] | None) -> dict[str, Field]:
    return {
        entry["name"]: Field(_written(entry["type"]), _fields_of(entry.get("args")))
        for entry in entries or []
    }


def _written(reference: dict[str, Any]) -> str:
    if reference["kind"] == "NON_NULL":
        return f"{_written(reference['ofType'])}!"
    if reference["kind"] == "LIST":
        return f"[{_written(reference['ofType'])}]"
    return str(reference["name"])
